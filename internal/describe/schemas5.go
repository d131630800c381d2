package describe

import (
	"cmp"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

//go:generate go run ../tools/genproto6 schemas5.go annotate5.go

// NoteMetadata5 keeps what a response without errors says.
func (d *Provider) NoteMetadata5(resp *tfprotov5.GetMetadataResponse) {
	m := &metadata{types: map[Key]bool{}, plansDeletes: resp.ServerCapabilities != nil && resp.ServerCapabilities.PlanDestroy}
	for _, r := range resp.Resources {
		m.types[Key{r.TypeName, settings.Resource}] = true
	}
	for _, r := range resp.DataSources {
		m.types[Key{r.TypeName, settings.DataSource}] = true
	}
	for _, r := range resp.EphemeralResources {
		m.types[Key{r.TypeName, settings.Ephemeral}] = true
	}
	for _, r := range resp.Actions {
		m.types[Key{r.TypeName, settings.Action}] = true
	}
	d.metadata.Store(m)
}

// NoteSchemas5 keeps what a response without errors says.
func (d *Provider) NoteSchemas5(resp *tfprotov5.GetProviderSchemaResponse) {
	builder := func(schema *tfprotov5.Schema) func(func([]any) any) *value.Shape {
		return func(newSet func([]any) any) *value.Shape {
			return shaper{newSet}.block5(&value.Shape{}, cmp.Or(schema, &tfprotov5.Schema{}).Block)
		}
	}
	m := &metadata{
		types:        make(map[Key]bool, len(resp.ResourceSchemas)+len(resp.DataSourceSchemas)),
		plansDeletes: resp.ServerCapabilities != nil && resp.ServerCapabilities.PlanDestroy,
	}
	kept := &schemas{types: map[Key]func(func([]any) any) *value.Shape{ProviderKey: builder(resp.Provider)}}
	for class, all := range schemasByClass5(resp) {
		for name, schema := range all {
			if m.types[Key{name, class}] = true; d.Wanted(name, class) {
				kept.types[Key{name, class}] = builder(schema)
			}
		}
	}
	if d.keepReadable.Load() {
		d.readable.Store(readable5(resp))
	}
	d.metadata.Store(m)
	d.schemas.Store(kept)
}

func readable5(resp *tfprotov5.GetProviderSchemaResponse) *map[Key]func() *Schema {
	readable, byClass := map[Key]func() *Schema{}, schemasByClass5(resp)
	for _, class := range []settings.Class{settings.Resource, settings.DataSource} {
		for name, schema := range byClass[class] {
			block := cmp.Or(schema, &tfprotov5.Schema{}).Block
			readable[Key{name, class}] = sync.OnceValue(func() *Schema {
				return &Schema{block.ValueType(), shaper{}.block5(&value.Shape{}, block)}
			})
		}
	}
	return &readable
}

// Identities5 returns the schemas in a response, by resource type.
func Identities5(resp *tfprotov5.GetResourceIdentitySchemasResponse) map[string]*Schema {
	identities := map[string]*Schema{}
	for name, identity := range resp.IdentitySchemas {
		block := &tfprotov5.SchemaBlock{}
		for _, a := range cmp.Or(identity, &tfprotov5.ResourceIdentitySchema{}).IdentityAttributes {
			block.Attributes = append(block.Attributes, &tfprotov5.SchemaAttribute{Name: a.Name, Type: a.Type, Required: a.RequiredForImport})
		}
		identities[name] = &Schema{block.ValueType(), shaper{}.block5(&value.Shape{}, block)}
	}
	return identities
}

// schemasByClass5 returns the schemas of all but the provider block.
func schemasByClass5(resp *tfprotov5.GetProviderSchemaResponse) map[settings.Class]map[string]*tfprotov5.Schema {
	actions := make(map[string]*tfprotov5.Schema, len(resp.ActionSchemas))
	for name, action := range resp.ActionSchemas {
		actions[name] = cmp.Or(action, &tfprotov5.ActionSchema{}).Schema
	}
	return map[settings.Class]map[string]*tfprotov5.Schema{
		settings.Resource: resp.ResourceSchemas, settings.DataSource: resp.DataSourceSchemas,
		settings.Ephemeral: resp.EphemeralResourceSchemas, settings.Action: actions,
	}
}

func (b shaper) block5(s *value.Shape, block *tfprotov5.SchemaBlock) *value.Shape {
	block = cmp.Or(block, &tfprotov5.SchemaBlock{})
	for _, nested := range block.BlockTypes {
		field := s.Child(nested.TypeName)
		field.Block, field.Optional = true, true
		b.block5(b.nest(field, nested.Nesting.String()), nested.Block)
		s.Fields = append(s.Fields, field)
	}
	return b.attributes5(s, block.Attributes)
}

func (b shaper) attributes5(s *value.Shape, attributes []*tfprotov5.SchemaAttribute) *value.Shape {
	for _, a := range attributes {
		field := s.Child(a.Name)
		field.Optional, field.Required, field.Computed, field.WriteOnly = a.Optional, a.Required, a.Computed, a.WriteOnly
		field.Secret = field.Secret || a.Sensitive || a.WriteOnly
		b.attribute5(field, a)
		s.Fields = append(s.Fields, field)
	}
	return object(s)
}
