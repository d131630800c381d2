package tfconfig

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// This file has the one form into which both syntaxes are parsed.

type expression = hclsyntax.Expression

// body holds the arguments of a block. The nested blocks of one type are an argument too: a list of objects.
type body map[string]expression

// declaration is a top-level block.
type declaration struct {
	keyword string
	labels  []string
	body    body
}

// labelCounts has the top-level blocks that matter here.
var labelCounts = map[string]int{
	"resource": 2, "data": 2, "ephemeral": 2, "action": 2,
	"variable": 1, "output": 1, "module": 1, "provider": 1, "check": 1, "locals": 0, "terraform": 0,
}

// entriesFunction turns a collection into a list of objects with a key and a value. No real function
// can have this name.
const entriesFunction = "entries of"

// addDynamic adds a dynamic block to b, as the for expression that it amounts to.
func (b body) addDynamic(name string, dynamic body) {
	iterator := name
	if given := reference(dynamic["iterator"]); len(given) > 0 {
		iterator = given[0]
	}
	content := dynamic["content"]
	if list, ok := content.(*hclsyntax.TupleConsExpr); ok && len(list.Exprs) == 1 {
		content = list.Exprs[0]
	}
	b.addBlocks(name, &hclsyntax.ForExpr{ValVar: iterator, CollExpr: call(entriesFunction, dynamic["for_each"]), ValExpr: content})
}

// addBlocks adds a list of nested blocks to those that b has of that type.
func (b body) addBlocks(name string, blocks expression) {
	if before, ok := b[name].(*hclsyntax.FunctionCallExpr); ok && before.Name == "concat" {
		before.Args = append(before.Args, blocks)
	} else if b[name] != nil {
		b[name] = call("concat", b[name], blocks)
	} else {
		b[name] = blocks
	}
}

func (b body) object() *hclsyntax.ObjectConsExpr {
	object := &hclsyntax.ObjectConsExpr{}
	for _, name := range slices.Sorted(maps.Keys(b)) {
		object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: literalString(name), ValueExpr: b[name]})
	}
	return object
}

func call(name string, args ...expression) expression {
	return &hclsyntax.FunctionCallExpr{Name: name, Args: args}
}

func literalString(text string) expression {
	return &hclsyntax.LiteralValueExpr{Val: cty.StringVal(text)}
}

// items returns the elements of a list that is written out, and any other expression alone.
func items(e expression) []expression {
	if list, ok := e.(*hclsyntax.TupleConsExpr); ok {
		return list.Exprs
	}
	if e == nil {
		return nil
	}
	return []expression{e}
}

// members yields the entries with literal keys of an object, or of a list of objects.
func members(e expression) iter.Seq2[string, expression] {
	return func(yield func(string, expression) bool) {
		for _, item := range items(e) {
			object, ok := item.(*hclsyntax.ObjectConsExpr)
			if !ok {
				continue
			}
			for _, entry := range object.Items {
				if key, ok := literal(entry.KeyExpr); ok && !yield(key, entry.ValueExpr) {
					return
				}
			}
		}
	}
}

func bodyOf(e expression) body { return maps.Collect(members(e)) }

// literal returns the text of a string, number or bool that is written out.
func literal(e expression) (text string, ok bool) {
	switch e := e.(type) {
	case *hclsyntax.LiteralValueExpr:
		return scalarText(e.Val)
	case *hclsyntax.ObjectConsKeyExpr:
		if name := hcl.ExprAsKeyword(e.Wrapped); name != "" && !e.ForceNonLiteral {
			return name, true
		}
		return literal(e.Wrapped)
	case *hclsyntax.TemplateExpr:
		var b strings.Builder
		for _, part := range e.Parts {
			part, ok := part.(*hclsyntax.LiteralValueExpr)
			if !ok || part.Val.Type() != cty.String {
				return "", false
			}
			b.WriteString(part.Val.AsString())
		}
		return cty.NormalizeString(b.String()), true
	}
	return "", false
}

func scalarText(v cty.Value) (text string, ok bool) {
	switch {
	case v.IsNull() || !v.IsKnown():
		return "", false
	case v.Type() == cty.String:
		return v.AsString(), true
	case v.Type() == cty.Number:
		n, _ := v.AsBigFloat().Float64()
		return textOf(n)
	case v.Type() == cty.Bool:
		return textOf(v.True())
	}
	return "", false
}

// isTrue reports whether a setting is written as true.
func isTrue(e expression) bool {
	text, _ := literal(e)
	return canonical(text) == canonical("true")
}

// mayBeTrue reports whether a setting is there, and is not written as false.
func mayBeTrue(e expression) bool {
	text, _ := literal(e)
	return e != nil && canonical(text) != canonical("false")
}

// reference returns the names in a reference such as depends_on takes, up to the first index. JSON and
// old configurations write it as a string.
func reference(e expression) (names []string) {
	if text, ok := literal(e); ok {
		text, _, _ = strings.Cut(text, "[")
		return strings.Split(strings.TrimSpace(text), ".")
	}
	if e, ok := e.(*hclsyntax.ScopeTraversalExpr); ok {
		return namesOf(e.Traversal)
	}
	return nil
}

func namesOf(traversal hcl.Traversal) []string {
	names := []string{traversal.RootName()}
	for _, step := range traversal[1:] {
		attribute, ok := step.(hcl.TraverseAttr)
		if !ok {
			break
		}
		names = append(names, attribute.Name)
	}
	return names
}
