package evidence

import "go/ast"

// fieldsOf returns the fields that a struct literal names.
func fieldsOf(literal *ast.CompositeLit) map[string]ast.Expr {
	fields := map[string]ast.Expr{}
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if key, ok := pair.Key.(*ast.Ident); ok {
				fields[key.Name] = pair.Value
			}
		}
	}
	return fields
}

// onlyValueOf returns what a variable is set to within a declaration, or nil unless that
// happens just once.
func onlyValueOf(name string, within ast.Node) ast.Expr {
	var values []ast.Expr
	note := func(variable ast.Expr, i int, all []ast.Expr) {
		if ident, ok := variable.(*ast.Ident); ok && ident.Name == name && len(all) > 0 {
			values = append(values, all[min(i, len(all)-1)])
		}
	}
	for n := range ast.Preorder(within) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for i, variable := range n.Lhs {
				note(variable, i, n.Rhs)
			}
		case *ast.ValueSpec:
			for i, variable := range n.Names {
				note(variable, i, n.Values)
			}
		}
	}
	if len(values) != 1 {
		return nil
	}
	return values[0]
}

// nameOf returns the last name in f, pkg.f, *f or a call of one of those, and the name before it.
func nameOf(expr ast.Expr) (qualifier, name string) {
	switch e := expr.(type) {
	case *ast.Ident:
		return "", e.Name
	case *ast.SelectorExpr:
		_, qualifier = nameOf(e.X)
		return qualifier, e.Sel.Name
	case *ast.StarExpr:
		return nameOf(e.X)
	case *ast.CallExpr:
		return nameOf(e.Fun)
	}
	return "", ""
}

// identifiersIn returns every name in an expression, which may be nil.
func identifiersIn(expr ast.Expr) (names []string) {
	if expr == nil {
		return nil
	}
	for n := range ast.Preorder(expr) {
		if ident, ok := n.(*ast.Ident); ok {
			names = append(names, ident.Name)
		}
	}
	return names
}
