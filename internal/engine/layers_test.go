package engine_test

import (
	"go/build"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/terraformpluginpreflight/terraform-plugin-preflight/"

// layers lists the library's packages so that each imports only earlier ones.
var layers = []string{
	"internal/funcs", "internal/near", "internal/pattern", "internal/settings", "internal/secret", "internal/value", "internal/outcome",
	"internal/breaker", "internal/gate", "internal/flight", "internal/ledger",
	"internal/check", "internal/generate", "internal/reify", "internal/run", "internal/report",
	"internal/engine", "internal/server",
	"helper/schema", "helper/plugin", "customdiff", "validation",
}

func TestNoPackageImportsALaterOne(t *testing.T) {
	for i, name := range layers {
		pkg, err := build.ImportDir("../../"+name, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range pkg.Imports {
			if imported, ours := strings.CutPrefix(path, module); ours && !slices.Contains(layers[:i], imported) {
				t.Errorf("%s imports %s", name, imported)
			}
		}
	}
}
