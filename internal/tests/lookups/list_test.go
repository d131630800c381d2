package lookups

import (
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

var listing = kind{DataSource: "test_subnets", Keys: "subnets.name", Parents: inRegion}

func TestAListingIsReadOnceAndSuggests(t *testing.T) {
	inEachWay(t, func(t *testing.T, a *api, serve serve) {
		got := plan(t, serve(subnetExists(listing)), server("", "frnot"), server("", "front"), server("", "back"), server("two", "edge"), server("three", "edge"))
		got[0].Expect(t, plantest.Error("subnet", `Did you mean "front"?`))
		for _, sound := range got[1:4] {
			sound.Expect(t)
		}
		got[4].Expect(t, missing(`"three"`))
		a.expect(t, "list/one", "list/two", "list/three")
	})
}

func TestAListingThatFails(t *testing.T) {
	inEachWay(t, func(t *testing.T, a *api, serve serve) {
		k := listing
		k.NotFound = func(err error) bool { return strings.Contains(err.Error(), "404") }
		got := plan(t, serve(subnetExists(k)), server("404", "front"), server("500", "front"), server("void", "front"))
		got[0].Expect(t, missing(`"404"`))
		got[1].Expect(t, plantest.Warning("subnet", "status 500"))
		got[2].Expect(t, plantest.Warning("subnet", "returned no result"))
		plan(t, serve(subnetExists(k)), server("panics", "front"))[0].Expect(t, plantest.Warning("subnet", "read panicked"))
		a.expect(t, "list/404", "list/500", "list/void", "list/panics")
	})
}

func TestAListingBesideAResourceSuggests(t *testing.T) {
	inEachWay(t, func(t *testing.T, a *api, serve serve) {
		k := listing
		k.Resource = "test_subnet"
		got := plan(t, serve(subnetExists(k)), server("one", "7"), server("one", "bzck"))
		got[0].Expect(t)
		got[1].Expect(t, plantest.Error("subnet", `Did you mean "back"?`))
		a.expect(t, "one/7", "one/bzck", "list/one")
	})
}

func TestSensitiveKeysAreNotSuggested(t *testing.T) {
	inEachWay(t, func(t *testing.T, _ *api, serve serve) {
		got := plan(t, serve(subnetExists(kind{DataSource: "test_subnets", Keys: "tokens"})), server("", "hunter3-token"), server("", token))
		got[0].Expect(t, plantest.Error("subnet", "does not exist"))
		got[1].Expect(t)
		hidesTheToken(t, got)
	})
}

func TestAListingShowsWhatAParentHolds(t *testing.T) {
	inEachWay(t, func(t *testing.T, _ *api, serve serve) {
		k := listing
		k.Name = "subnet"
		c := preflight.Config{Resources: map[string]preflight.Checks{"test_server": {Rules: []schema.Rule{k.Empty("region")}}}}
		deleted := func(region string) plantest.Case {
			return plantest.Case{Resource: "test_server", State: object{"region": region}, Delete: true}
		}
		got := plan(t, serve(c), deleted("two"), deleted("three"))
		got[0].Expect(t, plantest.Warning("region", "edge"))
		got[1].Expect(t)
	})
}
