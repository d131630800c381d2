package preflight_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func seeing(r schema.Rule, kinds ...string) schema.Rule {
	r.Sees = kinds
	return r
}

func exposing(exposed ...string) paths {
	return paths{"name": {Provides: "net", Exposes: exposed}}
}

func show(objects ...schema.Object) string {
	actions := map[schema.Action]string{0: "keep", schema.OnCreate: "create", schema.OnUpdate: "update", schema.OnReplace: "replace", schema.OnDelete: "delete"}
	var texts []string
	for _, o := range objects {
		texts = append(texts, fmt.Sprint(actions[o.Action], " ", strings.Join(append(o.Parents, o.Name), "/"), " ", o.Values))
	}
	return strings.Join(texts, ", ")
}

// showsNet notes the net that the attribute names, and showsNets all within the parents.
var showsNet = rules{seeing(noting(0, func(in schema.RuleInput) any {
	if o, ok := in.Object("net", in.Get("net").(string)); ok {
		return show(o)
	}
	return "none"
}, "net"), "net")}

func showsNets(parents ...string) rules {
	return rules{seeing(noting(0, func(in schema.RuleInput) any { return show(in.Objects("net", parents...)...) }, "net"), "net")}
}

func aNet(c change) change { return c.of("test_net") }

func TestObject(t *testing.T) {
	sized, asks := exposing("size"), creating(object{"net": "a"})
	a := object{"name": "a", "size": 1}
	one := func(net change, want string, exposed ...string) row {
		return row{netPaths: exposing(append(exposed, "size")...), rules: showsNet, plan: plan(aNet(net), asks), asked: []string{want}}
	}
	run(t, map[string]row{
		"created":         one(creating(a), "create a map[size:1]"),
		"kept":            one(keeping(a), "keep a map[size:1]"),
		"updated":         one(updating(a, object{"name": "a", "size": 2}), "update a map[size:2]"),
		"replaced":        one(updating(a, object{"name": "a", "size": 2, "zone": "b"}), "replace a map[size:2]"),
		"deleted":         one(deleting(a), "delete a map[]"),
		"another":         one(creating(object{"name": "b"}), "none"),
		"other case":      one(creating(object{"name": "A"}), "none"),
		"unknown":         one(creating(object{"name": "a", "size": unknown}), "create a map[]"),
		"partly unknown":  one(creating(object{"name": "a", "list": []any{"x", unknown}}), "create a map[size:0]", "list"),
		"unset, default":  one(creating(object{"name": "a"}), "create a map[label: size:0 type:small]", "label", "type"),
		"left to the API": one(creating(a), "create a map[size:1]", "tier"),
		"from the state":  one(keeping(object{"name": "a", "tier": "gold"}), "keep a map[size:0 tier:gold]", "tier"),
		"in a block": one(
			creating(object{"name": "a", "disk": []any{object{"type": "ssd"}}}), "create a map[disk.0.type:ssd disk.1.type: size:0]", "disk.0.type", "disk.1.type",
		),
		"by id": {netPaths: sized, rules: showsNet, plan: plan(aNet(keeping(a)), creating(object{"net": "id-0"})), asked: []string{"keep a map[size:1]"}},
		"by the id that it loses": {
			netPaths: sized, rules: showsNet, asked: []string{"replace a map[size:0]"},
			plan: plan(aNet(updating(a, object{"name": "a", "zone": "b"})), creating(object{"net": "id-0"})),
		},
		"not planned yet": {netPaths: sized, rules: showsNet, plan: plan(asks, aNet(deleting(a))), asked: []string{"keep a map[size:1]"}},
		"never cached": {
			netPaths: sized, rules: showsNet, plan: plan(asks, aNet(creating(a)), asks), asked: []string{"none", "create a map[size:1]"},
		},
		"in the kind's normal form": {
			netPaths: sized, rules: showsNet, paths: paths{"net": checked((&validation.Kind[string]{Name: "net", Find: find, Normalize: strings.ToLower}).Exists())},
			plan: plan(aNet(creating(object{"name": "Aa"})), creating(object{"net": "aA"})), asked: []string{"create Aa map[size:0]"},
		},
	})
}

func TestObjects(t *testing.T) {
	asks := creating(object{"net": "a"})
	inRegions := paths{"name": {Provides: "net", ProvidesIn: []string{"region"}}}
	spread := plan(
		aNet(creating(object{"name": "b", "region": "eu"})), aNet(creating(object{"name": "a", "region": "eu"})), aNet(creating(object{"name": "a", "region": "EU"})),
		aNet(creating(object{"name": "c"})), aNet(creating(object{"name": "d", "region": unknown})), asks,
	)
	run(t, map[string]row{
		"renamed": {
			rules: showsNets(), netPaths: exposing("size"), plan: plan(aNet(updating(object{"name": "a"}, object{"name": "b", "size": 2})), asks),
			asked: []string{"delete a map[], create b map[size:2]"},
		},
		"taken over": {
			rules: showsNets(), netPaths: exposing(), plan: plan(aNet(deleting(object{"name": "a"})), aNet(creating(object{"name": "a"})), asks),
			asked: []string{"replace a map[]"},
		},
		"without a name yet": {
			rules: showsNets(), netPaths: exposing("size"), asked: []string{"create  map[size:1], create  map[size:2]"},
			plan: plan(aNet(creating(object{"name": unknown, "size": 1})), aNet(creating(object{"name": unknown, "size": 2})), asks),
		},
		"without its own": {
			rules: showsNets(), paths: exposing(), asked: []string{"keep b map[]", "create a map[]"},
			plan: plan(creating(object{"name": "a", "net": "x"}), updating(object{"name": "b"}, object{"name": "c", "net": "x"})),
		},
		"in a parent":     {rules: showsNets("eu"), netPaths: inRegions, plan: spread, asked: []string{"create eu/a map[], create eu/b map[]"}},
		"in an unset one": {rules: showsNets(""), netPaths: inRegions, plan: spread, asked: []string{"create /c map[]"}},
		"in any": {
			rules: showsNets(), netPaths: inRegions, plan: spread,
			asked: []string{"create /c map[], create /d map[], create EU/a map[], create eu/a map[], create eu/b map[]"},
		},
		"a secret name": {
			rules: showsNets(), netPaths: paths{"password": {Provides: "net"}}, plan: plan(aNet(creating(object{"password": "hunter2"})), asks),
			asked: []string{"create (sensitive value of password) map[]"},
		},
	})
}

func TestRuleThatSeesAKind(t *testing.T) {
	refers, newNet := paths{"net": checked(net.Exists())}, aNet(creating(object{"name": "new", "size": 1}))
	// fits wants a net that is planned, and no smaller than the resource.
	fits := rules{{Name: "fits", Inputs: []string{"size", "net"}, Sees: []string{"net"}, Check: func(_ context.Context, in schema.RuleInput, _ any) error {
		o, ok := in.Object("net", in.Get("net").(string))
		if size, known := o.Values["size"].(int); !ok || known && size < in.Get("size").(int) {
			return errors.Join(errors.New("too large"), in.Blame("net", schema.Warning(errors.New("too small"))))
		}
		return nil
	}}}
	large, small := object{"net": "new", "size": 2}, object{"net": "new", "size": 1}
	tooLarge, tooSmall, sized := fails("size", "too large"), warns("net", "too small"), exposing("size")
	run(t, map[string]row{
		"does not wait":          {paths: refers, netPaths: sized, rules: fits, plan: plan(newNet, creating(small), creating(large, tooLarge, tooSmall))},
		"waits for another kind": {paths: refers, rules: rules{seeing(refusing(0, "net"), "host")}, plan: plan(newNet, creating(large))},
		"waits for what it cannot read": {
			paths: refers, netPaths: paths{"name": checked(net.Available())}, rules: fits,
			plan: plan(aNet(updating(object{"name": "old"}, object{"name": "old", "size": 5})), creating(object{"net": "old", "size": 2})),
		},
		"waits for Changes": {paths: paths{"net": refers["net"], "label": {Changes: "net"}}, netPaths: sized, rules: fits, plan: plan(newNet, creating(object{"label": "new"}), creating(large))},
		"also for an object that no input names": {
			paths: paths{"label": {Changes: "net"}}, netPaths: sized, rules: fits, plan: plan(newNet, creating(object{"label": "new"}), creating(large)),
		},
		"names the remedy": {netPaths: sized, rules: fits, plan: plan(creating(large, fails("size", "add a depends_on"), tooSmall))},
		"warns if a name is unknown": {
			netPaths: sized, rules: fits, plan: plan(aNet(creating(object{"name": unknown, "size": 2})), creating(large, warns("size", "too large"), tooSmall)),
		},
		"unless that would not help": {
			netPaths: sized, rules: fits, plan: plan(aNet(creating(object{"name": unknown, "size": 1})), creating(large, tooLarge, tooSmall)),
		},
		"warns if a state may be tainted": {
			netPaths: sized, rules: fits, plan: plan(creating(large, warns("size", "may be tainted"), tooSmall), aNet(keeping(object{"name": "new", "size": 1}))),
		},
		"in a replacement": {netPaths: sized, rules: fits, plan: plan(updating(object{}, object{"net": "a", "size": 1, "zone": "b"}, tooLarge))},
		"about a replacement": {
			netPaths: sized, plan: plan(updating(object{}, object{"zone": "b"}, fails("", "no net"))),
			rules: rules{{Name: "needs_net", On: schema.OnReplace, Sees: []string{"net"}, Check: func(_ context.Context, in schema.RuleInput, _ any) error {
				return fmt.Errorf("no net among %d", len(in.Objects("net")))
			}}},
		},
		"another kind is a bug": {rules: rules{seeing(showsNet[0], "host")}, plan: plan(creating(large, fails("net", "not in its Sees")))},
		"so is none":            {rules: rules{seeing(showsNet[0])}, plan: plan(creating(large, fails("net", "must list the kind in Sees")))},
	})
}

func TestChangesMakesRulesWait(t *testing.T) {
	// The label names a net that the resource changes.
	both := paths{"net": checked(net.Exists()), "label": {Changes: "net", NetworkValidators: []schema.NetworkValidator{net.Exists()}}}
	refuses, changer := rules{refusing(0, "net")}, object{"label": "old"}
	waits, refused := creating(object{"net": "old"}), creating(object{"net": "old"}, fails("net", "refused"))
	quota := &validation.Quota{Name: "disks", Scope: "net", FreeIn: func(context.Context, any, string) (int64, error) { return 0, nil }}
	after := func(changes ...change) row { return row{paths: both, rules: refuses, plan: changes} }
	run(t, map[string]row{
		"created":       after(creating(changer), waits),
		"updated":       after(updating(changer, object{"label": "old", "size": 2}), waits),
		"deleted":       after(deleting(changer), waits),
		"moved away":    after(updating(changer, object{"label": "older"}), waits),
		"unknown":       after(creating(object{"label": unknown}), waits),
		"kept":          after(keeping(changer), refused),
		"another":       after(creating(object{"label": "older"}), refused),
		"its own":       after(creating(object{"label": "old", "net": "old"}, fails("net", "refused"))),
		"by the id":     after(aNet(updating(object{"name": "old", "id": "old-id"}, object{"name": "old"})), creating(object{"label": "old-id"}), waits),
		"a typo":        after(creating(object{"label": "typo"}, fails("label", "does not exist")), creating(object{"net": "typo"}, fails("net", "does not exist"))),
		"twice is fine": after(creating(changer), creating(changer)),
		"a quota": {paths: both, rules: rules{quota.Rule("size")}, plan: plan(
			creating(changer), creating(object{"net": "old", "size": 1}), creating(object{"net": "older", "size": 1}, fails("size", "exceeds")),
		)},
	})
}

func TestARuleWaitsForAChangeToItsOwnObject(t *testing.T) {
	// The label of a test_thing names a net that it changes. The rules are the net's own.
	changes := paths{"label": {Changes: "net"}}
	before, after := object{"name": "old", "size": 1}, object{"name": "old", "size": 2}
	changer, refused := creating(labelled("old")), fails("size", "refused")
	with := func(rule schema.Rule, all ...change) row {
		return row{paths: changes, netRules: rules{rule}, plan: all}
	}
	plain, guard := refusing(0, "size"), refusing(schema.OnDelete|schema.OnReplace)
	run(t, map[string]row{
		"updated":        with(plain, changer, aNet(updating(before, after))),
		"created":        with(plain, creating(labelled("new")), aNet(creating(object{"name": "new", "size": 1}))),
		"renamed":        with(plain, changer, aNet(updating(before, object{"name": "new", "size": 2}))),
		"by its id":      with(plain, creating(labelled("id-1")), aNet(updating(before, after))),
		"a dry run":      with(refusing(schema.OnUpdate), changer, aNet(updating(before, after))),
		"a partial rule": with(partial(plain), changer, aNet(updating(before, after))),
		"another object": with(plain, creating(labelled("older")), aNet(updating(before, after, refused))),
		"no change":      with(plain, keeping(labelled("old")), aNet(updating(before, after, refused))),
		"a delete":       with(refusing(schema.OnDelete), changer, aNet(deleting(before, fails("", "refused")))),
		"a guard":        with(guard, changer, aNet(updating(before, object{"name": "old", "zone": "b"}, fails("", "refused")))),
		"its own change": {
			netPaths: paths{"name": {Provides: "net"}, "label": {Changes: "net"}}, netRules: rules{plain},
			plan: plan(aNet(updating(before, object{"name": "old", "label": "old", "size": 2}, refused))),
		},
	})
}

func TestARuleThatListsObjectsWaitsForChanges(t *testing.T) {
	lists := seeing(ruleOf(0, func(in schema.RuleInput) error { return fmt.Errorf("no net among %d", len(in.Objects("net"))) }, "size")[0], "net")
	after := func(all ...change) row {
		return row{paths: paths{"label": {Changes: "net"}}, rules: rules{lists}, plan: all}
	}
	sized, refused := object{"size": 1}, fails("size", "no net")
	run(t, map[string]row{
		"another's": after(creating(labelled("old")), creating(sized)),
		"kept":      after(keeping(labelled("old")), creating(sized, refused)),
		"its own":   after(creating(object{"label": "old", "size": 1}, refused)),
	})
}

func TestAResourcesOwnUnknownNameIsNoDoubt(t *testing.T) {
	needsNet := rules{seeing(ruleOf(0, func(in schema.RuleInput) error {
		if _, ok := in.Object("net", in.Get("net").(string)); !ok {
			return errors.New("no such net")
		}
		return nil
	}, "net")[0], "net")}
	provides, refers := paths{"name": {Provides: "net"}}, paths{"name": {Provides: "net"}, "net": checked(net.Exists())}
	asks, other := object{"name": unknown, "net": "a"}, creating(object{"name": unknown})
	run(t, map[string]row{
		"a rule":                 {paths: provides, rules: needsNet, plan: plan(creating(asks, fails("net", "no such net")))},
		"a rule, beside another": {paths: provides, rules: needsNet, plan: plan(other, creating(asks, warns("net", "no such net")))},
		"Exists":                 {paths: refers, plan: plan(creating(asks, fails("net", "does not exist").WithCode("missing")))},
		"Exists, beside another": {paths: refers, plan: plan(other, creating(asks, warns("net", "not known until apply")))},
		"Exists, in a replacement": {paths: refers, plan: plan(
			updating(object{"name": "b"}, object{"name": unknown, "net": "a", "zone": "b"}, fails("net", "does not exist").WithCode("missing")),
		)},
	})
}
