package lookups

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func always(arguments object) func([]string, string) object {
	return func([]string, string) object { return arguments }
}

func wantMistake(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || strings.Count(err.Error(), want) != 1 {
		t.Errorf("got the mistake %v, want %q once", err, want)
	}
}

func TestMistakes(t *testing.T) {
	find := func(context.Context, any, []string) ([]string, error) { return nil, nil }
	list := func(context.Context, any) ([]string, error) { return nil, nil }
	for want, k := range map[string]kind{
		`resource test_subnte, which the provider does not have`:   {Resource: "test_subnte"},
		`resource test_subnets, which the provider does not have`:  {Resource: "test_subnets"},
		`data source test_route, which the provider does not have`: {DataSource: "test_route"},

		`Kind.Keys for the data source test_subnets: there is no attribute subnets.label`: {DataSource: "test_subnets", Keys: "subnets.label"},
		`subnets holds a block, not a string or number`:                                   {DataSource: "test_subnets", Keys: "subnets"},

		`Kind.Arguments for the resource test_subnet: there is no attribute label`: {Resource: "test_subnet", Arguments: always(object{"label": "a"})},
		`there is no attribute number`:                                             {Resource: "test_subnet", Parents: []validation.Parent{{Kind: "net", Attribute: "number"}}},
		`there is no attribute filter.value`:                                       {DataSource: "test_subnet", Arguments: always(object{"filter": []object{{"value": "a"}}})},
		`filter takes a set of block, not a map`:                                   {DataSource: "test_subnet", Arguments: always(object{"filter": object{}})},
		`name takes a string, not a slice`:                                         {DataSource: "test_subnet", Arguments: always(object{"name": []string{"a"}})},
		`token is only computed`:                                                   {DataSource: "test_subnet", Arguments: always(object{"token": "a"})},
		`unsupported type`:                                                         {Resource: "test_subnet", Arguments: always(object{"id": find})},
		`panicked: no id`:                                                          {Resource: "test_subnet", Arguments: func([]string, string) object { panic("no id") }},

		`has Keys, but no DataSource`:   {Resource: "test_subnet", Keys: "name"},
		`but no Resource or DataSource`: {Find: find, NotFound: func(error) bool { return true }},
		`can only list, and needs Keys`: {Resource: "test_subnet", DataSource: "test_subnet"},
		`needs no Find or FindIn`:       {Resource: "test_subnet", Find: find},
		`needs no List or ListIn`:       {DataSource: "test_subnets", Keys: "subnets.name", List: list},
	} {
		t.Run(want, func(t *testing.T) {
			a, c := &api{}, subnetExists(k)
			wantMistake(t, preflight.Verify5(bareSDK(a), c), want)
			wantMistake(t, preflight.Verify6(providerserver.NewProtocol6(frameworkProvider{api: a})(), c), want)
			got := plan(t, ways["sdk"](a, c), server("", "front"))[0]
			if len(got) != 1 || got[0].Code != "bug" || !strings.Contains(got[0].Summary+got[0].Detail, want) {
				t.Errorf("the plan reported %#v", got)
			}
			a.expect(t)
		})
	}
}

func TestSoundKindsPassVerify(t *testing.T) {
	a := &api{}
	for _, k := range []kind{finders["resource"], finders["data source"], finders["filter"], listing, {Resource: "test_route", Parents: inRegion}} {
		if err := preflight.Verify5(bareSDK(a), subnetExists(k)); err != nil {
			t.Error(err)
		}
	}
	a.expect(t)
}

func TestVerifySeesKindsInASchema(t *testing.T) {
	p := sdkProvider(&api{})
	p.DataSourcesMap["test_subnets"].Schema["project"] = &schema.Schema{Type: schema.TypeString, Required: true}
	k := &kind{Name: "subnet", DataSource: "test_subnets", Keys: "subnets.name"}
	for _, s := range p.ResourcesMap["test_server"].Schema {
		if s.Type == schema.TypeString {
			s.NetworkValidators = []schema.NetworkValidator{k.Exists()}
		}
	}
	wantMistake(t, preflight.Verify5(p.GRPCProvider(), preflight.Config{}),
		`resource test_server: kind "subnet": Kind.Arguments for the data source test_subnets: it requires project`)
}

func TestAReadCannotCheckTheProviderBlock(t *testing.T) {
	const want = "cannot check the provider block"
	a, k := &api{}, &kind{Name: "subnet", Resource: "test_subnet"}
	p := sdkProvider(a)
	p.Schema = attributes{"subnet": {Type: schema.TypeString, Optional: true, NetworkValidators: []schema.NetworkValidator{k.Exists()}}}
	wantMistake(t, p.InternalValidate(), want)
	wantMistake(t, preflight.Verify5(p.GRPCProvider(), preflight.Config{}), want)
	c := server("", "front")
	c.ProviderConfig = object{"subnet": "front"}
	plan(t, fronts.Server{V5: p.GRPCProvider()}, c)[0].Expect(t, plantest.Error("subnet", want))
	a.expect(t)
}
