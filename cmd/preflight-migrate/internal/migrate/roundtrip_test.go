package migrate_test

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-migrate/internal/migrate"
)

// destinations maps import paths to what they should become.
var destinations = map[string]string{
	"$SDK/helper/customdiff":   "$OURS/customdiff",
	"$SDK/helper/resource":     "$OURS/helper/resource",
	"$SDK/helper/schema":       "$OURS/helper/schema",
	"$SDK/helper/validation":   "$OURS/validation",
	"$SDK/plugin":              "$OURS/helper/plugin",
	"$TESTING/helper/resource": "$OURS/helper/plugintesting/resource",
	"$SDK/diag":                "$SDK/diag",
	"$SDK/terraform":           "$SDK/terraform",
	"fmt":                      "fmt",
	"github.com/lib/pq":        "github.com/lib/pq",
	"strings":                  "strings",
}

// TestRoundTrip rewrites generated files and checks that nothing but their
// import declarations changes. The files come from fixed seeds.
func TestRoundTrip(t *testing.T) {
	inTree(t, nil)
	for seed := range 400 {
		s := samples.Example(seed)
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			before := s.spell(s.head + s.imports + s.body)
			write(t, "a.go", before)
			apply(t, migrate.ToPreflight, "a.go")
			after := read(t, "a.go")

			head, body := s.spell(s.head), strings.TrimPrefix(s.spell(s.body), "\ufeff")
			if !strings.HasPrefix(after, head+"import (") || !strings.HasSuffix(after, body) {
				t.Errorf("text outside the imports changed:\n%s", after)
			}
			want := map[string]string{}
			for path, attached := range describeImports(t, before) {
				for from, to := range destinations {
					if expand(from) == path {
						want[expand(to)] = attached
					}
				}
			}
			if diff := cmp.Diff(want, describeImports(t, after)); diff != "" {
				t.Errorf("imports (-want +got):\n%s", diff)
			}
			imports := strings.ReplaceAll(after[len(head):len(after)-len(body)], "\r\n", "\n")
			if s.spell(s.head+imports+s.body) != after {
				t.Errorf("line endings changed: %q", after)
			}
			if s.formatted && gofmt(imports) != imports {
				t.Errorf("no longer formatted:\n%s\nwas:\n%s", imports, s.imports)
			}
			if again := apply(t, migrate.ToPreflight, "a.go"); len(again.Changes) > 0 {
				t.Errorf("a second run changed:\n%s", again.Changes[0].Diff())
			}

			apply(t, migrate.ToSDK, "a.go")
			if diff := cmp.Diff(describeImports(t, before), describeImports(t, read(t, "a.go"))); diff != "" {
				t.Errorf("imports after going back (-want +got):\n%s", diff)
			}
			if s.sorted {
				wantFile(t, "a.go", before)
			}
		})
	}
}

type sample struct {
	head, imports, body string
	sorted, formatted   bool
	spell               func(string) string
}

var samples = rapid.Custom(func(t *rapid.T) sample {
	pick := func(options ...string) string { return rapid.SampledFrom(options).Draw(t, "choice") }
	s := sample{
		head: pick("", "//go:build !linux\n\n", "/* ©  \"$SDK/plugin\" */\n") + "package   p\n\n",
		body: pick("", "\nvar  x=\"$SDK/helper/schema\"", "\n\n\nconst src = `\nimport \"$SDK/plugin\"\n`  \n"),

		sorted:    rapid.Bool().Draw(t, "sorted"),
		formatted: rapid.Bool().Draw(t, "formatted"),
		spell:     spellings[pick(slices.Sorted(maps.Keys(spellings))...)],
	}
	paths := rapid.Permutation(slices.Sorted(maps.Keys(destinations))).Draw(t, "paths")
	paths = paths[:rapid.IntRange(1, len(paths)).Draw(t, "count")]
	for i := range paths {
		paths[i] = expand(paths[i])
	}
	if s.sorted {
		slices.Sort(paths)
	}
	var b strings.Builder
	for i, path := range paths {
		if i > 0 {
			b.WriteString(pick("", "", "", "", "\n"))
		}
		b.WriteString(pick("", "", fmt.Sprintf("\t// above %d\n", i)))
		fmt.Fprintf(&b, "\t%s%q", pick("", "", "_ ", ". ", fmt.Sprintf("name%d ", i)), path)
		b.WriteString(pick("", "", fmt.Sprintf("   // beside %d", i)) + "\n")
	}
	s.head, s.imports, s.body = expand(s.head), "import (\n"+b.String()+")\n", expand(s.body)
	if s.formatted {
		s.imports = gofmt(gofmt(s.imports)) // one pass can leave unsorted input unsettled
	}
	return s
})

func gofmt(src string) string {
	out, err := format.Source([]byte(src))
	if err != nil {
		panic(err)
	}
	return string(out)
}

// describeImports returns the name and comments of each import, by path.
func describeImports(t *testing.T, src string) map[string]string {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), "", src, parser.ParseComments)
	must(t, err)
	imports := map[string]string{}
	for n := range ast.Preorder(file) {
		if spec, ok := n.(*ast.ImportSpec); ok {
			imports[strings.Trim(spec.Path.Value, `"`)] += fmt.Sprintf("%v %q %q", spec.Name, spec.Doc.Text(), spec.Comment.Text())
		}
	}
	return imports
}
