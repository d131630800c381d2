package migrate_test

import (
	"cmp"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-migrate/internal/migrate"
)

func TestImports(t *testing.T) {
	tests := []struct {
		name, before, after string
		undone              string // if not before
	}{
		{
			name:   "raw string, no final newline",
			before: "import s `$SDK/helper/schema`",
			after:  "import s `$OURS/helper/schema`",
		},
		{
			name:   "several imports on a line keep their order",
			before: `import ("$SDK/plugin"; "github.com/lib/pq"); var  x=1`,
			after:  `import ("$OURS/helper/plugin"; "github.com/lib/pq"); var  x=1`,
		},
		{
			name:   "import on a parenthesis's line",
			before: "import (\n\t\"$SDK/plugin\"\n\t\"github.com/lib/pq\")\n",
			after:  "import (\n\t\"$OURS/helper/plugin\"\n\t\"github.com/lib/pq\")\n",
		},
		{
			name:   "cgo preamble",
			before: "// #include <stdio.h>\nimport \"C\"\nimport \"$SDK/plugin\" // last\n",
			after:  "// #include <stdio.h>\nimport \"C\"\nimport \"$OURS/helper/plugin\" // last\n",
		},
		{
			name:   "other groups stay unsorted",
			before: "import (\n  \"os\"\n  \"fmt\"\n\n  \"$SDK/plugin\"\n  \"github.com/lib/pq\"\n)\n",
			after:  "import (\n  \"os\"\n  \"fmt\"\n\n  \"github.com/lib/pq\"\n  \"$OURS/helper/plugin\"\n)\n",
		},
		{
			name:   "an unsorted group that changes is sorted",
			before: "import (\n\t\"os\"\n\t\"$SDK/plugin\"\n)\n",
			after:  "import (\n\t\"$OURS/helper/plugin\"\n\t\"os\"\n)\n",
			undone: "import (\n\t\"$SDK/plugin\"\n\t\"os\"\n)\n",
		},
		{
			name:   "comments travel with their import",
			before: "import ( // all\n\t/* one\n\t   two\n\t*/\n\t\"$SDK/plugin\" /* three\n\tfour */\n\t\"github.com/lib/pq\"\n\t// \"unused\"\n)\n",
			after:  "import ( // all\n\t\"github.com/lib/pq\"\n\t/* one\n\t   two\n\t*/\n\t\"$OURS/helper/plugin\" /* three\n\tfour */\n\t// \"unused\"\n)\n",
		},
		{
			name:   "sections under headings stay apart",
			before: "import (\n\t// Standard.\n\t\"os\"\n\t// Others.\n\t\"$SDK/diag\"\n\t\"$SDK/plugin\"\n\t\"github.com/lib/pq\"\n)\n",
			after:  "import (\n\t// Standard.\n\t\"os\"\n\t// Others.\n\t\"$SDK/diag\"\n\t\"github.com/lib/pq\"\n\t\"$OURS/helper/plugin\"\n)\n",
		},
		{
			name:   "line directive",
			before: "//line other.go:900\nimport (\n\t\"$SDK/plugin\"\n\t\"github.com/lib/pq\"\n)\n",
			after:  "//line other.go:900\nimport (\n\t\"github.com/lib/pq\"\n\t\"$OURS/helper/plugin\"\n)\n",
		},
		{
			name:   "trailing comments are lined up again",
			before: "import (\n\t\"$SDK/diag\"   // one\n\t\"$SDK/plugin\" // two\n)\n",
			after:  "import (\n\t\"$SDK/diag\"                 // one\n\t\"$OURS/helper/plugin\" // two\n)\n",
		},
		{
			name:   "packages without a drop-in",
			before: "import (\n\t\"$SDK/helper/schema/more\"\n\t\"$TESTING/helper/acctest\"\n)\n",
			after:  "import (\n\t\"$SDK/helper/schema/more\"\n\t\"$TESTING/helper/acctest\"\n)\n",
		},
	}
	for _, tt := range tests {
		for spelling, spell := range spellings {
			t.Run(tt.name+"/"+spelling, func(t *testing.T) {
				file := func(imports string) string { return spell("package p\n\n" + imports) }
				inTree(t, map[string]string{"a.go": file(tt.before)})
				apply(t, migrate.ToPreflight, ".")
				wantFile(t, "a.go", file(tt.after))
				apply(t, migrate.ToSDK, ".")
				wantFile(t, "a.go", file(cmp.Or(tt.undone, tt.before)))
			})
		}
	}
}
