package sdkv2

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"

	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/describe"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/host"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/proto5"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// Settings are those that the provider's author has chosen.
type Settings struct {
	Values settings.Settings
	// Bind, if not nil, adjusts them from the provider block.
	Bind func(d *sdk.ResourceData, s *settings.Settings) error
}

// Protocol is all that the SDK's server offers, optional interfaces included.
type Protocol interface {
	tfprotov5.ProviderServer
	extras
}

type extras interface {
	tfprotov5.ListResourceServer
	tfprotov5.ActionServer
	StopContext(context.Context) context.Context
}

// front is the host.Front of a provider in the SDK's types.
type front struct {
	settings func() Settings
	schema   func() map[string]*sdk.Schema
	meta     func() any
	mayCheck func() bool
	trees    iter.Seq2[string, *check.Check]
	resource func(name string, dataSource bool) *sdk.Resource
	// hides means that the author's CustomizeDiff functions may run checks that cannot be seen from
	// outside.
	hides bool
}

func (f *front) serve(inner Protocol) Protocol {
	return struct {
		tfprotov5.ProviderServer
		extras
	}{proto5.New(inner, func(*describe.Provider) host.Front { return f }), inner}
}

// Wrap serves a provider that its author built from the SDK's types.
func Wrap(p *sdk.Provider, s Settings) Protocol {
	f := &front{
		settings: func() Settings { return s },
		schema:   func() map[string]*sdk.Schema { return p.Schema },
		meta:     p.Meta,
		mayCheck: func() bool {
			return slices.ContainsFunc(slices.Collect(maps.Values(p.ResourcesMap)), func(r *sdk.Resource) bool { return checksOf(r) != nil })
		},
		resource: func(name string, dataSource bool) *sdk.Resource {
			if dataSource {
				return p.DataSourcesMap[name]
			}
			return p.ResourcesMap[name]
		},
		trees: func(yield func(string, *check.Check) bool) {
			for _, name := range slices.Sorted(maps.Keys(p.ResourcesMap)) {
				r := p.ResourcesMap[name]
				program := programOf(r)
				if program != nil && !yield(describe.Place(name, settings.Resource), program.Root) {
					return
				}
				mayHideChecks := program == nil && r != nil && r.CustomizeDiff != nil
				if mayHideChecks && !yield("", nil) {
					return
				}
			}
			for name, r := range p.DataSourcesMap {
				if program := programOf(r); program != nil && !yield(describe.Place(name, settings.DataSource), program.Root) {
					return
				}
			}
		},
		hides: true,
	}
	return f.serve(sdk.NewGRPCProviderServer(p))
}

func (f *front) Settings() settings.Settings { return f.settings().Values }
func (f *front) Binds() bool                 { return f.settings().Bind != nil }
func (f *front) Block() *value.Shape         { return ShapeOf(f.schema()) }
func (f *front) MayCheck() bool              { return f.mayCheck() }

func (f *front) Meta(context.Context) (any, []outcome.Finding) { return f.meta(), nil }
func (f *front) Mistakes() []error                             { return nil } // InternalValidate has them
func (f *front) ByPath() bool                                  { return false }
func (f *front) Trees() iter.Seq2[string, *check.Check]        { return f.trees }
func (f *front) UnknownTypes(context.Context) map[string]error { return nil }

func (f *front) Type(name string, class settings.Class) (host.Type, bool) {
	dataSource := class == settings.DataSource
	if class != settings.Resource && !dataSource {
		return host.Type{}, false
	}
	r := f.resource(name, dataSource)
	if r == nil {
		return host.Type{}, false
	}
	t := host.Type{Program: programOf(r), Plain: func() *check.Program { return plainProgram(r.SchemaMap()) }}
	t.Data = func(req host.DataRequest) (any, error) { return resourceData(r, req) }
	t.Defaults = func() map[string]any { return defaultsOf(r.SchemaMap()) }
	t.Hidden = f.hides && t.Program == nil && (dataSource || r.CustomizeDiff != nil)
	return t, true
}

func (f *front) Bind(ctx context.Context, encoded *wire.Encoded, s *settings.Settings) error {
	m := sdk.InternalMap(f.schema())
	block := m.CoreConfigSchema()
	// The SDK reports what goes wrong here when it does the same.
	config, err := msgpack.Unmarshal(encoded.MsgPack, block.ImpliedType())
	if err != nil {
		return nil
	}
	diff, err := m.Diff(ctx, nil, terraform.NewResourceConfigShimmed(config, block), nil, nil, true)
	if err != nil {
		return nil
	}
	diff = cmp.Or(diff, terraform.NewInstanceDiff())
	diff.RawConfig = config
	data, _ := m.Data(nil, diff)
	return f.settings().Bind(data, s)
}
