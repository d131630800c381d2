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
	lowered := m.lower()
	return m.origin(lowered, lowered.AttributeByPath(path))
}

// BlockByPath returns the schema of the block at path, or nil.
func (m InternalMap) BlockByPath(path cty.Path) *Schema {
	lowered := m.lower()
	return m.origin(lowered, lowered.BlockByPath(path))
}

// origin returns the schema in m that was converted to found. If m holds found itself, as an SDK
// schema, origin returns a copy in our type.
func (m InternalMap) origin(lowered sdk.InternalMap, found *sdk.Schema) *Schema {
	origin := liftSchema(found)
	m.eachPair(lowered, func(ours *Schema, theirs *sdk.Schema) {
		if theirs == found {
			origin = ours
		}
	})
	return origin
}

// eachPair visits each schema of m and of its blocks beside its lowered form.
// Like the SDK's functions that it serves, it does not follow SchemaFunc.
func (m InternalMap) eachPair(lowered sdk.InternalMap, visit func(*Schema, *sdk.Schema)) {
	for name, s := range m {
		if s == nil {
			continue
		}
		visit(s, lowered[name])
		if block, ok := s.Elem.(*Resource); ok && block != nil {
			InternalMap(block.Schema).eachPair(lowered[name].Elem.(*sdk.Resource).Schema, visit)
		}
	}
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
