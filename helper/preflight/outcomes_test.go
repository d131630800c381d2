package preflight_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// answering returns a check that gives one answer, and notes each value.
func answering(err error) validation.Check[string] {
	return func(_ context.Context, v string, meta any) error { note(meta, "%s", v); return err }
}

// ruleOf returns a rule named "fits" that gives the result of a function.
func ruleOf(on schema.Action, result func(schema.RuleInput) error, inputs ...string) rules {
	return rules{{Name: "fits", On: on, Inputs: inputs, Check: func(_ context.Context, in schema.RuleInput, _ any) error { return result(in) }}}
}

func labelled(label any) object { return object{"label": label} }

// noRetry marks an error as no answer, with a pause that is too long to wait for.
func noRetry(err error) error { return schema.RetryAfter(err, time.Hour) }

var (
	errForbidden = schema.Denied(errors.New("403 Forbidden"))
	errLater     = schema.Postpone("the cluster is starting")
	strict       = schema.Settings{Mode: "strict"}
)

func TestPostpone(t *testing.T) {
	later, a := answering(errLater), labelled("a")
	run(t, map[string]row{
		"shows nothing":      {paths: paths{"label": checked(later)}, plan: plan(creating(a)), asked: []string{"a"}},
		"in strict":          {paths: paths{"label": checked(later)}, settings: strict, plan: plan(creating(a))},
		"wrapped":            {paths: paths{"label": checked(answering(fmt.Errorf("dry run: %w", errLater)))}, plan: plan(creating(a))},
		"in a rule":          {rules: ruleOf(schema.OnCreate, func(schema.RuleInput) error { return errLater }), plan: plan(creating(a))},
		"beside a rejection": {paths: paths{"label": checked(answering(errors.Join(errLater, errors.New("too long"))))}, plan: plan(creating(a, fails("label", "too long")))},
		"one alternative":    {paths: paths{"label": checked(validation.AnyOf(goodText, later))}, plan: plan(creating(labelled("bad")))},
		"negated":            {paths: paths{"label": checked(validation.Not(later, "is reserved"))}, plan: plan(creating(a))},
		"from a finder": {
			paths: paths{"label": checked(rig.Kind("job", func(context.Context, any, []string) ([]string, error) { return nil, errLater }).Exists())},
			plan:  plan(creating(a)),
		},
	})
}

func TestAPostponedValueIsAskedAboutAgain(t *testing.T) {
	onEachFront(t, "", func(t *testing.T, front fronts.Front) {
		answers := []error{errLater, errors.New("too long")}
		next := validation.Check[string](func(context.Context, string, any) (err error) { err, answers = answers[0], answers[1:]; return err })
		row{paths: paths{"label": checked(next)}, plan: plan(creating(labelled("a")), creating(labelled("a"), fails("label", "too long")))}.check(t, front)
	})
}

func TestDenied(t *testing.T) {
	forbidden, denied := answering(errForbidden), warns("label", "403 Forbidden").WithCode("denied")
	jobs := func(first ...plantest.Match) (changes []change) {
		for i := range 6 {
			changes = append(changes, creating(labelled(fmt.Sprint("job", i))))
		}
		changes[0].want = first
		return changes
	}
	eachJobOnce := []string{"job0", "job1", "job2", "job3", "job4", "job5"}
	dryRun := ruleOf(schema.OnCreate, func(in schema.RuleInput) error {
		if in.Get("label") == "bad" {
			return errors.New("the dry run failed")
		}
		return errForbidden
	}, "label")
	finder := rig.Kind("job", func(_ context.Context, meta any, names []string) ([]string, error) {
		note(meta, "%s", strings.Join(names, " "))
		return nil, errForbidden
	}).Exists()
	blocked := fails("label", "403 Forbidden").WithCode("denied")
	run(t, map[string]row{
		"one warning, and no retry": {paths: paths{"label": checked(forbidden)}, plan: jobs(denied), asked: eachJobOnce},
		"from a finder":             {paths: paths{"label": checked(finder)}, plan: jobs(denied), asked: eachJobOnce},
		"a batch is not split": {
			paths: paths{"list": checked(validation.Each(finder))}, asked: []string{"a b c"},
			plan: plan(creating(object{"list": []any{"a", "b", "c"}}, warns("list[0]", "403 Forbidden"))),
		},
		"an equal value is asked about once": {paths: paths{"label": checked(forbidden)}, plan: plan(creating(labelled("a"), denied), creating(labelled("a"))), asked: []string{"a"}},
		"a warning for each check": {
			paths: paths{"label": checked(forbidden), "image": checked(forbidden)},
			plan:  plan(creating(labelled("a"), denied), creating(object{"label": "b", "image": "c"}, warns("image", "403 Forbidden"))),
		},
		"in a replacement":          {paths: paths{"label": checked(forbidden)}, plan: plan(updating(labelled("a"), object{"label": "b", "zone": "b"}, denied), creating(labelled("c")))},
		"the rule stays on":         {rules: dryRun, plan: append(jobs(denied), creating(labelled("bad"), fails("label", "the dry run failed")))},
		"blocks each one in strict": {paths: paths{"label": checked(forbidden)}, settings: strict, plan: plan(creating(labelled("a"), blocked), creating(labelled("b"), blocked))},
	})
}

func TestOneCauseGivesOneWarningForEachCheck(t *testing.T) {
	// failing quotes the value and a request id, as APIs do. A value that starts with "busy" has another cause.
	var requests atomic.Int32
	failing := func(value string) error {
		status := "401 Unauthorized"
		if strings.HasPrefix(value, "busy") {
			status = "503 Service Unavailable"
		}
		return schema.Denied(fmt.Errorf("GET /jobs/%s (%q): %s, request id ab-%d", value, value, status, 400+requests.Add(1)))
	}
	check := validation.Check[string](func(_ context.Context, v string, _ any) error { return failing(v) })
	down := noRetry(errors.New("HTTP 401"))
	twenty := func(want plantest.Match) (changes []change) {
		for i := range 20 {
			changes = append(changes, creating(object{"label": fmt.Sprint(490 + i), "size": 1}))
		}
		changes[0].want = wanted{want}
		return changes
	}
	on := func(c schema.NetworkValidator, changes ...change) row {
		return row{paths: paths{"label": checked(c)}, plan: changes}
	}
	once := warns("label", "get no warning of their own")
	finder := rig.Kind("job", func(context.Context, any, []string) ([]string, error) { return nil, down })
	quota := &validation.Quota{Name: "disks", Free: func(context.Context, any) (int64, error) { return 0, down }}
	hangs := on(validation.Check[string](func(ctx context.Context, _ string, _ any) error { <-ctx.Done(); return ctx.Err() }), twenty(once)...)
	hangs.settings.Timeout = time.Millisecond
	run(t, map[string]row{
		"a check":         on(answering(down), twenty(once)...),
		"texts differ":    on(check, twenty(once)...),
		"a time-out":      hangs,
		"as a warning":    on(answering(schema.Warning(down)), twenty(once)...),
		"a Find":          on(finder.Exists(), twenty(once)...),
		"a rule":          {rules: ruleOf(schema.OnCreate, func(schema.RuleInput) error { return down }, "label"), plan: twenty(once)},
		"a quota":         {rules: rules{quota.Rule("size")}, plan: twenty(warns("size", "401"))},
		"in one resource": {paths: paths{"list": checked(validation.Each(check))}, plan: plan(creating(object{"list": []any{"a", "b", "c"}}, warns("list[0]", "401")))},
		"two causes": on(check,
			creating(labelled("a"), warns("label", "401")), creating(labelled("busy1"), warns("label", "503")), creating(labelled("b")), creating(labelled("busy2")),
		),
		"not lost in a second plan": on(answering(down), keeping(labelled("a")).byFlag(), creating(labelled("b"), once)),
	})
	onEachFront(t, "the report has every value", func(t *testing.T, front fronts.Front) {
		report := startReport(t)
		on(answering(down), twenty(once)...).check(t, front)
		if got := outcomes(report()); !slices.Equal(got, slices.Repeat([]string{"label unanswered unanswered"}, 20)) {
			t.Errorf("the report has %q", got)
		}
	})
}

func TestEachUncheckedValueHasItsOwnError(t *testing.T) {
	onEachFront(t, "", func(t *testing.T, front fronts.Front) {
		r := row{paths: paths{"label": checked(answering(noRetry(errors.New("503"))))}, settings: strict}
		for range 5 {
			r.plan = append(r.plan, creating(labelled("a"), fails("label", "Value was not checked")))
		}
		texts := map[string]bool{}
		for _, findings := range r.check(t, front) {
			texts[findings[0].Detail] = true
		}
		if len(texts) != 5 {
			t.Errorf("Terraform would drop equal errors: %v", texts)
		}
	})
}

func TestStrictSaysOnceThatNothingWasChecked(t *testing.T) {
	in := func(mode string, endpoint any, changes ...change) row {
		return row{
			paths: paths{"label": checked(goodText)}, settings: schema.Settings{Mode: mode}, plan: changes,
			block: object{"endpoint": endpoint}, adjust: func(p *fronts.Provider) { p.Arguments = []string{"endpoint"} },
		}
	}
	bad := labelled("bad")
	run(t, map[string]row{
		"strict":        in("strict", unknown, creating(bad, warns("", "Nothing was checked").WithCode("no_client")), creating(bad)),
		"on":            in("on", unknown, creating(bad)),
		"with a client": in("strict", "here", creating(bad, fails("label", "no good"))),
	})
}

func TestCodesOfFindings(t *testing.T) {
	on := func(check schema.NetworkValidator, want plantest.Match) row {
		return row{paths: paths{"label": checked(check)}, plan: plan(creating(labelled("a"), want))}
	}
	is := func(path, code string) plantest.Match { return fails(path, "Code: "+code+".").WithCode(code) }
	warning := func(path, code string) plantest.Match { return warns(path, "Code: "+code+".").WithCode(code) }
	refers, old := paths{"label": checked(net.Exists())}, named("old")
	run(t, map[string]row{
		"missing":           on(net.Exists(), is("label", "missing")),
		"missing, in AnyOf": on(validation.AnyOf(answering(errors.New("no")), net.Exists()), is("label", "missing")),
		"missing, in AllOf": on(validation.AllOf(goodText, net.Exists()), is("label", "missing")),
		"not_yet":           {paths: refers, plan: plan(creating(object{"name": unknown}).of("test_net"), creating(labelled("a"), warning("label", "not_yet")))},
		"taken":             {plan: ofNets(creating(old, is("name", "taken")))},
		"duplicate":         {plan: ofNets(creating(named("a")), creating(named("a"), is("name", "duplicate")))},
		"handover":          {plan: ofNets(deleting(old), creating(old, warning("name", "handover")))},
		"dangling":          {paths: refers, plan: plan(deleting(old).of("test_net"), keeping(labelled("old"), warning("label", "dangling")))},
		"quota":             {rules: rules{limitOf(1).Rule("size")}, plan: plan(creating(object{"size": 2}, is("size", "quota")))},
		"invalid":           on(answering(errors.New("no")), is("label", "invalid")),
		"invalid, warning":  on(answering(schema.Warning(errors.New("no"))), warning("label", "invalid")),
		"rule":              {rules: ruleOf(0, func(schema.RuleInput) error { return errors.New("no") }, "label"), plan: plan(creating(labelled("a"), is("label", "rule")))},
		"unanswered":        on(answering(noRetry(errors.New("503"))), warning("label", "unanswered")),
		"denied":            on(answering(errForbidden), warning("label", "denied")),
		"bug":               on(validation.Check[string](func(context.Context, string, any) error { panic("oops") }), is("label", "bug")),
	})
}
