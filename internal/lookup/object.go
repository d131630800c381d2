package lookup

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/describe"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// Type describes a resource or a data source.
type Type struct {
	Schema *describe.Schema
	// Identity is nil unless the type is a resource that has one.
	Identity *describe.Schema
	// Defaults are those of a resource's top-level attributes, which every real state would have.
	Defaults map[string]any
}

// Object is a made-up state, identity or configuration.
type Object struct {
	schema *describe.Schema
	value  tftypes.Value
}

func newObject(schema *describe.Schema, arguments map[string]any) (*Object, error) {
	v, err := convert(schema.Type, schema.Shape, arguments)
	if err != nil {
		return nil, err
	}
	return &Object{schema, v}, nil
}

// Config returns the configuration of a data source.
func (t Type) Config(arguments map[string]any) (*Object, error) {
	arguments, err := plain(arguments)
	if err != nil {
		return nil, err
	}
	for _, field := range t.Schema.Shape.Fields {
		if _, given := arguments[field.Name]; given && !field.Optional && !field.Required {
			return nil, fmt.Errorf("%s is only computed", field.Name)
		}
	}
	return newObject(t.Schema, arguments)
}

// Lacking returns the required attributes of a data source that have no entry in the arguments.
func (t Type) Lacking(arguments map[string]any) (names []string) {
	for _, field := range t.Schema.Shape.Fields {
		if _, given := arguments[field.Name]; !given && field.Required {
			names = append(names, field.Name)
		}
	}
	return names
}

// State returns the state of the object with this key, and its identity if the type has one.
//
// An argument goes to the attribute of its name in both. If the identity has one required attribute and
// no argument names it, it gets the id, or else the key.
func (t Type) State(arguments map[string]any, key string) (state, identity *Object, err error) {
	arguments = maps.Clone(arguments)
	for name, fallback := range t.Defaults {
		if isEmpty(arguments[name]) {
			arguments[name] = fallback
		}
	}
	arguments, err = plain(arguments)
	if err != nil {
		return nil, nil, err
	}
	if t.Identity != nil {
		identity, err = newObject(t.Identity, identityArguments(t.Identity.Shape, arguments, key))
		if err != nil {
			return nil, nil, fmt.Errorf("in the identity, %w", err)
		}
		maps.DeleteFunc(arguments, func(name string, _ any) bool {
			return t.Schema.Shape.Field(name) == nil && t.Identity.Shape.Field(name) != nil
		})
	}
	state, err = newObject(t.Schema, arguments)
	return state, identity, err
}

func identityArguments(identity *value.Shape, arguments map[string]any, key string) map[string]any {
	own := maps.Clone(arguments)
	maps.DeleteFunc(own, func(name string, _ any) bool { return identity.Field(name) == nil })

	required := slices.DeleteFunc(slices.Clone(identity.Fields), func(f *value.Shape) bool { return !f.Required })
	if len(required) != 1 || required[0].Type != value.String {
		return own
	}
	name := required[0].Name
	if _, given := own[name]; given {
		return own
	}
	own[name] = arguments["id"]
	if isEmpty(own[name]) {
		own[name] = key
	}
	return own
}

// LacksID reports whether the type has an id that is a string, and the arguments leave it null.
func (t Type) LacksID(arguments map[string]any) bool {
	id := t.Schema.Shape.Field("id")
	return id != nil && id.Type == value.String && isEmpty(arguments["id"])
}

// Encoded returns the object as the protocol carries it, or nil for nil.
func (o *Object) Encoded() *wire.Encoded {
	if o == nil {
		return nil
	}
	encoded, _ := tfprotov6.NewDynamicValue(o.schema.Type, o.value) // the value was built from this type
	return (*wire.Encoded)(&encoded)
}

// Fill replaces a null at the path by the zero value of its type, and reports whether there was one.
// o may be nil.
func (o *Object) Fill(path *tftypes.AttributePath) (filled bool) {
	if o == nil {
		return false
	}
	shape := o.schema.Shape
	for _, step := range path.Steps() {
		name, _ := step.(tftypes.AttributeName)
		shape = shape.Part(string(name))
	}
	if shape == nil {
		return false
	}
	next, err := tftypes.Transform(o.value, func(at *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		if v.IsNull() && at.Equal(path) {
			v = zero(v.Type(), shape)
			filled = !v.IsNull()
		}
		return v, nil
	})
	if err != nil {
		return false
	}
	o.value = next
	return filled
}
