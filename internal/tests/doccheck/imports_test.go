package doccheck

import (
	"go/ast"
	"maps"
	"os/exec"
	"path"
	"slices"
	"strings"
	"sync"
)

const (
	ours      = "github.com/terraformpluginpreflight/terraform-plugin-preflight/"
	hashicorp = "github.com/hashicorp/"
)

// imports are what a block may use beyond the standard library, by name.
var imports = map[string]string{
	"api":        ours + "examples/api",
	"customdiff": ours + "customdiff",
	"plantest":   ours + "helper/plantest",
	"plugin":     ours + "helper/plugin",
	"preflight":  ours + "helper/preflight",
	"provider":   ours + "examples/provider",
	"resource":   ours + "helper/plugintesting/resource",
	"schema":     ours + "helper/schema",
	"validation": ours + "validation",

	"cty":          hashicorp + "go-cty/cty",
	"diag":         hashicorp + "terraform-plugin-sdk/v2/diag",
	"sdk":          hashicorp + "terraform-plugin-sdk/v2/helper/schema",
	"tf5muxserver": hashicorp + "terraform-plugin-mux/tf5muxserver",
	"tf5server":    hashicorp + "terraform-plugin-go/tfprotov5/tf5server",
	"tflog":        hashicorp + "terraform-plugin-log/tflog",
	"tfprotov5":    hashicorp + "terraform-plugin-go/tfprotov5",
}

// frameworkPage uses the names that a Framework provider does. There frameworkImports win over imports.
const frameworkPage = "docs/framework.md"

var frameworkImports = map[string]string{
	"framework": ours + "helper/framework",
	"pfschema":  ours + "helper/schema",

	"provider":       hashicorp + "terraform-plugin-framework/provider",
	"providerserver": hashicorp + "terraform-plugin-framework/providerserver",
	"schema":         hashicorp + "terraform-plugin-framework/resource/schema",
	"tf6server":      hashicorp + "terraform-plugin-go/tfprotov6/tf6server",
	"tfprotov6":      hashicorp + "terraform-plugin-go/tfprotov6",
	"types":          hashicorp + "terraform-plugin-framework/types",
	"validator":      hashicorp + "terraform-plugin-framework/schema/validator",
}

// importable adds the standard library to imports. Of two packages there with one
// name, the shorter path wins.
var importable = sync.OnceValues(func() (map[string]string, error) {
	std, err := exec.Command("go", "list", "std").Output()
	all := map[string]string{}
	for pkg := range strings.FieldsSeq(string(std)) {
		hidden := strings.Contains(pkg, "internal") || strings.HasPrefix(pkg, "vendor/")
		if other, taken := all[path.Base(pkg)]; !hidden && (!taken || len(pkg) < len(other)) {
			all[path.Base(pkg)] = pkg
		}
	}
	maps.Copy(all, imports)
	return all, err
})

// qualifiers returns each x of an x.y that the file does not declare.
func qualifiers(file *ast.File) []string {
	names := map[string]bool{}
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if x, ok := selector.X.(*ast.Ident); ok && x.Obj == nil {
				names[x.Name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}
