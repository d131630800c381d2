package gocode

import (
	"cmp"
	"go/ast"
	"go/types"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// entryPoint has the functions in the Read, Create and Delete of a type. There are several if one wraps another.
type entryPoint struct {
	read, create, delete    []*function
	isResource, importsByID bool
}

// entryPoints returns those of the types whose Read is found.
func (x *index) entryPoints(p *provider.Provider) map[*provider.Type]entryPoint {
	all := map[*provider.Type]entryPoint{}
	note := func(name string, entry entryPoint) {
		t := p.DataSources[name]
		if entry.isResource {
			t = p.Resources[name]
		}
		if t != nil && entry.read != nil {
			all[t] = entry
		}
	}
	for _, f := range x.files {
		for _, decl := range f.syntax.Decls {
			in := f.scopeOf(decl)
			for n := range ast.Preorder(decl) {
				if name, values := in.registration(n, p); name != "" {
					entry := in.sdkEntryPoint(values, map[ast.Node]bool{})
					entry.isResource = entry.create != nil
					note(name, entry)
				}
			}
		}
		for _, fn := range f.functions {
			if fn.decl.Name.Name == "Read" && fn.isFrameworkMethod() {
				note(fn.frameworkName(p), fn.frameworkEntryPoint())
			}
		}
	}
	return all
}

// scopeOf returns the function that a declaration is, or else a made-up one around it.
func (f *file) scopeOf(decl ast.Decl) *function {
	if fn, ok := decl.(*ast.FuncDecl); ok {
		return &function{f, fn, fn.Body}
	}
	body := &ast.BlockStmt{List: []ast.Stmt{&ast.DeclStmt{Decl: decl}}}
	return &function{f, &ast.FuncDecl{Name: ast.NewIdent("a function literal"), Type: &ast.FuncType{}, Body: body}, body}
}

// registration returns the name of a type if the node has one beside other values, and those values.
func (f *function) registration(n ast.Node, p *provider.Provider) (name string, values []ast.Expr) {
	switch n := n.(type) {
	case *ast.KeyValueExpr: // "acme_role": resourceRole()
		values = []ast.Expr{n.Key, n.Value}
	case *ast.AssignStmt: // resources["acme_role"] = resourceRole()
		if entry, ok := n.Lhs[0].(*ast.IndexExpr); ok {
			values = []ast.Expr{entry.Index, n.Rhs[0]}
		}
	case *ast.CallExpr: // register("acme_role", resourceRole)
		values = n.Args
	case *ast.CompositeLit: // {TypeName: "acme_role", Factory: resourceRole}
		for _, element := range n.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				values = append(values, pair.Value)
			}
		}
	}
	for _, value := range values {
		if name := f.text(value); cmp.Or(p.Resources[name], p.DataSources[name]) != nil {
			return name, values
		}
	}
	return "", nil
}

// sdkEntryPoint returns that of the first value which is, or builds, a schema.Resource with a Read.
func (f *function) sdkEntryPoint(values []ast.Expr, seen map[ast.Node]bool) (entry entryPoint) {
	for _, value := range values {
		if entry.read == nil {
			entry = f.sdkEntryPointIn(value, seen)
		}
	}
	return entry
}

// sdkEntryPointIn reads code that builds a schema.Resource, or changes one that another function builds.
func (f *function) sdkEntryPointIn(code ast.Node, seen map[ast.Node]bool) (entry entryPoint) {
	if seen[code] {
		return entry
	}
	seen[code] = true
	if variable, ok := code.(*ast.Ident); ok && f.variables()[variable.Name].values != nil {
		return f.sdkEntryPoint(f.variables()[variable.Name].values, seen)
	}
	var bases []*function
	field := func(key, value ast.Expr) {
		if strings.Contains(types.ExprString(key), "Timeouts.") {
			return
		}
		switch _, name := nameOf(key); strings.TrimSuffix(strings.TrimSuffix(name, "Context"), "WithoutTimeout") {
		case "Read":
			entry.read = f.functionsIn(value)
		case "Create":
			entry.create = f.functionsIn(value)
		case "Delete":
			entry.delete = f.functionsIn(value)
		case "State":
			_, importer := nameOf(value)
			entry.importsByID = strings.HasPrefix(importer, "ImportStatePassthrough")
		}
	}
	ast.Inspect(code, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CompositeLit:
			_, name := nameOf(n.Type)
			return name != "ResourceTimeout"
		case *ast.KeyValueExpr:
			field(n.Key, n.Value)
		case *ast.AssignStmt:
			field(n.Lhs[0], n.Rhs[0])
		case *ast.Ident, *ast.SelectorExpr:
			if base := f.functionCalled(n.(ast.Expr)); base != nil && base.returnsResource() {
				bases = append(bases, base)
			}
			_, name := nameOf(n.(ast.Expr))
			return f.pkg.functions[name] == nil // other.Resource is not this package's Resource
		}
		return true
	})
	for _, base := range bases {
		if entry.read == nil {
			entry = base.sdkEntryPointIn(base.body, seen)
		}
	}
	return entry
}

func (f *function) returnsResource() bool {
	if f.decl.Type.Results.NumFields() != 1 {
		return false
	}
	_, name := nameOf(f.decl.Type.Results.List[0].Type)
	return name == "Resource"
}

// functionsIn returns the functions that an expression names, and its function literals.
func (f *function) functionsIn(expr ast.Expr) (all []*function) {
	ast.Inspect(expr, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			all = append(all, &function{f.file, f.decl, n.Body})
			return false
		case *ast.Ident, *ast.SelectorExpr:
			if named := f.functionCalled(n.(ast.Expr)); named != nil {
				all = append(all, named)
			}
			return false
		}
		return true
	})
	return all
}
