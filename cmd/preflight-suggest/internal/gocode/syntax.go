package gocode

import (
	"go/ast"
	"go/token"
	"strconv"
)

// typeOf returns the type with which f declares a variable, or nil.
func (f *function) typeOf(variable ast.Expr) ast.Expr {
	if pointer, ok := variable.(*ast.UnaryExpr); ok {
		variable = pointer.X
	}
	ident, ok := variable.(*ast.Ident)
	if !ok {
		return nil
	}
	return f.variables()[ident.Name].declared
}

type variable struct {
	declared ast.Expr   // its type, if that is spelt out
	values   []ast.Expr // all that it is set to
}

// variables returns those of the declaration around f by name, whatever their scope.
func (f *function) variables() map[string]variable {
	if all := f.locals[f.decl]; all != nil {
		return all
	}
	all := map[string]variable{}
	note := func(name, declared ast.Expr, i int, values []ast.Expr) {
		ident, ok := name.(*ast.Ident)
		if !ok {
			return
		}
		v := all[ident.Name]
		if len(values) > 0 {
			value := values[min(i, len(values)-1)]
			v.values = append(v.values, value)
			if declared == nil {
				declared = literalType(value)
			}
		}
		if v.declared == nil {
			v.declared = declared
		}
		all[ident.Name] = v
	}
	for n := range ast.Preorder(f.decl) {
		switch n := n.(type) {
		case *ast.Field:
			for _, name := range n.Names {
				note(name, n.Type, 0, nil)
			}
		case *ast.ValueSpec:
			for i, name := range n.Names {
				note(name, n.Type, i, n.Values)
			}
		case *ast.AssignStmt:
			for i, name := range n.Lhs {
				note(name, nil, i, n.Rhs)
			}
		}
	}
	f.locals[f.decl] = all
	return all
}

// literalType returns T for T{} and &T{}, or nil.
func literalType(expr ast.Expr) ast.Expr {
	switch e := expr.(type) {
	case *ast.UnaryExpr:
		return literalType(e.X)
	case *ast.CompositeLit:
		return e.Type
	}
	return nil
}

// nameOf returns the last name in f, pkg.f, *f or a call of one of those, and the name before it.
func nameOf(expr ast.Expr) (qualifier, name string) {
	switch e := expr.(type) {
	case *ast.Ident:
		return "", e.Name
	case *ast.SelectorExpr:
		if _, qualifier = nameOf(e.X); qualifier == "" {
			qualifier = "_" // so that it is not taken for a name of this package
		}
		return qualifier, e.Sel.Name
	case *ast.StarExpr:
		return nameOf(e.X)
	case *ast.CallExpr:
		return nameOf(e.Fun)
	}
	return "", ""
}

func stringOf(expr ast.Expr) (string, bool) {
	literal, ok := expr.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return "", false
	}
	text, err := strconv.Unquote(literal.Value)
	return text, err == nil
}
