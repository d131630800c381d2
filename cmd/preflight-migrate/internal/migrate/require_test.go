package migrate_test

import (
	"cmp"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-migrate/internal/migrate"
)

func TestRequirement(t *testing.T) {
	tests := []struct {
		name, before, after string
		undone              string // if not before
	}{
		{
			name:   "in order, above the next line's comment",
			before: "module  m\nrequire (\n  $SDK   v2.40.1 // ours\n  // Pinned.\n  golang.org/x/net v0.2.0\n)\n",
			after:  "module  m\nrequire (\n  $SDK   v2.40.1 // ours\n\t$OURS $VERSION\n  // Pinned.\n  golang.org/x/net v0.2.0\n)\n",
		},
		{
			name:   "among the direct requirements",
			before: "module m\n\nrequire (\n\ta.com/a v1.0.0 // indirect\n)\n\nrequire (\n\tz.com/z v1.0.0\n)",
			after:  "module m\n\nrequire (\n\ta.com/a v1.0.0 // indirect\n)\n\nrequire (\n\t$OURS $VERSION\n\tz.com/z v1.0.0\n)",
		},
		{
			name:   "no block",
			before: "module m\n\nrequire $SDK v2.40.1\n",
			after:  "module m\n\nrequire $SDK v2.40.1\n\nrequire $OURS $VERSION\n",
		},
		{
			name:   "no final newline",
			before: "module m\n// end",
			after:  "module m\n// end\n\nrequire $OURS $VERSION\n",
			undone: "module m\n// end\n",
		},
		{
			name:   "another version is kept",
			before: "module m\n\nrequire $OURS v0.3.0\n\ngo 1.26\n",
			after:  "module m\n\nrequire $OURS v0.3.0\n\ngo 1.26\n",
			undone: "module m\n\ngo 1.26\n",
		},
		{name: "an empty go.mod is no module"},
		{
			name:   "a tool keeps the requirement",
			before: "module m\n\ntool $OURS/cmd/preflight-migrate\n\nrequire $OURS $VERSION\n",
			after:  "module m\n\ntool $OURS/cmd/preflight-migrate\n\nrequire $OURS $VERSION\n",
		},
	}
	for _, tt := range tests {
		for _, spelling := range []string{"LF", "CRLF"} {
			t.Run(tt.name+"/"+spelling, func(t *testing.T) {
				spell := spellings[spelling]
				inTree(t, map[string]string{"go.mod": spell(tt.before), "a.go": onSDK})
				apply(t, migrate.ToPreflight, ".")
				wantFile(t, "go.mod", spell(tt.after))
				apply(t, migrate.ToSDK, ".")
				wantFile(t, "go.mod", spell(cmp.Or(tt.undone, tt.before)))
			})
		}
	}
}

func TestRequirementGoesWithTheLastImport(t *testing.T) {
	const required = "module m\n\nrequire $OURS $VERSION\n"
	inTree(t, map[string]string{
		"go.mod": required, "a.go": onPreflight, "sub/b.go": onPreflight,
		"nested/go.mod": required, "nested/c.go": onPreflight,
	})
	apply(t, migrate.ToSDK, "a.go")
	wantFile(t, "go.mod", required)
	apply(t, migrate.ToSDK, "sub")
	wantFile(t, "go.mod", "module m\n")
	wantFile(t, "nested/go.mod", required)
}

func TestImportsChangedByHandGetTheRequirement(t *testing.T) {
	inTree(t, map[string]string{"go.mod": "module m\n", "a.go": onPreflight})
	apply(t, migrate.ToPreflight, ".")
	wantFile(t, "go.mod", "module m\n\nrequire $OURS $VERSION\n")
}
