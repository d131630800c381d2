package tfconfig

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// written is what a block spells out of the configuration that its provider gets.
type written struct {
	form *form
	// holes are the expressions that are not spelt out.
	holes []expression
	// signature is equal for blocks that differ only in their holes.
	signature string
}

// form is a literal, an object or list that is written out, or a hole.
type form struct {
	kind   formKind
	text   string // canonical, of a literal
	fields map[string]*form
	items  []*form
	hole   int // position in holes
}

type formKind uint8

const (
	holeForm formKind = iota
	literalForm
	objectForm
	listForm
)

// writtenOf returns what a block spells out.
func writtenOf(keyword string, b body) *written {
	arguments := maps.Clone(b)
	maps.DeleteFunc(arguments, func(name string, _ expression) bool { return metaArguments[name] })
	switch keyword {
	case action:
		arguments = bodyOf(b["config"])
	case provider:
		delete(arguments, "alias")
		delete(arguments, "version")
	}
	// Under ignore_changes, a request has the prior value in place of the one that is written.
	ignored := ignoredBy(b)
	for name, e := range arguments {
		if ignored.has(name) {
			arguments[name] = &hclsyntax.ParenthesesExpr{Expression: e}
		}
	}

	w := &written{}
	var signature strings.Builder
	w.form = w.add(arguments.object(), &signature)
	w.signature = signature.String()
	return w
}

// ignoreList has the arguments that ignore_changes lists, in whole or in part.
type ignoreList map[string]bool

func ignoredBy(b body) ignoreList {
	ignored := ignoreList{}
	for _, e := range items(bodyOf(b["lifecycle"])["ignore_changes"]) {
		if names := reference(e); len(names) > 0 {
			ignored[names[0]] = true
		}
	}
	return ignored
}

func (l ignoreList) has(argument string) bool { return l[argument] || l["all"] || l["*"] }

// add returns the form of an expression, and adds to the holes and the signature.
func (w *written) add(e expression, signature *strings.Builder) *form {
	if text, ok := literal(e); ok {
		signature.WriteString(strconv.Quote(text))
		return &form{kind: literalForm, text: canonical(text)}
	}
	switch e := e.(type) {
	case *hclsyntax.TupleConsExpr:
		list := &form{kind: listForm}
		fmt.Fprintf(signature, "[%d", len(e.Exprs))
		for _, item := range e.Exprs {
			list.items = append(list.items, w.add(item, signature))
		}
		return list
	case *hclsyntax.ObjectConsExpr:
		entries := bodyOf(e)
		if len(entries) < len(e.Items) { // a key is computed or repeated
			break
		}
		object := &form{kind: objectForm, fields: map[string]*form{}}
		fmt.Fprintf(signature, "{%d", len(entries))
		for _, name := range slices.Sorted(maps.Keys(entries)) {
			signature.WriteString(strconv.Quote(name))
			object.fields[name] = w.add(entries[name], signature)
		}
		return object
	}
	signature.WriteByte('?')
	w.holes = append(w.holes, e)
	return &form{hole: len(w.holes) - 1}
}

// fits reports whether a value from the wire could have been written in this form. There is no schema
// here, so a list may be a set, and a single block may be a list of one or an object.
func (f *form) fits(v any) bool {
	object, isObject := v.(map[string]any)
	list, isList := v.([]any)
	switch {
	case f.kind == literalForm:
		text, ok := textOf(v)
		return ok && canonical(text) == f.text
	case f.kind == listForm && isList:
		return f.itemsFit(list)
	case f.kind == listForm && isObject:
		return f.itemsFit([]any{v})
	case f.kind == objectForm && isList:
		return slices.ContainsFunc(list, f.fits)
	case f.kind == objectForm && isObject:
		for name, field := range f.fields {
			// A conversion drops the attributes that an object's type lacks.
			if part, ok := object[name]; ok && !field.fits(part) {
				return false
			}
		}
		return true
	}
	// Blocks can be unknown as a whole, and none is the same as null.
	return f.kind == holeForm || v != nil || len(f.items)+len(f.fields) == 0
}

// maxSearch is the length of the longest set in which blocks are searched for. The search is quadratic.
const maxSearch = 100

func (f *form) itemsFit(list []any) bool {
	scalars := map[string]bool{}
	for _, element := range list {
		if text, ok := textOf(element); ok {
			scalars[canonical(text)] = true
		}
	}
	for _, item := range f.items {
		if item.kind == literalForm && !scalars[item.text] {
			return false
		}
		if item.kind > literalForm && len(list) <= maxSearch && !slices.ContainsFunc(list, item.fits) {
			return false
		}
	}
	return true
}

// textOf returns the text of a scalar from the wire.
func textOf(v any) (text string, ok bool) {
	switch v := v.(type) {
	case string:
		return v, true
	case int:
		return strconv.Itoa(v), true
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64), true
	case bool:
		return strconv.FormatBool(v), true
	}
	return "", false
}

// canonical returns one text for all the scalars that Terraform converts to each other: 80 and "80.0",
// or true and "1".
func canonical(text string) string {
	switch text {
	case "true":
		return "1"
	case "false":
		return "0"
	}
	if text == "" || !strings.ContainsRune("+-.0123456789", rune(text[0])) {
		return text
	}
	if n, err := strconv.ParseFloat(text, 64); err == nil {
		return strconv.FormatFloat(n+0, 'g', -1, 64) // adding 0 makes -0 positive
	}
	return text
}
