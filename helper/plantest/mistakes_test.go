package plantest_test

import (
	"math"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
)

func TestMistakesInACase(t *testing.T) {
	config := func(fields object) func(*plantest.Case) { return func(c *plantest.Case) { c.Config = fields } }
	for want, edit := range map[string]func(*plantest.Case){
		"exactly one of Provider and Server":     func(c *plantest.Case) { c.Provider = nil },
		"exactly one of Resource and DataSource": func(c *plantest.Case) { c.DataSource = "test_thing" },
		"nothing to Replace":                     func(c *plantest.Case) { c.Replace = true },
		"a data source has no State":             func(c *plantest.Case) { c.Resource, c.DataSource, c.State = "", "test_thing", object{} },

		`Resource: the provider has no "test_thingy"`: func(c *plantest.Case) { c.Resource = "test_thingy" },
		`"test_thing"`: func(c *plantest.Case) { c.Resource = "thing" },
		`ProviderConfig: no attribute or block "regoin"`: func(c *plantest.Case) { c.ProviderConfig = object{"regoin": "x"} },
		`State: no attribute or block "names"`:           func(c *plantest.Case) { c.State = object{"names": "x"} },
		`State.tags["k"]: a state cannot hold Unknown`:   func(c *plantest.Case) { c.State = object{"tags": object{"k": plantest.Unknown}} },

		`Config.disk[0]: no attribute or block "sise"`:       config(object{"disk": []object{{"sise": 1}}}),
		`Config.disk[0].size: want a number, got 1 (string)`: config(object{"disk": []object{{"size": "1"}}}),
		`Config.disk[0].size: want a number, got NaN`:        config(object{"disk": []object{{"size": math.NaN()}}}),
		`Config.disk: want a slice`:                          config(object{"disk": object{"size": 1}}),
		`Config.disk[0]: a block cannot be nil`:              config(object{"disk": []any{nil}}),
		`Config.disk[0]: want a map`:                         config(object{"disk": []any{1}}),
		`Config.tags: want a map with string keys`:           config(object{"tags": map[int]string{}}),
		`Config.tags["a.b"]: want a string, got true`:        config(object{"tags": object{"a.b": true}}),
	} {
		// The provider block is rejected too, which must not hide the mistake.
		c := plantest.Case{Provider: echoProvider(), ProviderConfig: object{"region": "x"}, Resource: "test_thing"}
		edit(&c)
		s := &spy{TB: t}
		if plantest.Plan(s, c); !strings.Contains(s.failure, want) {
			t.Errorf("failure is %q, want %q", s.failure, want)
		}
	}
}
