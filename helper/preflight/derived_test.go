package preflight_test

import (
	"context"
	"errors"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// field derives the i-th of the fields in a text such as "a/b".
func field(from string, i int, validators ...schema.NetworkValidator) schema.Derived {
	return schema.Derived{From: []string{from}, NetworkValidators: validators, Value: func(in schema.RuleInput) any {
		if fields := strings.Split(in.Get(from).(string), "/"); i < len(fields) {
			return fields[i]
		}
		return nil
	}}
}

func label(text any) object { return object{"label": text} }

func TestDerivedIsChecked(t *testing.T) {
	second := derived{"second": field("label", 1, goodText)}
	all := derived{"all": {
		From: []string{"label"}, NetworkValidators: []schema.NetworkValidator{validation.Each(goodText)},
		Value: func(in schema.RuleInput) any { return strings.Split(in.Get("label").(string), "/") },
	}}
	joined := derived{"joined": {From: []string{"label", "type", "tier"}, NetworkValidators: []schema.NetworkValidator{goodText}, Value: func(in schema.RuleInput) any {
		return in.Get("label").(string) + "+" + in.Get("type").(string) + "+" + in.Get("tier").(string)
	}}}
	skipping := func(entry string) schema.Settings { return schema.Settings{Skip: []string{entry}} }
	run(t, map[string]row{
		"at its source":      {derived: second, plan: plan(creating(label("bad/a")), creating(label("a/bad"), fails("label", "test_thing.second=bad")))},
		"not if unset":       {derived: second, plan: plan(creating(object{}), creating(label("bad"))), asked: nothing},
		"not while unknown":  {derived: second, plan: plan(creating(label(unknown))), asked: nothing},
		"not if it is equal": {derived: second, plan: plan(keeping(label("a/bad")), updating(label("a/bad"), label("b/bad"))), asked: nothing},
		"if it changes":      {derived: second, plan: plan(updating(label("a/b"), label("a/c")), updating(object{}, label("a/d"))), asked: []string{"c", "d"}},
		"in a replacement":   {derived: second, plan: plan(updating(label("a/bad"), object{"label": "a/bad", "zone": "b"}, fails("label", "no good")))},
		"by element":         {derived: all, plan: plan(updating(label("bad/a"), label("b/bad/a")), creating(label("a/bad"), fails("label", "no good")))},
		"in a block": {
			derived: derived{"second": field("disk.0.type", 1, goodText)},
			plan:    plan(creating(object{}), creating(object{"disk": []any{object{"type": "a/bad"}}}, fails("disk[0].type", "no good"))),
		},
		"from defaults and the state": {derived: joined, asked: []string{"a+small+gold"}, plan: plan(
			creating(label("left to the API")), updating(object{"tier": "gold"}, label("a")),
		)},
		"unless skipped": {derived: second, settings: skipping("test_thing.second"), plan: plan(creating(label("a/bad"))), asked: nothing},
		"or excused":     {derived: second, settings: skipping("test_thing.second=bad"), plan: plan(creating(label("a/bad")))},
		"as a secret": {
			derived: derived{"second": field("password", 1, goodText)},
			plan:    plan(creating(object{"password": "a/bad-secret"}, fails("password", "(sensitive value of second) is no good"))),
		},
	})
}

func TestDerivedNames(t *testing.T) {
	provided, named := field("label", 0, net.Available()), field("image", 0, net.Exists())
	provided.Provides, provided.Exposes = "net", []string{"second"}
	names := derived{"provided": provided, "named": named, "second": field("label", 1)}
	list := derived{"named": named, "nets": {
		From: []string{"label"}, Provides: "net", Value: func(in schema.RuleInput) any { return strings.Split(in.Get("label").(string), "/") },
	}}
	subnet := &validation.Kind[string]{
		Name: "subnet", Parents: []validation.Parent{{Kind: "net", Attribute: "first"}},
		FindIn: func(ctx context.Context, meta any, parents, names []string) ([]string, error) {
			note(meta, "in %s", parents[0])
			return find(ctx, meta, names)
		},
	}
	changer := field("label", 0)
	changer.Changes = "net"
	image := func(text string) object { return object{"image": text} }
	run(t, map[string]row{
		"provides":  {derived: names, plan: plan(creating(label("new/x")), creating(image("new/y")), creating(image("typo/y"), fails("image", "does not exist")))},
		"several":   {derived: list, plan: plan(creating(label("a/b")), creating(image("a")), creating(image("b")))},
		"duplicate": {derived: names, plan: plan(creating(label("new/x")), creating(label("new/y"), fails("label", "also claimed")))},
		"its own":   {derived: names, plan: plan(updating(label("old/x"), object{"label": "old/y", "zone": "b"}))},
		"deleted":   {derived: names, plan: plan(deleting(label("old/x")), keeping(image("old/y"), warns("image", "still named")))},
		"exposed":   {derived: names, rules: showsNet, plan: plan(keeping(label("a/x")), creating(object{"net": "a"})), asked: []string{"keep a map[second:x]"}},
		"a parent": {
			derived: derived{"first": field("label", 0), "second": field("label", 1, subnet.Exists())},
			plan:    plan(updating(label("a/old"), label("b/old"))), asked: []string{"in b", "old"},
		},
		"changes": {derived: derived{"changed": changer, "named": named}, rules: rules{refusing(0, "named")}, plan: plan(
			creating(label("old/x")), creating(image("old/y")), creating(image("older/y"), fails("image", "refused")),
		)},
		"its source waits too": {derived: names, rules: rules{refusing(0, "image")}, plan: plan(
			creating(label("new/x")), creating(image("new/y")), creating(image("old/y"), fails("image", "refused")),
		)},
		"and gets one finding": {derived: names, rules: rules{refusing(0, "image")}, plan: plan(creating(image("typo/y"), fails("image", "does not exist")))},
	})
}

func TestDerivedInRules(t *testing.T) {
	second := derived{"second": field("label", 1)}
	amount := derived{"first": field("label", 0), "amount": {From: []string{"label"}, Value: func(in schema.RuleInput) any {
		_, digits, _ := strings.Cut(in.Get("label").(string), "/")
		n, _ := strconv.Atoi(digits)
		return n
	}}}
	quota := &validation.Quota{Name: "cores", Scope: "first", FreeIn: func(context.Context, any, string) (int64, error) { return 3, nil }}
	run(t, map[string]row{
		"an input": {
			derived: second, rules: rules{noting(0, func(in schema.RuleInput) any { return in.Get("second") }, "second")}, asked: []string{"c"},
			plan: plan(updating(label("a/b"), label("x/b")), updating(label("a/b"), label("a/c")), creating(label("a")), creating(label(unknown))),
		},
		"before a delete": {
			derived: second, rules: rules{noting(schema.OnDelete, func(in schema.RuleInput) any { return in.Prior("second") })},
			plan: plan(deleting(label("a/b"))), asked: []string{"b"},
		},
		"no part of the whole": {derived: second, plan: plan(creating(label("a/b"))), asked: []string{"<nil>"}, rules: rules{noting(anyAction, func(in schema.RuleInput) any {
			whole, _ := in.Planned("")
			return whole.(object)["second"]
		})}},
		"a quota": {derived: amount, rules: rules{quota.Rule("amount")}, plan: plan(
			updating(label("a/5"), label("a/7")), creating(label("b/3")), creating(label("a/2"), fails("label", "it needs 4 more, and 3 is free")),
		)},
	})
}

func TestAFaultInADerivedValueCostsOnlyItself(t *testing.T) {
	faulty := func(value func() any) row {
		return row{
			paths: paths{"image": checked(goodText)}, rules: rules{refusing(0, "faulty")},
			derived: derived{"second": field("label", 1, goodText), "faulty": {
				From: []string{"label"}, Provides: "net", NetworkValidators: []schema.NetworkValidator{goodText}, Value: func(schema.RuleInput) any { return value() },
			}},
			plan: plan(
				creating(object{"label": "a/odd", "image": "bad"}, fails("label", "Provider bug in the check of faulty"), warns("label", "odd"), fails("image", "no good")),
				keeping(label("a/b")), updating(label("a/b"), object{"label": "a/b", "size": 1}), deleting(label("a/b")),
			),
		}
	}
	run(t, map[string]row{
		"a panic":      faulty(func() any { panic(errors.New("no")) }),
		"Goexit":       faulty(func() any { runtime.Goexit(); return nil }),
		"a wrong type": faulty(func() any { return true }),
	})
}

// An import may leave out a required value, and a derived one may have panicked.
func TestAStateThatLacksAValueIsNotTakenForEmpty(t *testing.T) {
	required := func(names ...string) func(*fronts.Provider) {
		return func(p *fronts.Provider) {
			for _, name := range names {
				a := p.Types["test_thing"].Attributes[name]
				a.Optional, a.Required = false, true
			}
		}
	}
	fragile := derived{"first": {From: []string{"label"}, NetworkValidators: []schema.NetworkValidator{net.Available()}, Value: func(in schema.RuleInput) any {
		text := in.Get("label").(string)
		return text[:strings.Index(text, "/")]
	}}}
	ownName, mayBeOwn := paths{"label": checked(net.Available())}, warns("label", "only if it belongs to this resource")
	run(t, map[string]row{
		"a name":              {adjust: required("label"), paths: ownName, plan: plan(updating(object{}, label("old"), mayBeOwn))},
		"an optional name":    {paths: ownName, plan: plan(updating(object{}, label("old"), fails("label", "already exists")))},
		"a derived name":      {adjust: required("label"), derived: fragile, plan: plan(updating(object{}, label("old/x"), mayBeOwn))},
		"one that panicked":   {derived: fragile, plan: plan(updating(label("broken"), label("old/x"), mayBeOwn))},
		"one that was nil":    {derived: derived{"second": field("label", 1, net.Available())}, plan: plan(updating(label("broken"), label("x/old"), mayBeOwn))},
		"an amount":           {adjust: required("size"), rules: rules{limitOf(10).Rule("size")}, plan: plan(updating(object{}, object{"size": 90}), creating(object{"size": 10}))},
		"an amount, replaced": {adjust: required("size"), rules: rules{limitOf(10).Rule("size")}, plan: plan(updating(object{}, object{"size": 90, "zone": "b"}))},
	})
}
