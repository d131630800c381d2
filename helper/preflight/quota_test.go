package preflight_test

import (
	"context"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func TestQuotas(t *testing.T) {
	free := func(n int64) func(context.Context, any) (int64, error) {
		return func(_ context.Context, meta any) (int64, error) {
			note(meta, "free")
			return n, nil
		}
	}
	sizes := func(n int64) rules { return rules{(&validation.Quota{Name: "GB", Free: free(n)}).Rule("size")} }
	regional := &validation.Quota{Name: "GB", Scope: "region", FreeIn: func(_ context.Context, meta any, region string) (int64, error) {
		note(meta, "%s", region)
		return 50, nil
	}}
	cores := &validation.Quota{Name: "cores", Free: free(9), Amount: func(_ context.Context, _, v any) (int64, error) {
		return map[any]int64{"small": 1, "large": 8}[v], nil
	}}
	of := func(size any) object { return object{"size": size} }
	in := func(region string) object { return object{"size": 40, "region": region} }
	once := []string{"free"}
	run(t, map[string]row{
		"fits":       {rules: sizes(100), plan: plan(creating(of(40)), creating(of(60))), asked: once},
		"exceeded":   {rules: sizes(100), plan: plan(creating(of(40)), creating(of(40)), creating(of(40), fails("size", "it needs 120 more, and 100 is free")))},
		"grown":      {rules: sizes(10), plan: plan(updating(of(60), of(70))), asked: once},
		"too far":    {rules: sizes(10), plan: plan(updating(of(60), of(71), fails("size", "it needs 11 more")))},
		"replaced":   {rules: sizes(0), plan: plan(updating(of(60), object{"size": 60, "zone": "b"}), keeping(of(60)).byFlag()), asked: nothing},
		"no growth":  {rules: sizes(0), plan: plan(keeping(of(60)), updating(of(60), of(50)), deleting(of(5)), creating(of(unknown))), asked: nothing},
		"given back": {rules: sizes(0), plan: plan(creating(of(60)), deleting(of(60))), asked: nothing},
		"kept, not given back": {rules: sizes(0), plan: plan(
			creating(of(60)), keeping(of(60), fails("", "such as the test_thing with size = 60")), keeping(of(1)),
		)},
		"counted": {rules: rules{(&validation.Quota{Name: "things", Free: free(1)}).Rule("")}, plan: plan(
			keeping(object{}), creating(object{}), creating(object{}, fails("", "it needs 2 more")),
		)},
		"scoped":                               {rules: rules{regional.Rule("size")}, plan: plan(creating(in("a")), creating(in("b")), creating(in("a"), fails("size", `in region "a"`)))},
		"a scope that is not set counts apart": {rules: rules{regional.Rule("size")}, plan: plan(creating(in("a")), creating(of(40)))},
		"kept in a scope that may be the same": {rules: rules{regional.Rule("size")}, plan: plan(
			creating(of(60)), keeping(in("a"), fails("", "such as the test_thing with size = 60")),
		)},
		"computed": {rules: rules{cores.Rule("type")}, plan: plan(
			updating(object{}, object{"type": "large"}), creating(object{}), creating(object{}), creating(object{}, fails("type", "it needs 10 more, and 9 is free")),
		)},
		"skipped": {rules: sizes(0), settings: schema.Settings{Skip: []string{"test_thing.gb_quota"}}, plan: plan(creating(of(1))), asked: nothing},
	})
}
