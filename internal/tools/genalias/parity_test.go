package main

import (
	"cmp"
	"fmt"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// renamed lists the intended differences: upstream types that we cannot name.
var renamed = map[string]string{
	sdkModule + "/internal/configs/configschema.Block": module + "/helper/schema.ConfigBlock",
	sdkModule + "/helper/schema.schemaMap":             module + "/helper/schema.InternalMap",
}

// TestParity fails when upstream has a name, field or method that we lack, or
// has it with another type. Ours may have more.
func TestParity(t *testing.T) {
	var paths []string
	for upstream, folder := range dropIns {
		paths = append(paths, upstream, path.Join(module, folder))
	}
	pkgs, err := packages.Load(&packages.Config{Dir: root, Mode: packages.NeedName | packages.NeedTypes}, paths...)
	if err != nil || packages.PrintErrors(pkgs) > 0 {
		t.Fatalf("the packages did not load: %v", err)
	}
	byPath := make(map[string]*types.Package)
	for _, pkg := range pkgs {
		byPath[pkg.PkgPath] = pkg.Types
	}

	// A mirror must take the place of its original everywhere. An alias is its original.
	mirrored := maps.Clone(renamed)
	for upstream, folder := range dropIns {
		scope := byPath[path.Join(module, folder)].Scope()
		for _, name := range scope.Names() {
			if obj, ok := scope.Lookup(name).(*types.TypeName); ok && obj.Exported() && !obj.IsAlias() {
				mirrored[upstream+"."+name] = path.Join(module, folder) + "." + name
			}
		}
	}

	for upstream, folder := range dropIns {
		want, got := surface(byPath[upstream], mirrored), surface(byPath[path.Join(module, folder)], nil)
		if len(want) == 0 {
			t.Errorf("%s exports nothing", upstream)
		}
		for _, name := range slices.Sorted(maps.Keys(want)) {
			if got[name] != want[name] {
				t.Errorf("%s: %s is %q, want %q", folder, name, got[name], want[name])
			}
		}
	}
}

// surface describes each exported name, field and method of pkg.
func surface(pkg *types.Package, rename map[string]string) map[string]string {
	api := make(map[string]string)
	for _, name := range pkg.Scope().Names() {
		obj := pkg.Scope().Lookup(name)
		if !obj.Exported() {
			continue
		}
		api[name] = fmt.Sprintf("%T %s", obj, spell(obj.Type(), rename))
		switch obj := obj.(type) {
		case *types.Const:
			api[name] += " = " + obj.Val().ExactString()
		case *types.TypeName:
			if s, ok := obj.Type().Underlying().(*types.Struct); ok {
				for field := range s.Fields() {
					if field.Exported() {
						api[name+"."+field.Name()] = spell(field.Type(), rename)
					}
				}
			} else {
				api[name] += " " + spell(obj.Type().Underlying(), rename)
			}
			for receiver, t := range map[string]types.Type{name: obj.Type(), "*" + name: types.NewPointer(obj.Type())} {
				for m := range types.NewMethodSet(t).Methods() {
					if m.Obj().Exported() {
						api["("+receiver+")."+m.Obj().Name()] = spell(m.Type(), rename)
					}
				}
			}
		}
	}
	return api
}

// spell writes a type with aliases resolved and without parameter names.
func spell(t types.Type, rename map[string]string) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return cmp.Or(rename[t.String()], t.String())
	case *types.Pointer:
		return "*" + spell(t.Elem(), rename)
	case *types.Slice:
		return "[]" + spell(t.Elem(), rename)
	case *types.Map:
		return "map[" + spell(t.Key(), rename) + "]" + spell(t.Elem(), rename)
	case *types.Signature:
		return fmt.Sprintf("func(%s) (%s) variadic=%t", spell(t.Params(), rename), spell(t.Results(), rename), t.Variadic())
	case *types.Tuple:
		var parts []string
		for v := range t.Variables() {
			parts = append(parts, spell(v.Type(), rename))
		}
		return strings.Join(parts, ", ")
	case *types.Interface:
		var parts []string
		for m := range t.Methods() {
			parts = append(parts, m.Name()+" "+spell(m.Type(), rename))
		}
		return "interface{" + strings.Join(parts, "; ") + "}"
	default:
		return t.String()
	}
}
