package evidence

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// loopVariables holds the names that each variable of a for expression stands for, and the value of each
// for_each, as "each.value".
type loopVariables map[string][]string

// withElementOf returns the variables, and the iterator of a block's for_each if it has one.
func (vars loopVariables) withElementOf(body *hclsyntax.Body, iterator string) loopVariables {
	all := body.Attributes["for_each"]
	if all == nil {
		return vars
	}
	if named := body.Attributes["iterator"]; named != nil {
		iterator = hcl.ExprAsKeyword(named.Expr)
	}
	inner := loopVariables{}
	maps.Copy(inner, vars)
	inner[iterator+".value"] = namesOf(all.Expr, vars)
	return inner
}

var (
	// These functions return their arguments, or elements of them, as they are.
	passAll = []string{"coalesce", "coalescelist", "compact", "concat", "distinct", "flatten", "one", "setunion", "sort", "tolist", "tonumber", "toset", "tostring", "try"}
	// These do so only with their first.
	passFirst = []string{"element", "slice"}
	// These return the objects in their first argument, or one of them.
	selectors = []string{"element", "one", "tolist", "values"}
	// These return a document.
	documents = []string{"base64encode", "file", "filebase64", "jsonencode", "templatefile", "yamlencode"}
)

// partsOf returns the expressions whose values expr only selects from or gathers, with the
// variables that hold within them. It returns none for any other expression.
func partsOf(expr hclsyntax.Expression, vars loopVariables) ([]hclsyntax.Expression, loopVariables) {
	switch e := expr.(type) {
	case *hclsyntax.TemplateWrapExpr:
		return []hclsyntax.Expression{e.Wrapped}, vars
	case *hclsyntax.ParenthesesExpr:
		return []hclsyntax.Expression{e.Expression}, vars
	case *hclsyntax.TupleConsExpr:
		return e.Exprs, vars
	case *hclsyntax.ConditionalExpr:
		return []hclsyntax.Expression{e.TrueResult, e.FalseResult}, vars
	case *hclsyntax.ForExpr:
		inner := loopVariables{}
		maps.Copy(inner, vars)
		inner[e.ValVar] = namesOf(e.CollExpr, vars)
		return []hclsyntax.Expression{e.ValExpr}, inner
	case *hclsyntax.FunctionCallExpr:
		if slices.Contains(passAll, e.Name) {
			return e.Args, vars
		}
		if slices.Contains(passFirst, e.Name) && len(e.Args) > 0 {
			return e.Args[:1], vars
		}
	}
	return nil, vars
}

// namesOf returns the names in a reference, without its indexes and splats: acme_role, app and
// name for acme_role.app[0].name. It returns nil for any other expression.
func namesOf(expr hclsyntax.Expression, vars loopVariables) []string {
	switch e := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		if names := extend([]string{}, e.Traversal); len(names) > 0 && names[0] == "value" { // as in each.value.name
			if element := vars[e.Traversal.RootName()+".value"]; element != nil {
				return slices.Concat(element, names[1:])
			}
		}
		root, ok := vars[e.Traversal.RootName()]
		if !ok {
			root = []string{e.Traversal.RootName()}
		}
		return extend(root, e.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		return extend(namesOf(e.Source, vars), e.Traversal)
	case *hclsyntax.IndexExpr:
		return namesOf(e.Collection, vars)
	case *hclsyntax.AnonSymbolExpr: // the element in a splat
		return []string{}
	case *hclsyntax.SplatExpr:
		if source := namesOf(e.Source, vars); source != nil {
			return slices.Concat(source, namesOf(e.Each, vars))
		}
	case *hclsyntax.FunctionCallExpr:
		if slices.Contains(selectors, e.Name) && len(e.Args) > 0 {
			return namesOf(e.Args[0], vars)
		}
	}
	return nil
}

func extend(names []string, traversal hcl.Traversal) []string {
	if names == nil {
		return nil
	}
	names = slices.Clone(names)
	for _, step := range traversal {
		if attribute, ok := step.(hcl.TraverseAttr); ok {
			names = append(names, attribute.Name)
		}
	}
	return names
}

// isDocument reports whether expr reads or encodes a document, or is a text of several lines.
func isDocument(expr hclsyntax.Expression) bool {
	switch e := expr.(type) {
	case *hclsyntax.FunctionCallExpr:
		return slices.Contains(documents, e.Name)
	case *hclsyntax.TemplateExpr:
		return e.SrcRange.End.Line > e.SrcRange.Start.Line
	}
	return false
}
