package lookups

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	resourceschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

type serve = func(preflight.Config) fronts.Server

// finders are the kinds that read one subnet at a time.
var finders = map[string]kind{
	"resource":    {Resource: "test_subnet", Parents: inRegion},
	"data source": {DataSource: "test_subnet", Parents: inRegion, Arguments: byName},
	"filter": {DataSource: "test_subnet", Parents: inRegion, Arguments: func(parents []string, name string) object {
		return object{"region": parents[0], "filter": []object{{"values": []string{name}}}}
	}},
}

func withEachFinder(t *testing.T, test func(t *testing.T, k kind, a *api, serve serve)) {
	t.Parallel()
	for name, k := range finders {
		t.Run(name, func(t *testing.T) {
			inEachWay(t, func(t *testing.T, a *api, serve serve) { test(t, k, a, serve) })
		})
	}
}

func TestParentsReachTheRead(t *testing.T) {
	withEachFinder(t, func(t *testing.T, k kind, a *api, serve serve) {
		got := plan(t, serve(subnetExists(k)), server("two", "edge"), server("two", "edge"), server("", "front"), server("two", "front"))
		for _, sound := range got[:3] {
			sound.Expect(t)
		}
		got[3].Expect(t, missing(`subnet "front" in region "two"`))
		a.expect(t, "two/edge", "one/front", "two/front")
	})
}

func TestAnErrorIsNoAnswerUnlessItIsNotFound(t *testing.T) {
	withEachFinder(t, func(t *testing.T, k kind, a *api, serve serve) {
		k.NotFound = func(err error) bool { return err.Error() == "Cannot read: status 404" }
		got := plan(t, serve(subnetExists(k)), server("one", "404"), server("one", "500"))
		for _, name := range []string{"panics", "exits"} { // a run warns of one cause only once
			got = append(got, plan(t, serve(subnetExists(k)), server("one", name))...)
		}
		got[0].Expect(t, missing(`"one"`))
		got[1].Expect(t, plantest.Warning("subnet", "Cannot read: status 500"))
		got[2].Expect(t, plantest.Warning("subnet", "read panicked"))
		got[3].Expect(t, plantest.Warning("subnet", "read panicked"))
		a.expect(t, "one/404", "one/500", "one/panics", "one/exits") // none is retried
		hidesTheToken(t, got)
	})
}

func TestALateReadIsNoAnswer(t *testing.T) {
	inEachWay(t, func(t *testing.T, _ *api, serve serve) {
		for _, name := range []string{"late", "hangs"} {
			c := subnetExists(kind{Resource: "test_subnet", NotFound: func(error) bool { return true }})
			c.Settings.Timeout = 50 * time.Millisecond
			plan(t, serve(c), server("", name))[0].Expect(t, plantest.Warning("subnet", "no answer within"))
		}
	})
}

func hidesTheToken(t *testing.T, got []plantest.Findings) {
	t.Helper()
	if all := fmt.Sprintf("%#v", got); strings.Contains(all, "hunter2") {
		t.Errorf("the token shows in %s", all)
	}
}

func TestSecretsOfAFailedReadAreHidden(t *testing.T) {
	got := plan(t, ways["framework6"](&api{}, subnetExists(finders["resource"])), server("one", "leaks"))
	got[0].Expect(t, plantest.Warning("subnet", "bad token (sensitive value of token)"))
	hidesTheToken(t, got)
}

func TestSecretsOfAReadAreHiddenFromOtherChecks(t *testing.T) {
	withEachFinder(t, func(t *testing.T, k kind, _ *api, serve serve) {
		c := subnetExists(k)
		c.Resources["test_server"].Attributes["number"] = preflight.Attribute{NetworkValidators: []schema.NetworkValidator{
			validation.Check[int](func(context.Context, int, any) error { return fmt.Errorf("the port has the token %s", token) }),
		}}
		got := plan(t, serve(c), server("one", "front"), plantest.Case{Resource: "test_server", Config: object{"number": 1}})
		got[1].Expect(t, plantest.Error("number", "the port has the token"))
		hidesTheToken(t, got)
	})
}

func TestAKeyThatIsNotLookedUp(t *testing.T) {
	inEachWay(t, func(t *testing.T, a *api, serve serve) {
		none := func([]string, string) object { return nil }
		for _, k := range []kind{{Resource: "test_subnet", Arguments: none}, {DataSource: "test_subnets", Keys: "subnets.name", Arguments: none}} {
			plan(t, serve(subnetExists(k)), server("", "public"))[0].Expect(t)
		}
		a.expect(t)
	})
}

// The SDK says "gone" of a state without an id, and does not read.
func TestArgumentsWithoutAnID(t *testing.T) {
	inEachWay(t, func(t *testing.T, _ *api, serve serve) {
		c := subnetExists(kind{Resource: "test_subnet", Parents: inRegion, Arguments: byName})
		got := plan(t, serve(c), server("one", "front"), server("one", "typo"))
		got[0].Expect(t)
		got[1].Expect(t, missing(`"one"`))
	})
}

func TestAServerThatShowsOnlyTheProtocol(t *testing.T) {
	a := &api{}
	c := subnetExists(kind{Resource: "test_subnet", Parents: inRegion, Arguments: byName})
	got := plan(t, fronts.Server{V5: preflight.Wrap5(bareSDK(a), c)}, server("two", "edge"), server("two", "typo"))
	got[0].Expect(t)
	got[1].Expect(t, missing(`"two"`))
	a.expect(t, "two/edge", "two/typo")
}

func TestIntegerKeys(t *testing.T) {
	inEachWay(t, func(t *testing.T, _ *api, serve serve) {
		for _, k := range []validation.Kind[int]{
			{Resource: "test_subnet"},
			{DataSource: "test_subnet", Arguments: func(parents []string, n int) object { return object{"region": parents[0], "number": n} }},
			{DataSource: "test_subnets", Keys: "subnets.number"},
		} {
			k.Name, k.Parents = "subnet", inRegion
			numbered := func(n int) plantest.Case {
				return plantest.Case{Resource: "test_server", Config: object{"region": "two", "number": n}}
			}
			got := plan(t, serve(onServer("number", k.Exists())), numbered(subnets[2].number), numbered(subnets[2].number-1))
			got[0].Expect(t)
			got[1].Expect(t, plantest.Error("number", "does not exist"))
		}
	})
}

func TestATextForANumber(t *testing.T) {
	inEachWay(t, func(t *testing.T, a *api, serve serve) {
		c := subnetExists(kind{DataSource: "test_subnet", Arguments: func(_ []string, n string) object { return object{"number": n} }})
		got := plan(t, serve(c), server("", "7"), server("", "front"))
		got[0].Expect(t)
		got[1].Expect(t, plantest.Warning("subnet", `"front" does not fit number`))
		plan(t, serve(c), server("", "1e99999999"))[0].Expect(t, plantest.Warning("subnet", "does not fit number"))
		a.expect(t, "one/7")
	})
}

func TestADataSourceGetsOnlyWhatItValidates(t *testing.T) {
	inEachWay(t, func(t *testing.T, a *api, serve serve) {
		k := finders["data source"]
		k.NotFound = func(error) bool { return true }
		plan(t, serve(subnetExists(k)), server("one", "a b"))[0].Expect(t, plantest.Warning("subnet", "to not contain any"))
		a.expect(t)
	})
}

func TestADataSourceThatReturnsItsConfigurationIsNoAnswer(t *testing.T) {
	got := plan(t, ways["framework5"](&api{}, subnetExists(finders["data source"])), server("one", "ends-early"))
	got[0].Expect(t, plantest.Warning("subnet", "returned no result"))
}

func TestADataSourceThatChecksItsOwnKey(t *testing.T) {
	a, k := &api{}, finders["data source"]
	k.Name = "subnet"
	p := sdkProvider(a)
	p.DataSourcesMap["test_subnet"].Schema["name"].NetworkValidators = []schema.NetworkValidator{k.Exists()}
	got := plantest.Plan(t, plantest.Case{Provider: p, DataSource: "test_subnet", Config: object{"name": "typo"}})
	got.Expect(t, plantest.Error("name", "does not exist"))
	a.expect(t, "one/typo")
}

func TestIdentity(t *testing.T) {
	for name, arguments := range map[string]func([]string, string) object{
		"from the id": func(parents []string, name string) object { return object{"id": name, "region": parents[0]} },
		"by name": func(parents []string, name string) object {
			return object{"id": "x", "route": name, "region": parents[0]}
		},
	} {
		t.Run(name, func(t *testing.T) {
			inEachWay(t, func(t *testing.T, a *api, serve serve) {
				c := subnetExists(kind{Resource: "test_route", Parents: inRegion, Arguments: arguments})
				got := plan(t, serve(c), server("two", "edge"), server("", "front"), server("two", "front"))
				got[0].Expect(t)
				got[1].Expect(t) // its Read completes the identity
				got[2].Expect(t, missing(`"two"`))
				a.expect(t, "two/edge", "one/front", "two/front")
			})
		})
	}
	t.Run("empty", func(t *testing.T) {
		c := subnetExists(kind{Resource: "test_route", Arguments: func([]string, string) object { return object{"id": "x", "route": nil} }})
		plan(t, ways["framework6"](&api{}, c), server("", "typo"))[0].Expect(t, missing(`"typo"`))
	})
}

func TestAModelWithPlainFields(t *testing.T) {
	type model struct {
		ID    string       `tfsdk:"id"`
		Size  int64        `tfsdk:"size"`
		Note  types.String `tfsdk:"note"`
		Owner struct {
			Name string `tfsdk:"name"`
		} `tfsdk:"owner"`
	}
	a := &api{}
	plain := frameworkResource{
		name: "test_plain",
		schema: resourceschema.Schema{Attributes: map[string]resourceschema.Attribute{
			"id": resourceschema.StringAttribute{Required: true}, "size": resourceschema.Int64Attribute{Required: true},
			"note": resourceschema.StringAttribute{Required: true},
			"owner": resourceschema.SingleNestedAttribute{Required: true, Attributes: map[string]resourceschema.Attribute{
				"name": resourceschema.StringAttribute{Required: true},
			}},
		}},
		read: func(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
			var m model
			resp.Diagnostics = req.State.Get(ctx, &m)
			if resp.Diagnostics.HasError() {
				return
			}
			if !m.Note.IsNull() {
				t.Errorf("the note is %s, though it could be null", m.Note)
			}
			found, err := a.has(ctx, "one", m.ID)
			frameworkAnswer(ctx, &resp.State, &resp.Diagnostics, found, err)
		},
	}
	inner := providerserver.NewProtocol6(frameworkProvider{more: []resource.Resource{plain}, noReads: true})()
	got := plan(t, fronts.Server{V6: preflight.Wrap6(inner, subnetExists(kind{Resource: "test_plain"}))}, server("", "front"), server("", "typo"))
	got[0].Expect(t)
	got[1].Expect(t, missing(`"typo"`))
	a.expect(t, "one/front", "one/typo")
}
