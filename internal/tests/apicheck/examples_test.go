package apicheck

import (
	"go/doc"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// originals maps each drop-in that adds functions or types to the SDK's package.
var originals = map[string]string{
	"customdiff":    sdk + "helper/customdiff",
	"helper/schema": sdk + "helper/schema",
	"validation":    sdk + "helper/validation",
}

func TestAdditionsHaveExamples(t *testing.T) {
	for folder, original := range originals {
		t.Run(folder, func(t *testing.T) {
			pkgs, err := load(module+folder, original)
			if err != nil || packages.PrintErrors(pkgs) > 0 {
				t.Fatalf("the packages did not load: %v", err)
			}
			scopes := map[string]*types.Scope{}
			for _, pkg := range pkgs {
				scopes[pkg.PkgPath] = pkg.Types.Scope()
			}
			shown := examples(t, folder)
			for _, name := range scopes[module+folder].Names() {
				switch scopes[module+folder].Lookup(name).(type) {
				case *types.Func, *types.TypeName:
					if token.IsExported(name) && scopes[original].Lookup(name) == nil && !shown[name] {
						t.Errorf("%s needs an Example%[1]s with an Output comment", name)
					}
				}
			}
		})
	}
}

// examples returns the names that have an Example with checked output.
func examples(t *testing.T, folder string) map[string]bool {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(root, folder, "*_test.go"))
	if err != nil {
		t.Fatal(err)
	}
	shown := map[string]bool{}
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		for _, example := range doc.Examples(file) {
			if name, _, _ := strings.Cut(example.Name, "_"); example.Output != "" {
				shown[name] = true
			}
		}
	}
	return shown
}
