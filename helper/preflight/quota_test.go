package preflight_test

import (
	"context"
	"errors"
	"math"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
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

// limitOf returns a quota of GB of which n are free.
func limitOf(n int64) *validation.Quota {
	return &validation.Quota{Name: "GB", Free: func(context.Context, any) (int64, error) { return n, nil }}
}

// limitIn is limitOf for each value of an attribute.
func limitIn(scope string, n int64) *validation.Quota {
	return &validation.Quota{Name: "GB", Scope: scope, FreeIn: func(context.Context, any, string) (int64, error) { return n, nil }}
}

func TestQuotaWaitsForAScopeThatThePlanChanges(t *testing.T) {
	after := func(changes ...change) row {
		return row{paths: paths{"net": checked(net.Exists())}, rules: rules{limitIn("net", 10).Rule("size")}, plan: changes}
	}
	needs := func(net string, want ...plantest.Match) change {
		return creating(object{"net": net, "size": 50}, want...)
	}
	old, over := named("old"), fails("size", "it needs 50 more, and 10 is free")
	enlarged := updating(old, object{"name": "old", "size": 100}).of("test_net")
	run(t, map[string]row{
		"enlarged":         after(enlarged, needs("old")),
		"created":          after(creating(named("new")).of("test_net"), needs("new")),
		"replaced":         after(updating(old, object{"name": "old", "zone": "b"}).of("test_net"), needs("old")),
		"replaced by flag": after(keeping(old).byFlag().of("test_net"), needs("old")),
		"unchanged":        after(keeping(old).of("test_net"), needs("old", over)),
		"another enlarged": after(enlarged, needs("old2", over)),
	})
}

func TestQuotaJudgesByTheAmountsThatAreKnown(t *testing.T) {
	quota := limitOf(100)
	quota.Amount = func(_ context.Context, _, v any) (int64, error) {
		switch v {
		case "fails":
			return 0, schema.RetryAfter(errors.New("no such size"), time.Hour)
		case "panics":
			panic("no such size")
		}
		return strconv.ParseInt(v.(string), 10, 64)
	}
	with := func(changes ...change) row { return row{rules: rules{quota.Rule("label")}, plan: changes} }
	of := func(amount string) object { return object{"label": amount} }
	unanswered, bug := warns("label", "no such size").WithCode("unanswered"), fails("label", "no such size").WithCode("bug")
	over, unsure := fails("label", "it needs 5000 more, and 100 is free"), warns("label", "only if it gives enough back")
	run(t, map[string]row{
		"fails, and the rest fits":      with(creating(of("fails"), unanswered), creating(of("100"))),
		"fails, and the rest is over":   with(creating(of("fails"), unanswered), creating(of("5000"), over)),
		"panics, and the rest fits":     with(creating(of("panics"), bug), creating(of("100"))),
		"panics, and the rest is over":  with(creating(of("panics"), bug), creating(of("5000"), over)),
		"fails for one that stays":      with(keeping(of("fails")), creating(of("5000"), over)),
		"panics for a delete":           with(deleting(of("panics")), creating(of("60")), creating(of("40"))),
		"a delete may give enough back": with(deleting(of("panics")), creating(of("5000"), unsure)),
		"so may an update":              with(updating(of("fails"), of("5000"), unsure)),
		"a sum beyond int64": with(
			creating(of("9223372036854775807"), fails("label", "it needs 9223372036854775807 more")),
			creating(of("9223372036854775807"), fails("label", "it needs 18446744073709551614 more")),
		),
	})
}

func TestQuotaCountsAnyNumber(t *testing.T) {
	ratio := func(n float64) object { return object{"ratio": n} }
	ratios := func(free int64) rules { return rules{limitOf(free).Rule("ratio")} }
	run(t, map[string]row{
		"huge":            {rules: ratios(1000), plan: plan(creating(ratio(1e30), fails("ratio", "it needs 1000000000000000000000000000000 more")))},
		"a fraction over": {rules: ratios(1000), plan: plan(creating(ratio(1000.5), fails("ratio", "it needs 1000.5 more, and 1000 is free")))},
		"fractions add up exactly": {rules: ratios(1), plan: plan(
			creating(ratio(0.1)), creating(ratio(0.2)), creating(ratio(0.7)), creating(ratio(0.1), fails("ratio", "it needs 1.1 more")),
		)},
		"a negative amount makes no room": {rules: ratios(10), plan: plan(creating(ratio(-50)), creating(ratio(11), fails("ratio", "it needs 11 more")))},
		"a sum beyond int64": {rules: rules{limitOf(math.MaxInt64).Rule("size")}, plan: plan(
			creating(object{"size": 1 << 62}), creating(object{"size": 1 << 62}, fails("size", "exceeds the quota")),
		)},
	})
}

func TestAQuotaIsReadAfreshBeforeItRejects(t *testing.T) {
	onEachFront(t, "", func(t *testing.T, front fronts.Front) {
		var free atomic.Int64
		raised := &validation.Quota{Name: "GB", Free: func(context.Context, any) (int64, error) { return free.Add(50), nil }}
		row{rules: rules{raised.Rule("size")}, plan: plan(creating(object{"size": 40}), creating(object{"size": 40}))}.check(t, front)
	})
}
