package preflight_test

import (
	"context"
	"errors"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// hostsInNets is a kind of which the API has these names in every net.
func hostsInNets(err error, names ...string) *validation.Kind[string] {
	return &validation.Kind[string]{
		Name: "host", Parents: []validation.Parent{{Kind: "net", Attribute: "net"}},
		ListIn: func(_ context.Context, meta any, parents []string) ([]string, error) {
			note(meta, "in %s", parents[0])
			return names, err
		},
	}
}

func TestEmpty(t *testing.T) {
	hosts := paths{"name": {Provides: "host", ProvidesIn: []string{"net"}}}
	holding := func(names ...string) rules { return rules{hostsInNets(nil, names...).Empty("name")} }
	n, a := object{"name": "n"}, object{"name": "a", "net": "n"}
	goes, warned := aNet(deleting(n)), aNet(deleting(n, warns("name", `It still holds host "a".`)))
	with := func(changes ...change) row { return row{paths: hosts, netRules: holding("a"), plan: changes} }
	run(t, map[string]row{
		"empty":               {netRules: holding(), plan: plan(goes), asked: []string{"in n"}},
		"not managed":         with(aNet(deleting(n, warns("name", `this plan deletes net "n", which is not empty`)))),
		"kept":                with(keeping(a), warned),
		"replaced in place":   with(updating(a, object{"name": "a", "net": "n", "zone": "b"}), warned),
		"deleted elsewhere":   with(deleting(object{"name": "a", "net": "m"}), warned),
		"deleted":             with(deleting(a), goes),
		"deleted, by its id":  with(deleting(object{"name": "a", "net": "id-1"}), goes),
		"moved":               with(updating(a, object{"name": "a", "net": "m"}), goes),
		"moved to an unknown": with(updating(a, object{"name": "a", "net": unknown}), goes),
		"perhaps renamed":     with(updating(a, object{"name": unknown, "net": "n"}), goes),
		"only for a delete": {netRules: holding("a"), asked: nothing, plan: plan(
			aNet(keeping(n)), aNet(updating(object{"name": "m"}, object{"name": "m", "zone": "b"})), aNet(deleting(object{})),
		)},
		"names five": {paths: hosts, netRules: holding("h", "g", "f", "e", "d", "c", "b", "a"), plan: plan(
			deleting(object{"name": "c", "net": "n"}), aNet(deleting(n, warns("name", `host "a", host "b", host "d", host "e", host "f" and 2 more.`))),
		)},
		"but no secret": {
			paths: paths{"password": {Provides: "host", ProvidesIn: []string{"net"}}}, netRules: holding("hunter2"),
			plan: plan(aNet(deleting(n, warns("name", "It still holds 1 of the kind host.")))),
		},
		"by its id": {netRules: rules{hostsInNets(nil).Empty("id")}, plan: plan(goes), asked: []string{"in id-0"}},
		"never an error": {
			netRules: rules{hostsInNets(errors.New("forbidden")).Empty("name")}, settings: schema.Settings{Mode: "strict"},
			plan: plan(aNet(deleting(n, warns("name", "may not be empty")))),
		},
		"skipped": {netRules: holding("a"), settings: schema.Settings{Skip: []string{"test_net.no_host_left"}}, plan: plan(goes), asked: nothing},
	})
}
