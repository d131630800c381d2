package gocode

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// idOf tells what the id is made of, from the first of the traces that sets it.
func idOf(t *provider.Type, traces ...*trace) (parts []Part, same []*provider.Attribute) {
	id := t.Attributes["id"]
	var ids, others []store
	var setter *trace
	for _, tr := range traces {
		for _, s := range tr.stores {
			if s.attribute != id {
				others = append(others, s)
			} else if setter == nil || setter == tr {
				ids, setter = append(ids, s), tr
			}
		}
	}
	for i, s := range ids {
		r := idReader{trace: setter, in: s.in, others: others}
		next := r.parts(s.value)
		if slices.Contains(next, Part{}) || i > 0 && !slices.Equal(next, parts) {
			parts = nil
			break
		}
		parts = next
	}

	for _, other := range others {
		a, value := other.attribute, types.ExprString(unconverted(other.value))
		isID := func(s store) bool { return types.ExprString(unconverted(s.value)) == value }
		if !a.Configurable && !slices.Contains(same, a) && (strings.HasSuffix(value, ".Id()") || slices.ContainsFunc(ids, isID)) {
			same = append(same, a)
		}
	}
	return parts, same
}

// idReader reads the expression of an id. A zero Part stands for what it does not understand.
type idReader struct {
	*trace
	in        *function
	others    []store           // the values of the other attributes
	arguments map[string][]Part // those of in, if it was called for the id
	depth     int
}

// maxDepth ends the reading of variables that are set from each other.
const maxDepth = 8

var (
	simpleVerb = regexp.MustCompile(`%[sdv]`)
	// These calls return their first argument, or their receiver, in another Go type.
	conversion = regexp.MustCompile(`^(string|int|int64|Itoa|FormatInt|Sprint|ToString|(String|Int64)(Pointer)?Value|Value(String|Int64))$`)
)

func unconverted(expr ast.Expr) ast.Expr {
	switch e := expr.(type) {
	case *ast.StarExpr:
		return unconverted(e.X)
	case *ast.TypeAssertExpr:
		return unconverted(e.X)
	case *ast.CallExpr:
		if _, name := nameOf(e); !conversion.MatchString(name) {
			break
		}
		if len(e.Args) > 0 {
			return unconverted(e.Args[0])
		}
		if method, ok := e.Fun.(*ast.SelectorExpr); ok {
			return unconverted(method.X)
		}
	}
	return expr
}

func (r idReader) parts(expr ast.Expr) []Part {
	if r.depth++; r.depth > maxDepth {
		return []Part{{}}
	}
	switch e := unconverted(expr).(type) {
	case *ast.Ident:
		if values := r.in.variables()[e.Name].values; len(values) == 1 {
			return r.parts(values[0])
		}
		if argument := r.arguments[e.Name]; argument != nil {
			return argument
		}
		return []Part{{Text: r.in.text(e)}}
	case *ast.BasicLit:
		return []Part{{Text: r.in.text(e)}}
	case *ast.SelectorExpr:
		return partOf(r.attributeOfField(e))
	case *ast.BinaryExpr:
		if e.Op == token.ADD {
			return slices.Concat(r.parts(e.X), r.parts(e.Y))
		}
	case *ast.CallExpr:
		return r.partsOfCall(e)
	}
	return []Part{{}}
}

func partOf(a *provider.Attribute) []Part {
	if a == nil || !a.Scalar() || a.Nested() || !a.Configurable {
		a = nil
	}
	return []Part{{Attribute: a}}
}

// attributeOfField returns the attribute that gets a field such as role.Name, or has its name.
func (r idReader) attributeOfField(field *ast.SelectorExpr) *provider.Attribute {
	if a := r.fieldOfModel(r.in, field); a != nil {
		return a
	}
	for _, s := range r.others {
		if s.attribute.Configurable && types.ExprString(unconverted(s.value)) == types.ExprString(field) {
			return s.attribute
		}
	}
	return attributeLike(r.t, field.Sel.Name)
}

func (r idReader) partsOfCall(call *ast.CallExpr) []Part {
	if a := r.attributeRead(r.in, call); a != nil {
		return partOf(a)
	}
	_, name := nameOf(call)
	if len(call.Args) == 0 { // as in role.GetName()
		return partOf(attributeLike(r.t, strings.TrimPrefix(name, "Get")))
	}
	if list, ok := call.Args[0].(*ast.CompositeLit); ok && name == "Join" && len(call.Args) == 2 {
		separators := slices.Repeat([]string{r.in.text(call.Args[1])}, max(len(list.Elts)-1, 0))
		return r.interleave(slices.Concat([]string{""}, separators, []string{""}), list.Elts)
	}
	if name == "Sprintf" {
		return r.interleave(simpleVerb.Split(r.in.text(call.Args[0]), -1), call.Args[1:])
	}

	helper := r.in.functionCalled(call)
	if helper == nil || len(helper.body.List) == 0 || helper.decl.Type.Params.NumFields() != len(call.Args) {
		return []Part{{}}
	}
	result, ok := helper.body.List[len(helper.body.List)-1].(*ast.ReturnStmt)
	if !ok || len(result.Results) != 1 {
		return []Part{{}}
	}
	inner, rest := r, call.Args
	inner.in, inner.arguments = helper, map[string][]Part{}
	for _, parameter := range helper.decl.Type.Params.List {
		for _, name := range parameter.Names {
			inner.arguments[name.Name], rest = r.parts(rest[0]), rest[1:]
		}
	}
	return inner.parts(result.Results[0])
}

// interleave puts one value between each two texts.
func (r idReader) interleave(texts []string, values []ast.Expr) (parts []Part) {
	if len(texts) != len(values)+1 || strings.Contains(strings.Join(texts, ""), "%") {
		return []Part{{}}
	}
	for i, text := range texts {
		if i > 0 {
			parts = append(parts, r.parts(values[i-1])...)
		}
		if text != "" {
			parts = append(parts, Part{Text: text})
		}
	}
	return parts
}
