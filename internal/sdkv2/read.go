package sdkv2

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// BeforeRead makes the data source r run the checks before it reads. The SDK
// allows no CustomizeDiff there.
func (c *Checks) BeforeRead(r *sdk.Resource) {
	if legacy := r.Read; legacy != nil && r.ReadContext == nil && r.ReadWithoutTimeout == nil {
		// Read has no context to carry the call.
		r.Read, r.ReadWithoutTimeout = nil, func(_ context.Context, d *sdk.ResourceData, meta any) diag.Diagnostics {
			return diag.FromErr(legacy(d, meta))
		}
	}
	for _, read := range []*sdk.ReadContextFunc{&r.ReadContext, &r.ReadWithoutTimeout} {
		if author := *read; author != nil {
			*read = func(ctx context.Context, d *sdk.ResourceData, meta any) diag.Diagnostics {
				current, diags := c.checkData(ctx, d, meta)
				if current != nil {
					diags = toSDK(current.Diagnostics(ctx)...)
				}
				if diags.HasError() {
					return diags
				}
				return append(diags, author(ctx, d, meta)...)
			}
		}
	}
	c.attachTo(r)
}

// AfterConfigure makes p run the checks of its block once it is configured. The
// SDK calls ConfigureProvider last, after the other configure functions.
func (c *Checks) AfterConfigure(p *sdk.Provider) {
	author := p.ConfigureProvider
	p.ConfigureProvider = func(ctx context.Context, req sdk.ConfigureProviderRequest, resp *sdk.ConfigureProviderResponse) {
		if author != nil {
			author(ctx, req, resp)
		} else {
			resp.Meta = p.Meta()
		}
		if resp.Diagnostics.HasError() || resp.Deferred != nil {
			return
		}
		current, diags := c.checkData(ctx, req.ResourceData, resp.Meta)
		if current != nil && !current.Served() {
			diags = toSDK(current.Diagnostics(ctx)...)
		}
		resp.Diagnostics = append(resp.Diagnostics, diags...)
	}
}

// checkData checks a data source or a provider block. It returns the call that has the
// findings, or else what is wrong with the settings.
func (c *Checks) checkData(ctx context.Context, d *sdk.ResourceData, meta any) (*call.Call, diag.Diagnostics) {
	p := c.program()
	if p == nil {
		return nil, nil
	}
	current, err := c.activeCall(ctx, c.typeName != settings.ProviderType, meta)
	if err != nil {
		return nil, toSDK(report.BadSettings(err, nil))
	}
	if current != nil {
		current.Check(ctx, eval.Subject{Meta: meta}, p.Root, func() *value.Value { return reifyData(p, current, d) })
	}
	return current, nil
}

func reifyData(p *check.Program, current *call.Call, d *sdk.ResourceData) *value.Value {
	config := current.Configured(p.Reads) // the SDK passes on none that sets only empty strings
	if raw := d.GetRawConfig(); isObject(raw) {
		config, _ = native(raw).(map[string]any)
	}
	if config != nil {
		return reify.FromConfig.Object(p.Shape, p.Reads, config)
	}
	root := reify.NewRoot(p.Shape)
	for _, name := range p.Reads {
		if p.Shape.Field(name).Derived != nil {
			continue
		}
		raw, set := d.GetOkExists(name) // nothing else tells false from unset here
		if !set || !p.Shape.Field(name).Type.Scalar() && reify.IsZero(raw) {
			raw = nil
		}
		reify.FromGet.SetField(root, name, raw)
	}
	reify.DeriveAll(root, p.Reads, nil)
	return root
}
