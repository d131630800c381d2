package preflight_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"

	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func has[I any](server any) bool {
	_, ok := server.(I)
	return ok
}

func TestOptionalInterfacesAreThoseOfTheInnerServer(t *testing.T) {
	type (
		core5 = tfprotov5.ProviderServer
		core6 = tfprotov6.ProviderServer
		lists = tfprotov6.ListResourceServer
		acts  = tfprotov6.ActionServer
		store = tfprotov6.StateStoreServer
	)
	for _, inner := range []core6{
		struct{ core6 }{},
		struct {
			core6
			lists
		}{}, struct {
			core6
			acts
		}{}, struct {
			core6
			store
		}{},
		struct {
			core6
			lists
			acts
		}{}, struct {
			core6
			lists
			store
		}{}, struct {
			core6
			acts
			store
		}{},
		shapesServer(nil),
	} {
		for _, has := range []func(any) bool{has[lists], has[acts], has[store]} {
			if has(inner) != has(preflight.Wrap6(inner, preflight.Config{})) {
				t.Errorf("the wrapper of %T has other methods", inner)
			}
		}
	}
	for _, inner := range []core5{
		struct{ core5 }{},
		struct {
			core5
			tfprotov5.ListResourceServer
		}{}, struct {
			core5
			tfprotov5.ActionServer
		}{},
		row{}.provider(nil).Unwrapped5(),
	} {
		for _, has := range []func(any) bool{has[tfprotov5.ListResourceServer], has[tfprotov5.ActionServer]} {
			if has(inner) != has(preflight.Wrap5(inner, preflight.Config{})) {
				t.Errorf("the wrapper of %T has other methods", inner)
			}
		}
	}
}

func TestWithNothingToCheckResponsesAreTheInnerServers(t *testing.T) {
	inner := func() tfprotov5.ProviderServer {
		return sdk.NewGRPCProviderServer(rig.Provider(rig.Attributes{"name": rig.String()}).SDK())
	}
	request := rig.Unconfigured(t, rig.Provider(rig.Attributes{"name": rig.String()})).Request(rig.Config{"name": cty.StringVal("a")})
	removal := *request
	removal.PriorState, removal.Config, removal.ProposedNewState = request.Config, request.PriorState, request.PriorState
	responses := func(s tfprotov5.ProviderServer) (all []any) {
		add := func(resp any, err error) { all = append(all, resp, err) }
		add(s.GetMetadata(t.Context(), &tfprotov5.GetMetadataRequest{}))
		add(s.GetProviderSchema(t.Context(), &tfprotov5.GetProviderSchemaRequest{}))
		add(s.ConfigureProvider(t.Context(), &tfprotov5.ConfigureProviderRequest{Config: rig.Encode(t, cty.EmptyObjectVal)}))
		add(s.PlanResourceChange(t.Context(), request))
		add(s.PlanResourceChange(t.Context(), &removal))
		add(s.StopProvider(t.Context(), &tfprotov5.StopProviderRequest{}))
		return all
	}
	if diff := cmp.Diff(responses(inner()), responses(preflight.Wrap5(inner(), preflight.Config{}))); diff != "" {
		t.Error(diff)
	}
}

func TestWrapperOffersToPlanDeletesAndKeepsOtherCapabilities(t *testing.T) {
	capabilities := func(s tfprotov5.ProviderServer) tfprotov5.ServerCapabilities {
		resp, err := s.GetProviderSchema(t.Context(), &tfprotov5.GetProviderSchemaRequest{})
		if err != nil {
			t.Fatal(err)
		}
		return *resp.ServerCapabilities
	}
	want := capabilities(sdk.NewGRPCProviderServer(&sdk.Provider{}))
	want.PlanDestroy = true
	if got := capabilities(row{}.provider(nil).Server(fronts.SDK).V5); got != want {
		t.Errorf("capabilities = %+v, want %+v", got, want)
	}
}

// joined is a wrapper with a check of the label, around a provider with one of the image.
func joined(inner, outer schema.Settings, label schema.NetworkValidator, meta func() any) (plantest.Case, *fakeAPI) {
	api, p := &fakeAPI{}, rig.Provider(rig.Attributes{"image": rig.String(goodText), "label": rig.String()})
	p.Preflight, p.ConfigureContextFunc = inner, func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) { return api, nil }
	config := preflight.Config{Settings: outer, Meta: meta, Resources: map[string]preflight.Checks{rig.Type: {Attributes: paths{"label": checked(label)}}}}
	return plantest.Case{Server: preflight.Wrap5(p.GRPCProvider(), config), Resource: rig.Type, Config: object{"image": "bad", "label": "bad"}}, api
}

func TestInnerServerJoinsTheWrapper(t *testing.T) {
	c, api := joined(schema.Settings{}, schema.Settings{}, goodText, nil)
	c.Config = object{"image": "odd", "label": "odd"}
	plantest.Plan(t, c).Expect(t, warns("image", "strange"), warns("label", "strange"))
	api.Expect(t, "odd")
}

func TestWhoseSettingsWin(t *testing.T) {
	type settings = schema.Settings
	binding := func(mode string) settings {
		return settings{Bind: func(_ *schema.ResourceData, s *settings) error { s.Mode = mode; return nil }}
	}
	softened, hard := wanted{warns("image", "no good"), warns("label", "no good")}, wanted{fails("image", "no good"), fails("label", "no good")}
	for name, tc := range map[string]struct {
		inner, outer settings
		want         wanted
	}{
		"inner alone":      {settings{Mode: "warn"}, settings{}, softened},
		"outer over inner": {settings{Mode: "warn"}, settings{Mode: "on"}, hard},
		"Bind over both":   {binding("warn"), settings{Mode: "on"}, softened},
		"outer Bind last":  {binding("warn"), binding("on"), hard},
		"skips add up":     {settings{Skip: []string{"test_thing.label"}}, settings{Skip: []string{"test_thing.image"}}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			c, _ := joined(tc.inner, tc.outer, goodText, nil)
			plantest.Plan(t, c).Expect(t, tc.want...)
		})
	}
}

func TestMetaOfTheConfigWins(t *testing.T) {
	own := &fakeAPI{}
	c, inner := joined(schema.Settings{}, schema.Settings{}, goodText, func() any { return own })
	c.Config = object{"image": "a", "label": "b"}
	plantest.Plan(t, c).Expect(t)
	inner.Expect(t, "a")
	own.Expect(t, "b")
}

func TestProviderBlockOnEveryFront(t *testing.T) {
	r := row{paths: paths{"image": checked(goodText), "label": checked(goodText)}, settings: schema.Settings{ProviderBlock: true}}
	for _, front := range fronts.All {
		cases := r.provider(&fakeAPI{}).Server(front).In(creating(object{"image": "bad", "label": "bad"}).plantestCase(0))
		cases[0].ProviderConfig = object{"preflight": "warn", "preflight_skip": []any{"test_thing.label"}}
		plantest.Plan(t, cases[0]).Expect(t, warns("image", "no good"))
	}
}

func TestEnvironmentAddsToTheSkipsOfTheProviderBlock(t *testing.T) {
	t.Setenv("TF_PREFLIGHT_SKIP", "test_thing.image")
	r := row{paths: paths{"image": checked(goodText), "label": checked(goodText), "net": checked(goodText)}, settings: schema.Settings{ProviderBlock: true}}
	cases := r.provider(&fakeAPI{}).Server(fronts.Schema).In(creating(object{"image": "bad", "label": "bad, very bad", "net": "bad"}).plantestCase(0))
	cases[0].ProviderConfig = object{"preflight_skip": []any{"test_thing.label=bad, very bad"}}
	plantest.Plan(t, cases[0]).Expect(t, fails("net", "is no good"))
}

func TestDescriptionsOfBothHalves(t *testing.T) {
	r := row{paths: paths{"disk.type": checked(net.Exists())}, settings: schema.Settings{Describe: true}}
	resp, err := r.provider(nil).Server(fronts.Muxed).V6.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
	if err != nil {
		t.Fatal(err)
	}
	config := shapesConfig(paths{"map.name": checked(net.Exists())})
	config.Settings.Describe = true
	nested, err := preflight.Wrap6(shapesServer(nil), config).GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
	if err != nil {
		t.Fatal(err)
	}
	text, err := json.Marshal([]any{resp.ResourceSchemas, nested.ResourceSchemas})
	for _, want := range []string{"`test_thing.disk.type`", "`test_net.name`", "`test_shapes.map.name`"} {
		if n := strings.Count(string(text), want); n != 1 {
			t.Errorf("%s is described %d times (%v)", want, n, err)
		}
	}
}

func TestDataNeedsAResourceOfTheSDK(t *testing.T) {
	read := func(in schema.RuleInput) any {
		first, d := in.Data(), in.Data()
		if err := first.Set("label", "written"); err != nil {
			return err
		}
		return fmt.Sprint(d.Id(), " ", d.Get("label"), d.Get("tier"), d.Get("type"), d.Get("list"), d.HasChange("label"))
	}
	state := object{"label": "a", "tier": "gold"}
	r := row{rules: rules{partial(noting(anyAction, read))}}
	for want, c := range map[string]change{
		" bsmall[] true":          creating(object{"label": "b", "list": unknown}),
		"id-0 bgoldsmall[] true":  updating(state, object{"label": "b"}),
		" asmall[] true":          updating(state, object{"label": "a", "zone": "b"}),
		"id-0 agoldsmall[] false": deleting(state),
	} {
		api := &fakeAPI{}
		plantest.PlanAll(t, r.provider(api).Server(fronts.Muxed).In(c.plantestCase(0))...)[0].Expect(t)
		api.Expect(t, want)
	}
	plantest.PlanAll(t, r.provider(&fakeAPI{}).Server(fronts.Framework6).In(creating(state).plantestCase(0))...)[0].Expect(t, fails("", "use Planned"))
}
