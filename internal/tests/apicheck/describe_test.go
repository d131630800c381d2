package apicheck

import (
	"fmt"
	"go/types"
	"iter"
	"slices"
	"strings"
)

// A description is the record of one package. Types are written with aliases
// resolved and without parameter names, since users cannot tell those apart.
type description struct {
	pkg   *types.Package
	lines []string
	leaks []string // the lines that mention a type that we must stay free to change
	leaky bool     // the line being written is one
}

func describe(pkg *types.Package) *description {
	d := &description{pkg: pkg}
	for _, name := range pkg.Scope().Names() {
		obj := pkg.Scope().Lookup(name)
		if !obj.Exported() {
			continue
		}
		switch obj := obj.(type) {
		case *types.Const:
			d.add("const %s %s = %s", name, d.spell(obj.Type()), obj.Val().ExactString())
		case *types.Var:
			d.add("var %s %s", name, d.spell(obj.Type()))
		case *types.Func:
			d.add("func %s%s", name, d.signature(obj.Signature()))
		case *types.TypeName:
			if alias, ok := obj.Type().(*types.Alias); ok {
				d.add("type %s%s = %s", name, d.parameters(alias.TypeParams()), d.spell(alias))
			} else {
				d.defined(name, obj.Type().(*types.Named))
			}
		}
	}
	return d
}

func (d *description) add(format string, args ...any) {
	line := shorten(d.pkg.Path()) + ": " + fmt.Sprintf(format, args...)
	d.lines = append(d.lines, line)
	if d.leaky {
		d.leaks, d.leaky = append(d.leaks, line), false
	}
}

func (d *description) defined(name string, t *types.Named) {
	if _, ok := t.Underlying().(*types.Struct); !ok {
		d.add("type %s%s %s", name, d.parameters(t.TypeParams()), d.spell(t.Underlying()))
	} else {
		d.add("type %s%s struct", name, d.parameters(t.TypeParams()))
		if types.Comparable(t) {
			d.add("type %s is comparable", name)
		}
	}
	for _, candidate := range fieldNames(t, map[types.Type]bool{}) {
		obj, _, _ := types.LookupFieldOrMethod(t, true, nil, candidate)
		if field, ok := obj.(*types.Var); ok {
			d.add("field %s.%s %s", name, candidate, d.spell(field.Type()))
		}
	}
	if types.IsInterface(t) {
		return // Its methods are on one line, since adding one is a break too.
	}
	byValue := types.NewMethodSet(t)
	for m := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		receiver := name
		if byValue.Lookup(m.Obj().Pkg(), m.Obj().Name()) == nil {
			receiver = "*" + name
		}
		if m.Obj().Exported() {
			d.add("method (%s) %s%s", receiver, m.Obj().Name(), d.signature(m.Type().(*types.Signature)))
		}
	}
}

// fieldNames returns the exported fields of t and of what it embeds, sorted.
func fieldNames(t types.Type, seen map[types.Type]bool) (names []string) {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	s, ok := t.Underlying().(*types.Struct)
	if !ok || seen[s] {
		return nil
	}
	seen[s] = true
	for field := range s.Fields() {
		if field.Exported() {
			names = append(names, field.Name())
		}
		if field.Embedded() {
			names = append(names, fieldNames(field.Type(), seen)...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func join[T any](items iter.Seq[T], separator string, spell func(T) string) string {
	var parts []string
	for item := range items {
		parts = append(parts, spell(item))
	}
	return strings.Join(parts, separator)
}

func shorten(path string) string {
	return strings.NewReplacer(module, "", sdk, "sdk/", "github.com/hashicorp/", "").Replace(path)
}
