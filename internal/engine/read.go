package engine

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/funcs"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/run"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// BeforeRead makes the data source r run the checks before it reads. The SDK
// allows no CustomizeDiff there.
func (c *Checks) BeforeRead(r *sdk.Resource) {
	//nolint:staticcheck // the deprecated Read has no context to carry the call
	if legacy := r.Read; legacy != nil && r.ReadContext == nil && r.ReadWithoutTimeout == nil {
		r.Read, r.ReadWithoutTimeout = nil, func(_ context.Context, d *sdk.ResourceData, meta any) diag.Diagnostics {
			return diag.FromErr(legacy(d, meta))
		}
	}
	for _, read := range []*sdk.ReadContextFunc{&r.ReadContext, &r.ReadWithoutTimeout} {
		if *read != nil {
			*read = (&reader{c, *read}).read
		}
	}
}

type reader struct {
	checks *Checks
	author sdk.ReadContextFunc
}

var readName string

func init() { readName = funcs.Name((&reader{}).read) }

func (r *reader) read(ctx context.Context, d *sdk.ResourceData, meta any) diag.Diagnostics {
	if funcs.Answer(ctx, r.checks) {
		return nil
	}
	_, diags := r.checks.data(ctx, d, meta)
	if diags.HasError() {
		return diags
	}
	return append(diags, r.author(ctx, d, meta)...)
}

// data checks a data source or a provider block.
func (c *Checks) data(ctx context.Context, d *sdk.ResourceData, meta any) (*Call, diag.Diagnostics) {
	p := c.Program()
	if p == nil {
		return nil, nil
	}
	call, err := callOf(ctx, c.home, c.typeName, meta)
	if err != nil {
		return nil, diag.Diagnostics{report.BadSettings(err)}
	}
	if !call.Active(ctx) {
		return nil, nil
	}
	return call, Job{Call: call, Program: p, Subject: run.Subject{Meta: meta}}.Check(ctx, func() *value.Value {
		if call.Config != nil && d.GetRawConfig().IsNull() {
			return reify.Config(p.Shape, p.Reads, call.Config())
		}
		return reify.Data(p.Shape, p.Reads, d)
	})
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
		if call, diags := c.data(ctx, req.ResourceData, resp.Meta); call != nil && call.served {
			call.collect(diags)
		} else {
			resp.Diagnostics = append(resp.Diagnostics, diags...)
		}
	}
}
