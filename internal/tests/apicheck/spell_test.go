package apicheck

import (
	"fmt"
	"go/types"
	"strings"
)

func (d *description) spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return d.name(t.Obj()) + bracket(join(t.TypeArgs().Types(), ", ", d.spell))
	case *types.Pointer:
		return "*" + d.spell(t.Elem())
	case *types.Slice:
		return "[]" + d.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), d.spell(t.Elem()))
	case *types.Map:
		return "map[" + d.spell(t.Key()) + "]" + d.spell(t.Elem())
	case *types.Chan:
		return [...]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[t.Dir()] + d.spell(t.Elem())
	case *types.Signature:
		return "func" + d.signature(t)
	case *types.Struct:
		return "struct{" + join(t.Fields(), "; ", func(f *types.Var) string { return f.Name() + " " + d.spell(f.Type()) }) + "}"
	case *types.Union:
		return join(t.Terms(), " | ", d.term)
	case *types.Interface:
		return d.contract(t)
	default:
		return t.String()
	}
}

func (d *description) name(obj *types.TypeName) string {
	if obj.Pkg() == nil {
		return obj.Name()
	}
	path := obj.Pkg().Path()
	if strings.HasPrefix(path, module) && (isInternal(path) || !obj.Exported()) {
		d.leaky = true
	}
	if obj.Pkg() == d.pkg {
		return obj.Name()
	}
	return shorten(path) + "." + obj.Name()
}

func (d *description) signature(s *types.Signature) string {
	params := join(s.Params().Variables(), ", ", func(v *types.Var) string {
		if s.Variadic() && v == s.Params().At(s.Params().Len()-1) {
			return "..." + strings.TrimPrefix(d.spell(v.Type()), "[]")
		}
		return d.spell(v.Type())
	})
	results := join(s.Results().Variables(), ", ", func(v *types.Var) string { return d.spell(v.Type()) })
	if s.Results().Len() > 1 {
		results = "(" + results + ")"
	}
	return strings.TrimSpace(d.parameters(s.TypeParams()) + "(" + params + ") " + results)
}

func (d *description) parameters(list *types.TypeParamList) string {
	return bracket(join(list.TypeParams(), ", ", func(p *types.TypeParam) string {
		return p.Obj().Name() + " " + d.spell(p.Constraint())
	}))
}

func (d *description) contract(t *types.Interface) string {
	embedded := join(t.EmbeddedTypes(), "; ", d.spell)
	methods := join(t.Methods(), "; ", func(m *types.Func) string { return m.Name() + d.signature(m.Signature()) })
	switch {
	case t.Empty():
		return "any"
	case t.IsImplicit():
		return embedded
	case t.IsMethodSet():
		return "interface{" + methods + "}"
	default:
		return "interface{" + strings.TrimSuffix(embedded+"; "+methods, "; ") + "}"
	}
}

func (d *description) term(t *types.Term) string {
	if t.Tilde() {
		return "~" + d.spell(t.Type())
	}
	return d.spell(t.Type())
}

func bracket(list string) string {
	if list == "" {
		return ""
	}
	return "[" + list + "]"
}
