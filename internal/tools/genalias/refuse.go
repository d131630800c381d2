package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/types"
	"strings"
)

// mirrors holds the names that we declare by hand, by upstream package path.
type mirrors map[string]map[string]bool

// refuse says why obj cannot be forwarded, or returns nil.
func (m mirrors) refuse(obj types.Object) error {
	switch obj := obj.(type) {
	case *types.Var:
		return errors.New("is a variable, and assigning to a copy would change nothing")
	case *types.Func:
		if obj.Signature().TypeParams().Len() > 0 {
			return errors.New("is generic")
		}
	case *types.TypeName:
		named, ok := types.Unalias(obj.Type()).(*types.Named)
		if !ok {
			break
		}
		if named.TypeParams().Len() > 0 {
			return errors.New("is generic")
		}
		for method := range named.Methods() {
			if err := m.member(method); err != nil {
				return err
			}
		}
		return m.mention(named.Underlying())
	}
	return m.mention(obj.Type())
}

// mention reports a type within t that users of our package could not supply or
// would not expect. It stops at named types, which are judged by themselves.
func (m mirrors) mention(t types.Type) error {
	var errs []error
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		switch obj := t.Obj(); {
		case obj.Pkg() == nil:
		case m[obj.Pkg().Path()][obj.Name()] && obj.Exported():
			return fmt.Errorf("mentions the mirrored type %s.%s", obj.Pkg().Name(), obj.Name())
		case !obj.Exported() || strings.Contains(obj.Pkg().Path()+"/", "/internal/"):
			return fmt.Errorf("mentions the internal type %s.%s", obj.Pkg().Name(), obj.Name())
		}
		for arg := range t.TypeArgs().Types() {
			errs = append(errs, m.mention(arg))
		}
	case *types.Map:
		errs = append(errs, m.mention(t.Key()), m.mention(t.Elem()))
	case interface{ Elem() types.Type }: // pointer, slice, array or channel
		return m.mention(t.Elem())
	case *types.Signature:
		errs = append(errs, m.mention(t.Params()), m.mention(t.Results()))
	case *types.Tuple:
		for v := range t.Variables() {
			errs = append(errs, m.mention(v.Type()))
		}
	case *types.Struct:
		for field := range t.Fields() {
			errs = append(errs, m.member(field))
		}
	case *types.Interface:
		for method := range t.Methods() {
			errs = append(errs, m.member(method))
		}
	}
	return cmp.Or(errs...)
}

// member judges a field or a method; users cannot reach the unexported ones.
func (m mirrors) member(obj types.Object) error {
	if !obj.Exported() {
		return nil
	}
	if err := m.mention(obj.Type()); err != nil {
		return fmt.Errorf("%w in %s", err, obj.Name())
	}
	return nil
}
