package preflight_test

import (
	"context"
	"errors"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// nilError panics when its text is read, as a nil pointer in an error does.
type nilError struct{ text string }

func (e *nilError) Error() string { return e.text }

func TestAPanicInAnAuthorsFunctionIsAFinding(t *testing.T) {
	bug := fails("label", "Provider bug").WithCode("bug")
	// Each row also shows that the provider goes on.
	with := func(r row) row {
		r.plan = plan(creating(object{"label": "a", "net": "old"}, bug), creating(named("bad"), fails("name", "no good")).of("test_image"))
		return r
	}
	on := func(check schema.NetworkValidator) row { return with(row{paths: paths{"label": checked(check)}}) }
	exists := func(k validation.Kind[string]) row { k.Name = "job"; return on(k.Exists()) }
	quota := func(q validation.Quota) row {
		if q.Name = "GB"; q.Amount == nil {
			q.Amount = func(context.Context, any, any) (int64, error) { return 1, nil }
		}
		return with(row{rules: rules{q.Rule("label")}})
	}
	broken := validation.Check[string](func(context.Context, string, any) error { panic("oops") })
	inNet := []validation.Parent{{Kind: "net", Attribute: "net"}}
	lookup := validation.Lookup[string, bool]{Fetch: func(context.Context, any, []string) (map[string]bool, error) { panic("oops") }}
	run(t, map[string]row{
		"Check":               on(broken),
		"NetworkValidateFunc": with(row{paths: paths{"label": {NetworkValidateFunc: func(string, any, any) ([]string, []error) { panic("oops") }}}}),
		"Offline":             on(validation.Offline[string](func(any, string) ([]string, []error) { panic("oops") })),
		"a condition":         on(validation.When(broken, goodText)),
		"a check's error":     on(answering((*nilError)(nil))),
		"a finder's error":    exists(validation.Kind[string]{Find: func(context.Context, any, []string) ([]string, error) { return nil, (*nilError)(nil) }}),
		"Find":                exists(validation.Kind[string]{Find: func(context.Context, any, []string) ([]string, error) { panic("oops") }}),
		"List":                exists(validation.Kind[string]{List: func(context.Context, any) ([]string, error) { panic("oops") }}),
		"FindIn":              exists(validation.Kind[string]{Parents: inNet, FindIn: func(context.Context, any, []string, []string) ([]string, error) { panic("oops") }}),
		"ListIn":              exists(validation.Kind[string]{Parents: inNet, ListIn: func(context.Context, any, []string) ([]string, error) { panic("oops") }}),
		"Normalize":           exists(validation.Kind[string]{Find: find, Normalize: func(string) string { panic("oops") }}),
		"Fetch": on(validation.Check[string](func(ctx context.Context, v string, meta any) error {
			_, _, err := lookup.Get(ctx, meta, v)
			return err
		})),
		"Rule":   with(row{rules: ruleOf(0, func(schema.RuleInput) error { panic("oops") }, "label")}),
		"On":     with(row{rules: ruleOf(schema.OnCreate, func(schema.RuleInput) error { panic("oops") }, "label")}),
		"Free":   quota(validation.Quota{Free: func(context.Context, any) (int64, error) { panic("oops") }}),
		"FreeIn": quota(validation.Quota{Scope: "net", FreeIn: func(context.Context, any, string) (int64, error) { panic("oops") }}),
		"Amount": quota(validation.Quota{Free: limitOf(1).Free, Amount: func(context.Context, any, any) (int64, error) { panic("oops") }}),
		"Bind": {
			paths: paths{"label": checked(goodText)}, settings: schema.Settings{Bind: func(*schema.ResourceData, *schema.Settings) error { panic("oops") }},
			plan: plan(creating(labelled("a"), fails("", "Settings.Bind function panicked"))),
		},
	})
}

func TestAPanicInNormalizeBlocksNoDelete(t *testing.T) {
	broken := &validation.Kind[string]{Name: "net", Find: find, Normalize: func(string) string { panic("oops") }}
	owns := paths{"name": {Provides: "net", NetworkValidators: []schema.NetworkValidator{broken.Available()}}}
	run(t, map[string]row{"": {paths: paths{"net": checked(broken.Exists())}, netPaths: owns, plan: plan(
		keeping(named("old")).of("test_net"), deleting(named("old2")).of("test_net"), keeping(object{"net": "old"}), deleting(object{"net": "old2"}),
	)}})
}

// wrapped plans a change of a Framework provider that gives no meta itself.
func wrapped(t *testing.T, meta func() any, checks preflight.Checks, c change) {
	t.Helper()
	inner := fronts.Provider{Types: map[string]fronts.Type{"test_thing": {Attributes: thing()}}}.Unwrapped5()
	server := preflight.Wrap5(inner, preflight.Config{Meta: meta, Resources: map[string]preflight.Checks{"test_thing": checks}})
	plantest.PlanAll(t, fronts.Server{V5: server}.In(c.plantestCase(0))...)[0].Expect(t, c.want...)
}

func TestAPanicInMetaBlocksOnlyWhatNeedsACheck(t *testing.T) {
	broken := func() any { panic("oops") }
	checks := preflight.Checks{Attributes: paths{"label": checked(goodText)}, Rules: rules{limitOf(1).Rule("size")}}
	wrapped(t, broken, checks, creating(labelled("a"), fails("label", "Config.Meta").WithCode("bug")))
	wrapped(t, broken, checks, creating(object{"size": 1}, fails("", "Config.Meta").WithCode("bug")))
	wrapped(t, broken, checks, keeping(object{"label": "a", "size": 1}))
	wrapped(t, broken, checks, deleting(object{"label": "a", "size": 1}))
	startReport(t) // with which a delete has its quota's total
	wrapped(t, broken, checks, deleting(object{"label": "a", "size": 1}))
}

func TestForgettingSetMetaNamesTheCall(t *testing.T) {
	hint := fails("label", "must call preflight.SetMeta").WithCode("bug")
	withClient := validation.WithClient(func(context.Context, string, *fakeAPI) error { return errors.New("not reached") })
	for _, checks := range []preflight.Checks{
		{Attributes: paths{"label": checked(goodText)}},
		{Attributes: paths{"label": checked(withClient)}},
		{Attributes: paths{"label": checked(net.Exists())}},
		{Rules: rules{noting(0, func(in schema.RuleInput) any { return in.Get("label") }, "label")}},
		{Rules: rules{noting(schema.OnCreate, planned("label"), "label")}},
	} {
		wrapped(t, nil, checks, creating(labelled("a"), hint))
	}
}
