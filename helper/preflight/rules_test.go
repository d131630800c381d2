package preflight_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// noting is a rule that notes what describe returns.
func noting(on schema.Action, describe func(in schema.RuleInput) any, inputs ...string) schema.Rule {
	return schema.Rule{Name: "noting", On: on, Inputs: inputs, Check: func(_ context.Context, in schema.RuleInput, meta any) error {
		note(meta, "%v", describe(in))
		return nil
	}}
}

func refusing(on schema.Action, inputs ...string) schema.Rule {
	return schema.Rule{Name: "refusing", On: on, Inputs: inputs, Check: func(context.Context, schema.RuleInput, any) error { return errors.New("refused") }}
}

func partial(r schema.Rule) schema.Rule {
	r.Partial = true
	return r
}

func planned(path string) func(schema.RuleInput) any {
	return func(in schema.RuleInput) any { return fmt.Sprint(in.Planned(path)) }
}

const anyAction = schema.OnCreate | schema.OnUpdate | schema.OnReplace | schema.OnDelete

func TestRuleRunsOnceForEachAction(t *testing.T) {
	names := map[schema.Action]string{schema.OnCreate: "create", schema.OnUpdate: "update", schema.OnReplace: "replace", schema.OnDelete: "delete"}
	describe := func(in schema.RuleInput) any {
		zone, _ := in.Planned("zone")
		return fmt.Sprintf("%s %s %s>%s", names[in.Action()], in.ID(), in.Prior("zone"), zone)
	}
	a, b := object{"zone": "a"}, object{"zone": "b"}
	all := plan(creating(b), creating(b), updating(a, object{"zone": "a", "label": "x"}), updating(a, b), deleting(a), keeping(a))
	run(t, map[string]row{
		"any":     {rules: rules{noting(anyAction, describe)}, plan: all, asked: []string{"create  >b", "create  >b", "update id-2 a>a", "replace id-3 a>b", "delete id-4 a>"}},
		"create":  {rules: rules{noting(schema.OnCreate, describe)}, plan: all, asked: []string{"create  >b", "create  >b"}},
		"update":  {rules: rules{noting(schema.OnUpdate, describe)}, plan: all, asked: []string{"update id-2 a>a"}},
		"replace": {rules: rules{noting(schema.OnReplace, describe)}, plan: all, asked: []string{"replace id-3 a>b"}},
		"delete":  {rules: rules{noting(schema.OnDelete, describe)}, plan: all, asked: []string{"delete id-4 a>"}},
		"by flag": {rules: rules{noting(anyAction, describe)}, plan: plan(keeping(a).byFlag()), asked: []string{"replace id-0 a>a"}},
		"refused": {rules: rules{refusing(anyAction)}, plan: plan(
			creating(b, fails("", "refused")), updating(a, b, fails("", "refused")), deleting(a, fails("", "Nothing has been destroyed")), keeping(a),
		)},
	})
}

func TestRuleReadsTheChange(t *testing.T) {
	run(t, map[string]row{
		"from the state": {rules: rules{noting(anyAction, planned("tier"))}, asked: []string{"goldtrue", "false", "false"}, plan: plan(
			updating(object{"tier": "gold"}, object{"label": "x"}), creating(object{}), updating(object{"tier": "gold"}, object{"zone": "b"}),
		)},
		"default": {rules: rules{noting(anyAction, planned("type"))}, plan: plan(creating(object{})), asked: []string{"smalltrue"}},
		"in a block": {
			rules: rules{noting(anyAction, func(in schema.RuleInput) any {
				return fmt.Sprint(in.Prior("disk.0.type"), in.Prior("disk.1.type"), in.Prior("size"))
			})},
			plan: plan(deleting(object{"disk": []any{object{"type": "ssd"}}})), asked: []string{"ssd0"},
		},
		"whole": {
			rules: rules{noting(anyAction, func(in schema.RuleInput) any {
				v, known := in.Planned("")
				return fmt.Sprint(v.(object)["list"], v.(object)["size"], known)
			})},
			plan: plan(creating(object{"list": []any{"a"}, "size": 3})), asked: []string{"[a] 3 true"},
		},
		"wrong path":    {rules: rules{noting(anyAction, planned("imgae"))}, plan: plan(creating(object{}, fails("", `did you mean "image"`)))},
		"without an On": {rules: rules{noting(0, planned("image"), "image")}, plan: plan(creating(object{"image": "a"}, fails("image", "must set On")))},
	})
}

func TestRuleWaits(t *testing.T) {
	refers := paths{"net": checked(net.Exists())}
	newNet, oldNet := creating(object{"name": "new"}).of("test_net"), object{"name": "old"}
	refused := fails("net", "refused")
	run(t, map[string]row{
		"for any unknown": {rules: rules{refusing(anyAction)}, plan: plan(creating(object{"disk": []any{object{"label": unknown}}}))},
		"never, to guard the old object": {paths: refers, rules: rules{refusing(schema.OnDelete | schema.OnReplace)}, plan: plan(newNet,
			updating(object{}, object{"zone": "b", "net": "new", "image": unknown}, fails("", "refused")),
		)},
		"only for its inputs": {rules: rules{refusing(anyAction, "net")}, plan: plan(creating(object{"net": unknown}), creating(object{"net": "a", "label": unknown}, refused))},
		"unless partial":      {rules: rules{partial(noting(anyAction, planned("image")))}, plan: plan(creating(object{"image": unknown})), asked: []string{"false"}},
		"for a new object":    {paths: refers, rules: rules{refusing(schema.OnCreate)}, plan: plan(newNet, creating(object{"net": "new"}))},
		"also without an On":  {paths: refers, rules: rules{refusing(0, "net")}, plan: plan(newNet, creating(object{"net": "new"}))},
		"for a changing one": {paths: refers, rules: rules{refusing(0, "net")}, plan: plan(
			updating(oldNet, object{"name": "old", "size": 2}).of("test_net"), creating(object{"net": "old"}),
		)},
		"not for one that stays": {paths: refers, rules: rules{refusing(0, "net")}, plan: plan(keeping(oldNet).of("test_net"), creating(object{"net": "old"}, refused))},
		"partial hides a new one": {
			paths: refers, rules: rules{partial(noting(anyAction, planned("net")))}, plan: plan(newNet, creating(object{"net": "new"})), asked: []string{"new", "false"},
		},
	})
}

func TestRuleAddsNoComplaintToACheck(t *testing.T) {
	zone, typo := paths{"zone": checked(goodText)}, plan(creating(object{"zone": "bad", "image": "a"}, fails("zone", "no good")))
	run(t, map[string]row{
		"about values":       {paths: zone, rules: rules{refusing(0, "image", "zone")}, plan: typo},
		"about the resource": {paths: zone, rules: rules{refusing(anyAction)}, plan: typo},
		"about one excused": {
			paths: zone, rules: rules{refusing(anyAction)}, settings: schema.Settings{Skip: []string{"test_thing.zone=bad"}}, plan: plan(creating(object{"zone": "bad"})),
		},
		"about another": {paths: zone, rules: rules{refusing(0, "image")}, plan: plan(
			creating(object{"zone": "bad", "image": "a"}, fails("zone", "no good"), fails("image", "refused")),
		)},
	})
}

func TestRuleAboutAChangeFollowsTheSettings(t *testing.T) {
	quoting := schema.Rule{Name: "quoting", On: anyAction, Check: func(_ context.Context, in schema.RuleInput, _ any) error {
		next, _ := in.Planned("password")
		return fmt.Errorf("from %s to %s.", in.Prior("password"), next) // the stop marks the end
	}}
	hanging := schema.Rule{Name: "hanging", On: anyAction, Check: func(ctx context.Context, _ schema.RuleInput, _ any) error {
		<-ctx.Done()
		return ctx.Err()
	}}
	const hidden = "(sensitive value of password)"
	run(t, map[string]row{
		"warn": {rules: rules{refusing(anyAction)}, settings: schema.Settings{Mode: "warn"}, plan: plan(
			deleting(object{}, warns("", "refused")), updating(object{}, object{"zone": "b"}, warns("", "refused")),
		)},
		"skip":     {rules: rules{refusing(anyAction)}, settings: schema.Settings{Skip: []string{"test_thing.refusing"}}, plan: plan(creating(object{}), deleting(object{}))},
		"deadline": {rules: rules{hanging}, settings: schema.Settings{Mode: "strict", Timeout: time.Millisecond}, plan: plan(deleting(object{}, fails("", "not checked")))},
		"secrets": {rules: rules{quoting}, plan: plan(
			updating(object{"password": "hunter2"}, object{"password": "hunter3"}, fails("", "from "+hidden+" to "+hidden+".")),
			deleting(object{"password": "hunter4"}, fails("", "from "+hidden+" to .")),
		)},
	})
}

func TestAWarningOfAMissingNameSilencesTheRulesThatReadIt(t *testing.T) {
	lenient := *net
	lenient.WarnIfMissing = true
	with := func(rule schema.Rule, c change) row {
		return row{paths: paths{"net": checked(lenient.Exists()), "list": checked(validation.Each(lenient.Exists()))}, rules: rules{rule}, plan: plan(c)}
	}
	typo, missing, dryRun := object{"net": "typo", "size": 1}, warns("net", "does not exist"), refusing(schema.OnCreate|schema.OnReplace)
	run(t, map[string]row{
		"a dry run":         with(dryRun, creating(typo, missing)),
		"in a list":         with(dryRun, creating(object{"list": []any{"typo"}}, warns("list[0]", "does not exist"))),
		"in a replacement":  with(dryRun, updating(object{}, object{"net": "typo", "zone": "b"}, missing)),
		"an input":          with(refusing(0, "net"), creating(typo, missing)),
		"not another input": with(refusing(0, "size"), creating(typo, missing, fails("size", "refused"))),
		"not a right name":  with(dryRun, creating(object{"net": "old"}, fails("", "refused"))),
	})
}
