package gocode

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// isFrameworkMethod reports whether f takes a context, a request and a response.
func (f *function) isFrameworkMethod() bool {
	parameters := f.decl.Type.Params.List
	if f.receiver() == "" || len(parameters) != 3 {
		return false
	}
	_, request := nameOf(parameters[1].Type)
	return strings.HasSuffix(request, "Request")
}

// frameworkEntryPoint returns that of the type whose Read is f.
func (f *function) frameworkEntryPoint() entryPoint {
	entry := entryPoint{read: []*function{f}, create: f.siblingMethod("Create"), delete: f.siblingMethod("Delete")}
	qualifier, _ := nameOf(f.decl.Type.Params.List[1].Type)
	entry.isResource = strings.Contains(qualifier, "resource")
	for _, importer := range f.siblingMethod("ImportState") {
		for _, statement := range importer.body.List {
			if call, ok := statement.(*ast.ExprStmt); ok {
				text := types.ExprString(call.X)
				entry.importsByID = entry.importsByID || strings.Contains(text, "ImportStatePassthrough") && strings.Contains(text, `("id")`)
			}
		}
	}
	return entry
}

// frameworkName returns the name of the type whose method f is, or "". Its Metadata has that or, if it
// embeds that method, the literal that makes it.
func (f *function) frameworkName(p *provider.Provider) string {
	for _, metadata := range f.siblingMethod("Metadata") {
		return metadata.typeNameIn(metadata.body, p)
	}
	for _, constructor := range f.functions {
		for n := range ast.Preorder(constructor.body) {
			if literal, ok := n.(*ast.CompositeLit); ok && literal.Type != nil && types.ExprString(literal.Type) == f.receiver() {
				return f.typeNameIn(literal, p)
			}
		}
	}
	return ""
}

// typeNameIn returns the first name of a type that the code spells, whole or as a suffix.
func (f *file) typeNameIn(code ast.Node, p *provider.Provider) string {
	for n := range ast.Preorder(code) {
		expr, ok := n.(ast.Expr)
		if !ok || f.text(expr) == "" {
			continue
		}
		text := strings.TrimPrefix(f.text(expr), "%s")
		for _, name := range []string{text, p.Name + text, p.Name + "_" + text} {
			if cmp.Or(p.Resources[name], p.DataSources[name]) != nil {
				return name
			}
		}
		if name := shortestEndingIn(text, p); name != "" { // the provider's own name may have several words
			return name
		}
	}
	return ""
}

func shortestEndingIn(suffix string, p *provider.Provider) (name string) {
	for _, t := range p.Types() {
		if strings.HasPrefix(suffix, "_") && strings.HasSuffix(t.Name, suffix) && (name == "" || len(t.Name) < len(name)) {
			name = t.Name
		}
	}
	return name
}

func (f *function) siblingMethod(name string) []*function {
	methods := f.pkg.methods[name]
	i := slices.IndexFunc(methods, func(m *function) bool { return m.receiver() == f.receiver() })
	if i < 0 {
		return nil
	}
	return methods[i : i+1]
}
