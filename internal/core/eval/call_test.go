package eval

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

type authorsFunc = func(ctx context.Context, at *value.Value, arg, meta any) error

func calling(do authorsFunc) *check.Check {
	return &check.Check{Op: check.OpCall, Func: &check.Func{ID: new(int), Do: do}}
}

func TestWhichCallsShareAnAnswer(t *testing.T) {
	for name, test := range map[string]struct {
		err      error
		uncached bool
		second   string
		calls    int
	}{
		"a pass is kept":           {second: "a", calls: 1},
		"for that value only":      {second: "b", calls: 2},
		"unless it is uncached":    {uncached: true, second: "a", calls: 2},
		"a rejection is confirmed": {err: errors.New("no"), second: "a", calls: 2},
		"a warning is kept":        {err: outcome.Warning(errors.New("old")), second: "a", calls: 1},
	} {
		synctest.Test(t, func(t *testing.T) {
			calls := 0
			c := calling(func(context.Context, *value.Value, any, any) error { calls++; return test.err })
			c.Uncached = test.uncached
			r, of := newRun(t), resourceType(field("name", c))
			planned(of, nil, net("a"))(r)
			planned(of, nil, net(test.second))(r)
			if calls != test.calls {
				t.Errorf("%s: %d calls, want %d", name, calls, test.calls)
			}
		})
	}
}

func TestChecksThatAnAuthorCalls(t *testing.T) {
	direct := func(c *check.Check, keep func(error) error) *check.Program {
		return resourceType(field("name", calling(func(ctx context.Context, at *value.Value, _, meta any) error {
			return keep(Direct(ctx, c, at, meta))
		})))
	}
	relay, ignore := func(err error) error { return err }, func(error) error { return nil }
	exists, inParent := named(check.OpExists), named(check.OpExists, "net")
	lookingUp := resourceType(field("name", calling(func(ctx context.Context, at *value.Value, _, meta any) error {
		fetch := func(context.Context, any, []string) (map[string]bool, error) {
			_, err := meta.(*api).list(nil)
			return map[string]bool{"a": true}, err
		}
		_, found, err := Lookup(ctx, meta, "id", 0, fetch, at.Text())
		if err == nil && !found {
			return errors.New("no")
		}
		return err
	})))
	a := net("a")
	runTable(t, direct(exists, relay), "name", map[string]row{
		"it passes":             {before: steps(apiHas("a")), next: a, want: "passes"},
		"it knows the plan":     {before: steps(planned(nets, nil, a)), next: a, want: "passes"},
		"it rejects":            {next: a, want: "rejected missing"},
		"it gets no answer":     {before: steps(apiIsDown), next: a, want: "unavailable unanswered"},
		"its error is ignored":  {of: direct(exists, ignore), next: a, want: "passes"},
		"it cannot judge yet":   {of: direct(inParent, ignore), next: subnet(unknown, "a"), want: "pending unknown"},
		"a taken name is final": {before: steps(apiHas("a")), of: direct(named(check.OpAvailable), relay), next: a, want: "rejected taken"},
		"a taken name may be a tainted resource's": {
			before: steps(apiHas("a"), inState(changers, attributes{"net": "n"})), of: direct(named(check.OpAvailable), relay), next: a, want: "unsure taken",
		},
		"a look-up finds it":       {of: lookingUp, next: a, want: "passes"},
		"a look-up does not":       {of: lookingUp, next: net("b"), want: "rejected invalid"},
		"a look-up gets no answer": {before: steps(apiIsDown), of: lookingUp, next: a, want: "unavailable unanswered"},
	})
}

func TestElementsShareAnAnswerButKeepTheirKeys(t *testing.T) {
	c := calling(func(_ context.Context, at *value.Value, _, _ any) error {
		return fmt.Errorf("%s is wrong", at.FlatKey())
	})
	c.Func.Keyed = true
	shape := &value.Shape{Type: value.Object}
	list := shape.Child("tags")
	list.Type, list.Elem, shape.Fields = value.List, list.Child(""), []*value.Shape{list}
	tags := check.Compile(shape, check.Group(check.OpAll, "", field("tags", check.Group(check.OpEach, "", c))))
	synctest.Test(t, func(t *testing.T) {
		_, findings := newRun(t).plan(change{of: tags, next: attributes{"tags": []any{"x", unknown, "x"}}}, Subject{})
		var got []string
		for _, f := range outcome.Only(outcome.Rejected, findings) {
			got = append(got, f.Message.String())
		}
		if want := "[tags.0 is wrong tags.2 is wrong]"; fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	})
}
