package server

import (
	"cmp"
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

func (s *Server5) describe() *Description {
	d := &Description{Wanted: func(string, settings.Class) bool { return false }}
	d.askMetadata = func(ctx context.Context) {
		if resp, err := s.inner5.GetMetadata(ctx, &tfprotov5.GetMetadataRequest{}); err == nil {
			d.noteMetadata5(resp)
		}
	}
	d.askSchemas = func() error {
		ctx, _ := s.host.enter(context.Background()) // or an inner host would add to its half of a mux
		resp, err := s.inner5.GetProviderSchema(ctx, &tfprotov5.GetProviderSchemaRequest{})
		if err != nil || resp == nil {
			return err
		}
		d.noteSchemas5(resp)
		return errorOf5(resp.Diagnostics)
	}
	return d
}

// GetMetadata lists the types, and asks for plans of deletes if there are checks.
func (s *Server5) GetMetadata(ctx context.Context, req *tfprotov5.GetMetadataRequest) (*tfprotov5.GetMetadataResponse, error) {
	ctx, joined := s.host.enter(ctx)
	resp, err := s.inner5.GetMetadata(ctx, req)
	if err != nil || resp == nil {
		return resp, err
	}
	if s.provider.noteMetadata5(resp); !joined && s.host.mayCheck() {
		resp.ServerCapabilities = planningDeletes5(resp.ServerCapabilities)
	}
	return resp, nil
}

// GetProviderSchema returns the schemas, and asks for plans of deletes if there are checks.
func (s *Server5) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	ctx, joined := s.host.enter(ctx)
	resp, err := s.inner5.GetProviderSchema(ctx, req)
	if err != nil || resp == nil {
		return resp, err
	}
	if s.provider.noteSchemas5(resp); !joined {
		s.host.annotate5(resp)
	}
	if !joined && s.host.mayCheck() {
		resp.ServerCapabilities = planningDeletes5(resp.ServerCapabilities)
	}
	return resp, nil
}

// planningDeletes5 returns a copy, since a mux shares one value among its responses.
func planningDeletes5(inner *tfprotov5.ServerCapabilities) *tfprotov5.ServerCapabilities {
	capabilities := *cmp.Or(inner, &tfprotov5.ServerCapabilities{})
	capabilities.PlanDestroy = true
	return &capabilities
}

func (d *Description) noteMetadata5(resp *tfprotov5.GetMetadataResponse) {
	if resp == nil || errorOf5(resp.Diagnostics) != nil {
		return
	}
	m := &metadata{types: map[typeKey]bool{}, plansDeletes: resp.ServerCapabilities != nil && resp.ServerCapabilities.PlanDestroy}
	for _, r := range resp.Resources {
		m.types[typeKey{r.TypeName, settings.Resource}] = true
	}
	for _, r := range resp.DataSources {
		m.types[typeKey{r.TypeName, settings.DataSource}] = true
	}
	for _, r := range resp.EphemeralResources {
		m.types[typeKey{r.TypeName, settings.Ephemeral}] = true
	}
	for _, r := range resp.Actions {
		m.types[typeKey{r.TypeName, settings.Action}] = true
	}
	d.metadata.Store(m)
}

func (d *Description) noteSchemas5(resp *tfprotov5.GetProviderSchemaResponse) {
	if resp == nil || errorOf5(resp.Diagnostics) != nil {
		return
	}
	builder := func(schema *tfprotov5.Schema) func(func([]any) any) *value.Shape {
		return func(newSet func([]any) any) *value.Shape {
			return shaper{newSet}.block5(&value.Shape{}, cmp.Or(schema, &tfprotov5.Schema{}).Block)
		}
	}
	m := &metadata{
		types:        make(map[typeKey]bool, len(resp.ResourceSchemas)+len(resp.DataSourceSchemas)),
		plansDeletes: resp.ServerCapabilities != nil && resp.ServerCapabilities.PlanDestroy,
	}
	kept := &schemas{types: map[typeKey]func(func([]any) any) *value.Shape{providerKey: builder(resp.Provider)}}
	for class, all := range schemasByClass5(resp) {
		for name, schema := range all {
			if m.types[typeKey{name, class}] = true; d.Wanted(name, class) {
				kept.types[typeKey{name, class}] = builder(schema)
			}
		}
	}
	d.metadata.Store(m)
	d.schemas.Store(kept)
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

// Verify returns all that is wrong with the checks by path.
func (s *Server5) Verify() error {
	resp, err := s.GetProviderSchema(context.Background(), &tfprotov5.GetProviderSchemaRequest{})
	if err == nil {
		err = errorOf5(resp.Diagnostics)
	}
	if err != nil {
		return fmt.Errorf("reading the provider's schema: %w", err)
	}
	return s.host.verify()
}
