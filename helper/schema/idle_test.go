package schema_test

import (
	"context"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
)

func TestNoClientNoCheck(t *testing.T) {
	servers := map[string]func(*schema.Provider) tfprotov5.ProviderServer{
		"wrapped": (*schema.Provider).GRPCProvider,
		"Wrap":    func(p *schema.Provider) tfprotov5.ProviderServer { return schema.Wrap(p.SDK(), schema.Settings{}) },
		"bare":    func(p *schema.Provider) tfprotov5.ProviderServer { return sdk.NewGRPCProviderServer(p.SDK()) },
	}
	for name, tc := range map[string]struct {
		region  cty.Value // NilVal leaves the provider unconfigured
		setMeta bool
		want    []string
	}{
		"configured":       {region: cty.StringVal("eu"), want: []string{"eu", "v"}},
		"unknown":          {region: cty.UnknownVal(cty.String)},
		"deferred":         {region: cty.StringVal("defer")},
		"never configured": {},
		"SetMeta":          {setMeta: true, want: []string{"v"}},
	} {
		for serverName, serve := range servers {
			t.Run(name+"/"+serverName, func(t *testing.T) {
				c := &rig.Recorder{}
				p := rig.Provider(rig.Attributes{"x": rig.String(c)})
				p.Schema = rig.Attributes{"region": rig.String(c)}
				p.ResourcesMap[rig.Type].ResourceBehavior.ProviderDeferred.EnablePlanModification = true
				p.ConfigureProvider = func(_ context.Context, req schema.ConfigureProviderRequest, resp *schema.ConfigureProviderResponse) {
					if resp.Meta = rig.Meta; req.ResourceData.Get("region") == "defer" {
						resp.Deferred = &schema.Deferred{Reason: schema.DeferredReasonProviderConfigUnknown}
					}
				}
				r := rig.Unconfigured(t, p)
				r.Server = serve(p)
				if tc.setMeta {
					p.SetMeta(rig.Meta)
				}
				if tc.region.Type() != cty.NilType {
					resp, err := r.Server.ConfigureProvider(t.Context(), &tfprotov5.ConfigureProviderRequest{
						Config:             rig.Encode(t, cty.ObjectVal(rig.Config{"region": tc.region})),
						ClientCapabilities: &tfprotov5.ConfigureProviderClientCapabilities{DeferralAllowed: true},
					})
					if err != nil || len(resp.Diagnostics) > 0 {
						t.Fatal(err, rig.Summaries(resp.Diagnostics))
					}
				}
				r.Plan(t.Context(), rig.Config{"x": cty.StringVal("v")})
				c.Expect(t, tc.want...)
			})
		}
	}
}
