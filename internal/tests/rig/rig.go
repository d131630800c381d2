// Package rig supports tests that send many requests to one configured
// provider, which plantest's one-plan cases cannot.
package rig

import (
	"context"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// Type is the name of the resource in a Provider.
const Type = "test_thing"

// Meta is the meta of a Provider.
const Meta = "client"

// Attributes is a resource's schema.
type Attributes = map[string]*schema.Schema

// Resource returns a resource that stores whatever it is given.
func Resource(m Attributes, rules ...schema.Rule) *schema.Resource {
	return &schema.Resource{
		Schema: m, Rules: rules,
		CreateContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			d.SetId("id")
			return nil
		},
		ReadContext: schema.NoopContext, UpdateContext: schema.NoopContext, DeleteContext: schema.NoopContext,
	}
}

// Provider returns a provider whose one resource has the attributes m, and an
// unchecked "note".
func Provider(m Attributes, rules ...schema.Rule) *schema.Provider {
	m["note"] = &schema.Schema{Type: schema.TypeString, Optional: true}
	return &schema.Provider{
		ResourcesMap:         map[string]*schema.Resource{Type: Resource(m, rules...)},
		ConfigureContextFunc: func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) { return Meta, nil },
	}
}

// String returns an optional string with the validators.
func String(validators ...schema.NetworkValidator) *schema.Schema {
	return &schema.Schema{Type: schema.TypeString, Optional: true, NetworkValidators: validators}
}

// Strings returns an optional list, set or map whose elements have the validators.
func Strings(of schema.ValueType, validators ...schema.NetworkValidator) *schema.Schema {
	return &schema.Schema{Type: of, Optional: true, Elem: &schema.Schema{Type: schema.TypeString, NetworkValidators: validators}}
}

// Blocks returns an optional list or set of blocks.
func Blocks(of schema.ValueType, m Attributes, rules ...schema.Rule) *schema.Schema {
	return &schema.Schema{Type: of, Optional: true, Elem: &schema.Resource{Schema: m, Rules: rules}}
}

// Rig is a configured server. It is safe for concurrent use.
type Rig struct {
	Server tfprotov5.ProviderServer
	t      testing.TB
	block  *schema.ConfigBlock
}

// New serves and configures p, which must have a resource named Type.
func New(t testing.TB, p *schema.Provider) *Rig {
	t.Helper()
	r := Unconfigured(t, p)
	block := schema.InternalMap(p.Schema).CoreConfigSchema()
	resp, err := r.Server.ConfigureProvider(t.Context(), &tfprotov5.ConfigureProviderRequest{Config: Encode(t, block.EmptyValue())})
	if err != nil || len(resp.Diagnostics) > 0 {
		t.Fatalf("configuring: %v, %v", err, Summaries(resp.Diagnostics))
	}
	return r
}

// Unconfigured is New without the configuration.
func Unconfigured(t testing.TB, p *schema.Provider) *Rig {
	r := &Rig{Server: p.GRPCProvider(), t: t, block: p.ResourcesMap[Type].CoreConfigSchema()}
	t.Cleanup(func() { // ends a goroutine that the SDK starts on configuring
		if _, err := r.Server.StopProvider(context.Background(), &tfprotov5.StopProviderRequest{}); err != nil {
			t.Error(err)
		}
	})
	return r
}

// Encode returns v as the protocol carries it.
func Encode(t testing.TB, v cty.Value) *tfprotov5.DynamicValue {
	encoded, err := msgpack.Marshal(v, v.Type())
	if err != nil {
		t.Errorf("encoding %#v: %v", v, err)
	}
	return &tfprotov5.DynamicValue{MsgPack: encoded}
}

// Config is the attributes that a configuration sets.
type Config = map[string]cty.Value

// List returns a list of strings.
func List(texts ...string) cty.Value {
	elems := make([]cty.Value, len(texts))
	for i, text := range texts {
		elems[i] = cty.StringVal(text)
	}
	return cty.ListVal(elems)
}

// Request returns the request that plans to create a resource.
func (r *Rig) Request(config Config) *tfprotov5.PlanResourceChangeRequest {
	v, err := r.block.CoerceValue(cty.ObjectVal(config))
	if err != nil {
		r.t.Errorf("the configuration does not fit the schema: %v", err)
	}
	encoded := Encode(r.t, v)
	return &tfprotov5.PlanResourceChangeRequest{
		TypeName: Type, Config: encoded, ProposedNewState: encoded, PriorState: Encode(r.t, cty.NullVal(v.Type())),
	}
}

// Plan plans to create a resource.
func (r *Rig) Plan(ctx context.Context, config Config) []*tfprotov5.Diagnostic {
	resp, err := r.Server.PlanResourceChange(ctx, r.Request(config))
	if err != nil {
		r.t.Errorf("planning: %v", err)
		return nil
	}
	return resp.Diagnostics
}

// Create applies the creation of a resource.
func (r *Rig) Create(config Config) {
	plan := r.Request(config)
	r.apply(plan.Config, plan.PriorState, plan.ProposedNewState)
}

// Delete applies the removal of a resource.
func (r *Rig) Delete(state Config) {
	plan := r.Request(state)
	r.apply(plan.PriorState, plan.Config, plan.PriorState)
}

func (r *Rig) apply(config, prior, planned *tfprotov5.DynamicValue) {
	resp, err := r.Server.ApplyResourceChange(r.t.Context(), &tfprotov5.ApplyResourceChangeRequest{
		TypeName: Type, Config: config, PriorState: prior, PlannedState: planned,
	})
	if err != nil || len(resp.Diagnostics) > 0 {
		r.t.Errorf("applying: %v, %v", err, Summaries(resp.Diagnostics))
	}
}

// Summaries returns each diagnostic as "ERROR: summary" or "WARNING: summary".
func Summaries(diags []*tfprotov5.Diagnostic) []string {
	var summaries []string
	for _, d := range diags {
		summaries = append(summaries, d.Severity.String()+": "+d.Summary)
	}
	return summaries
}
