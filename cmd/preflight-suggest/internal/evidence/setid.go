package evidence

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// idCode is the argument of a call of SetId.
type idCode struct {
	code  string
	at    Place
	terms []term
}

// term is a piece of an id. At most one of its fields is set; with none, it is not understood.
type term struct {
	text      string // fixed
	attribute string // as in d.Get("name")
	constant  string // as in d.Get(nameAttr)
	field     string // as in role.Name
}

// maxDepth ends the reading of variables that are set from each other.
const maxDepth = 12

var (
	simpleVerb = regexp.MustCompile(`%[sdv]`)
	// These calls return their one argument in another Go type.
	conversions = []string{"string", "int", "Itoa", "ToString", "StringValue"}
)

// readSetID notes the id that a function sets. If it sets several, they are not understood.
func (g goFile) readSetID(function *ast.FuncDecl) {
	for n := range ast.Preorder(function.Body) {
		call, ok := n.(*ast.CallExpr)
		if !ok || len(call.Args) != 1 {
			continue
		}
		if _, name := nameOf(call); name != "SetId" || types.ExprString(call.Args[0]) == `""` {
			continue
		}
		id := idCode{types.ExprString(call.Args[0]), g.placeOf(call), termsOf(call.Args[0], function, 0)}
		if first, seen := g.code.setIDs[function.Name.Name]; seen {
			if !slices.Equal(first.terms, id.terms) {
				first.terms = []term{{}}
			}
			id = first
		}
		g.code.setIDs[function.Name.Name] = id
	}
}

func termsOf(expr ast.Expr, within *ast.FuncDecl, depth int) []term {
	if depth > maxDepth {
		return []term{{}}
	}
	of := func(inner ast.Expr) []term { return termsOf(inner, within, depth+1) }
	switch e := expr.(type) {
	case *ast.BasicLit:
		text, _ := stringOf(e)
		return []term{{text: text}}
	case *ast.Ident:
		return of(onlyValueOf(e.Name, within))
	case *ast.SelectorExpr:
		return []term{{field: e.Sel.Name}}
	case *ast.StarExpr:
		return of(e.X)
	case *ast.TypeAssertExpr:
		return of(e.X)
	case *ast.BinaryExpr:
		if e.Op == token.ADD {
			return slices.Concat(of(e.X), of(e.Y))
		}
	case *ast.CallExpr:
		return termsOfCall(e, of)
	}
	return []term{{}}
}

func termsOfCall(call *ast.CallExpr, of func(ast.Expr) []term) []term {
	if len(call.Args) == 0 {
		return []term{{}}
	}
	_, name := nameOf(call)
	text, isLiteral := stringOf(call.Args[0])
	switch {
	case name == "Get" && len(call.Args) == 1 && isLiteral:
		return []term{{attribute: text}}
	case name == "Get" && len(call.Args) == 1:
		_, constant := nameOf(call.Args[0])
		return []term{{constant: constant}}
	case slices.Contains(conversions, name) && len(call.Args) == 1:
		return of(call.Args[0])
	case name == "Sprintf" && isLiteral:
		between := simpleVerb.Split(text, -1)
		if len(between) != len(call.Args) || strings.Contains(strings.Join(between, ""), "%") {
			break
		}
		var terms []term
		for i, fixed := range between {
			if i > 0 {
				terms = append(terms, of(call.Args[i])...)
			}
			if fixed != "" {
				terms = append(terms, term{text: fixed})
			}
		}
		return terms
	}
	return []term{{}}
}

// expression ties the terms to the attributes of a resource. constants are those of its package.
func (id idCode) expression(resource *provider.Type, constants map[string]string) *Expression {
	e := &Expression{Code: id.code, At: id.at}
	for _, t := range id.terms {
		a := resource.Attributes[t.attribute+constants[t.constant]]
		if t.field != "" {
			a = attributeLike(resource, t.field)
		}
		if t.text == "" && (a == nil || !a.Scalar() || a.Nested() || a.Path == "id") {
			e.Parts = nil
			break
		}
		e.Parts = append(e.Parts, Part{a, t.text})
	}
	return e
}

// attributeLike returns the attribute that has the name of a Go field, or nil.
func attributeLike(resource *provider.Type, field string) *provider.Attribute {
	for _, a := range resource.Sorted() {
		if strings.EqualFold(strings.ReplaceAll(a.Path, "_", ""), field) {
			return a
		}
	}
	return nil
}
