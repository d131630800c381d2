package schema

import (
	"context"
	"reflect"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
)

// InternalMap is [sdk.InternalMap] for this package's Schema. Its methods do
// what the SDK's do, and neither run nor validate checks.
type InternalMap map[string]*Schema

func (m InternalMap) lower() sdk.InternalMap { return lowerMap(m) }

// Data returns the ResourceData for a state and a diff, either of which may be nil.
func (m InternalMap) Data(s *terraform.InstanceState, d *terraform.InstanceDiff) (*ResourceData, error) {
	return m.lower().Data(s, d)
}

// Diff compares a state with a configuration. To run checks, pass the result of
// customdiff.Generate as customizeDiff.
func (m InternalMap) Diff(ctx context.Context, s *terraform.InstanceState, c *terraform.ResourceConfig, customizeDiff CustomizeDiffFunc, meta any, handleRequiresNew bool) (*terraform.InstanceDiff, error) {
	return m.lower().Diff(ctx, s, c, customizeDiff, meta, handleRequiresNew)
}

// Validate reports what is wrong with a configuration.
func (m InternalMap) Validate(c *terraform.ResourceConfig) diag.Diagnostics {
	return m.lower().Validate(c)
}

// InternalValidate reports a mistake in the schemas themselves.
func (m InternalMap) InternalValidate(topSchemaMap InternalMap) error {
	return m.lower().InternalValidate(topSchemaMap.lower())
}

// AttributeByPath returns the schema of the attribute at path, or nil.
func (m InternalMap) AttributeByPath(path cty.Path) *Schema {
	if s, isBlock := m.at(path); !isBlock {
		return s
	}
	return nil
}

// BlockByPath returns the schema of the block at path, or nil.
func (m InternalMap) BlockByPath(path cty.Path) *Schema {
	if s, isBlock := m.at(path); isBlock {
		return s
	}
	return nil
}

// at returns the schema whose name ends the path, or nil. The SDK has no such look-up before v2.41.
// Like that one, it does not follow SchemaFunc. Inside a block in the SDK's type, the result is a copy.
func (m InternalMap) at(path cty.Path) (s *Schema, isBlock bool) {
	for _, step := range path {
		name, isName := step.(cty.GetAttrStep)
		if !isName {
			s = nil
			continue
		}
		s = m[name.Name]
		if s == nil {
			return nil, false
		}
		switch elem := s.Elem.(type) {
		case *Resource:
			m, isBlock = elem.Schema, true
		case *sdk.Resource:
			m, isBlock = liftMap(elem.Schema), true
		default:
			m, isBlock = nil, false
		}
	}
	return s, isBlock
}

// DeepCopy returns a copy that shares only functions and validators with m.
func (m *InternalMap) DeepCopy() InternalMap {
	copied := *m
	unshare(reflect.ValueOf(&copied).Elem())
	return copied
}

// unshare replaces what v refers to with copies. A validator is left as it is:
// it may hold a client or a lock.
func unshare(v reflect.Value) {
	if !v.CanSet() || v.IsZero() || v.Type() == reflect.TypeFor[NetworkValidator]() {
		return
	}
	copyOf := func(v reflect.Value) reflect.Value {
		c := reflect.New(v.Type()).Elem()
		c.Set(v)
		unshare(c)
		return c
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(copyOf(v.Elem()).Addr())
	case reflect.Interface:
		v.Set(copyOf(v.Elem()))
	case reflect.Struct:
		for i := range v.NumField() {
			unshare(v.Field(i))
		}
	case reflect.Slice:
		c := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		for i := range v.Len() {
			c.Index(i).Set(copyOf(v.Index(i)))
		}
		v.Set(c)
	case reflect.Map:
		c := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, elem := range v.Seq2() {
			c.SetMapIndex(key, copyOf(elem))
		}
		v.Set(c)
	}
}
