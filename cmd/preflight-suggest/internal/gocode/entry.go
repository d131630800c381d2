package gocode

import (
	"cmp"
	"go/ast"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// entryPoint has the functions in the Read and Create of a type. There are several if one wraps another.
type entryPoint struct {
	read, create []*function
	importsByID  bool
}

// entryPoints returns those of the types whose Read is found.
func (x *index) entryPoints(p *provider.Provider) map[*provider.Type]entryPoint {
	all := map[*provider.Type]entryPoint{}
	note := func(name string, isResource bool, entry entryPoint) {
		t := p.DataSources[name]
		if isResource {
			t = p.Resources[name]
		}
		if t != nil && entry.read != nil {
			all[t] = entry
		}
	}
	for _, f := range x.files {
		register := func(typeName, constructor ast.Expr) {
			name := f.text(typeName)
			if p.Resources[name] == nil && p.DataSources[name] == nil {
				return
			}
			if built := f.functionCalled(constructor); built != nil {
				entry := built.sdkEntryPoint(map[*function]bool{})
				note(name, entry.create != nil, entry)
			}
		}
		for n := range ast.Preorder(f.syntax) {
			switch n := n.(type) {
			case *ast.KeyValueExpr: // "acme_role": resourceRole()
				register(n.Key, n.Value)
			case *ast.AssignStmt: // resources["acme_role"] = resourceRole()
				if entry, ok := n.Lhs[0].(*ast.IndexExpr); ok {
					register(entry.Index, n.Rhs[0])
				}
			case *ast.CompositeLit: // {TypeName: "acme_role", Factory: resourceRole}
				register(fieldOf(n, "TypeName"), fieldOf(n, "Factory"))
			}
		}
		for _, fn := range f.functions {
			if parameters := fn.decl.Type.Params.List; fn.decl.Name.Name == "Metadata" && fn.receiver() != "" && len(parameters) == 3 {
				qualifier, _ := nameOf(parameters[1].Type)
				note(fn.typeName(p), strings.Contains(qualifier, "resource"), entryPoint{read: fn.siblingMethod("Read"), create: fn.siblingMethod("Create")})
			}
		}
	}
	return all
}

func fieldOf(literal *ast.CompositeLit, name string) ast.Expr {
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if _, key := nameOf(pair.Key); key == name {
				return pair.Value
			}
		}
	}
	return nil
}

// sdkEntryPoint reads a function that builds a schema.Resource, or changes one that another builds.
func (f *function) sdkEntryPoint(seen map[*function]bool) (entry entryPoint) {
	seen[f] = true
	var bases []*function
	field := func(key, value ast.Expr) {
		switch _, name := nameOf(key); name {
		case "Read", "ReadContext", "ReadWithoutTimeout":
			entry.read = f.functionsIn(value)
		case "State", "StateContext":
			_, importer := nameOf(value)
			entry.importsByID = strings.HasPrefix(importer, "ImportStatePassthrough")
		case "Create", "CreateContext", "CreateWithoutTimeout":
			if functions := f.functionsIn(value); functions != nil { // a timeout has this name too
				entry.create = functions
			}
		}
	}
	ast.Inspect(f.body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CompositeLit:
			_, name := nameOf(n.Type)
			return name != "ResourceTimeout"
		case *ast.KeyValueExpr:
			field(n.Key, n.Value)
		case *ast.AssignStmt:
			field(n.Lhs[0], n.Rhs[0])
		case *ast.CallExpr:
			if base := f.functionCalled(n); base != nil && base.returnsResource() {
				bases = append(bases, base)
			}
		}
		return true
	})
	for _, base := range bases {
		if entry.read == nil && !seen[base] {
			entry = base.sdkEntryPoint(seen)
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

// typeName returns the name that a Framework type's Metadata method gives, whole or as a suffix.
func (f *function) typeName(p *provider.Provider) string {
	for n := range ast.Preorder(f.body) {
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
	}
	return ""
}

func (f *function) siblingMethod(name string) []*function {
	methods := f.pkg.methods[name]
	i := slices.IndexFunc(methods, func(m *function) bool { return m.receiver() == f.receiver() })
	if i < 0 {
		return nil
	}
	return methods[i : i+1]
}
