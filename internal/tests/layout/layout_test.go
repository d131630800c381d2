// Package layout_test keeps the library's imports running one way.
package layout_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/terraformpluginpreflight/terraform-plugin-preflight/"

// layers lists the library's packages so that each imports only earlier ones.
var layers = strings.Fields(`
	internal/core/words internal/core/reportfile internal/core/waiting internal/core/funcs internal/core/near internal/core/pattern internal/core/settings internal/core/secret
	internal/core/value internal/core/tfconfig internal/core/outcome internal/core/breaker internal/core/panics internal/core/limiter internal/core/flight
	internal/core/journal internal/core/model internal/core/check internal/core/reify internal/core/eval internal/core/report
	internal/core/call internal/wire internal/describe internal/lookup internal/audit internal/host internal/proto5 internal/proto6
	internal/sdkv2 internal/declare
	helper/schema helper/preflight helper/framework helper/plugin customdiff validation`)

// list returns what go list prints for each package: its path, and then the fields.
func list(t *testing.T, fields string, patterns ...string) map[string][]string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"list", "-f", "{{.ImportPath}} {{join " + fields + ` " "}}`}, patterns...)...)
	cmd.Dir = "../../.."
	out, err := cmd.Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("go list %v: %v", patterns, err)
	}
	packages := map[string][]string{}
	for line := range strings.Lines(strings.ReplaceAll(string(out), module, "")) {
		words := strings.Fields(line)
		packages[words[0]] = words[1:]
	}
	return packages
}

func TestNoPackageImportsALaterOne(t *testing.T) {
	all := list(t, ".Imports", "./...")
	for name, imports := range all {
		i := slices.Index(layers, name)
		if i < 0 && strings.HasPrefix(name, "internal/core/") {
			t.Errorf("%s is in no layer", name)
		}
		for _, imported := range imports {
			if _, ours := all[imported]; i >= 0 && ours && !slices.Contains(layers[:i], imported) {
				t.Errorf("%s imports %s", name, imported)
			}
		}
	}
}

func TestWhatIsNeverLinked(t *testing.T) {
	for banned, patterns := range map[string][]string{
		"terraform-plugin-sdk":       {"./internal/core/...", "./internal/proto5", "./internal/proto6"},
		"terraform-plugin-framework": {"./helper/...", "./validation", "./customdiff"},
	} {
		for name, deps := range list(t, ".Deps", patterns...) {
			if name == "helper/framework" {
				continue
			}
			if i := slices.IndexFunc(deps, func(dep string) bool { return strings.Contains(dep, banned) }); i >= 0 {
				t.Errorf("%s links %s", name, deps[i])
			}
		}
	}
}
