package traffic_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"

	"github.com/hashicorp/go-cty/cty"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func TestAskOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := &api{}
		c := a.check(latency)
		p := rig.Provider(rig.Attributes{"x": rig.Strings(schema.TypeList, c), "y": rig.String(validation.AllOf(c))})
		r := rig.New(t, p)
		expect(t, fleet(t, r, 200, func(i int) rig.Config {
			return rig.Config{"x": rig.List(numbers(i%20*5, i%20*5+5)...), "y": cty.StringVal("7")}
		}))
		a.expect(t, 100)

		r.Create(rig.Config{})
		r.Plan(t.Context(), x("7"))
		a.expect(t, 100)

		rig.New(t, p).Plan(t.Context(), x("7")) // an alias
		a.expect(t, 101)

		p.SetMeta("another client")
		r.Plan(t.Context(), x("7"))
		a.expect(t, 102)

		one, other := map[string]int{}, map[string]int{} // these cannot be compared
		for _, meta := range []any{one, other, one} {
			p.SetMeta(meta)
			r.Plan(t.Context(), x("7"))
		}
		a.expect(t, 104)
	})
}

func TestClosuresOfOneFunctionShareNothing(t *testing.T) {
	is := func(want string) validation.Check[string] {
		return func(_ context.Context, got string, _ any) error {
			if got != want {
				return errors.New("want " + want)
			}
			return nil
		}
	}
	r := serve(t, schema.Settings{}, validation.AllOf(is("a"), is("b")))
	expect(t, findings(t.Context(), r, x("a", "b")), "ERROR: want b", "ERROR: want a")
}

func TestOnlyDefiniteAnswersAreKept(t *testing.T) {
	for name, tc := range map[string]struct {
		err      error
		requests int
	}{
		"rejection":   {errors.New("no"), 2}, // it is kept, but only a fresh answer rejects
		"warning":     {schema.Warning(errors.New("old")), 1},
		"unavailable": {schema.Unavailable(errors.New("503")), 5},
		"in part":     {errors.Join(errors.New("no"), context.DeadlineExceeded), 2},
	} {
		t.Run(name, func(t *testing.T) {
			a := &api{}
			r := serve(t, schema.Settings{}, validation.Check[string](func(ctx context.Context, _ string, _ any) error {
				return errors.Join(a.request(ctx, 0), tc.err)
			}))
			first := findings(t.Context(), r, x("a"))
			expect(t, findings(t.Context(), r, x("a")), first...)
			a.expect(t, tc.requests)
		})
	}
}

func TestUncached(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b := &api{}, &api{}
		r := serve(t, schema.Settings{}, validation.Uncached(validation.AllOf(a.check(latency), rig.Kind("k", b.finder(latency)).Exists())))
		r.Plan(t.Context(), x("a", "a"))
		r.Plan(t.Context(), x("a"))
		a.expect(t, 3)
		b.expect(t, 2)
	})
}

func TestTheCacheIsBounded(t *testing.T) {
	a := &api{}
	// Each answer brings 30,000 more along.
	r := serve(t, schema.Settings{}, rig.Kind("k", func(ctx context.Context, _ any, names []string) ([]string, error) {
		for i := range 30_000 {
			names = append(names, fmt.Sprint(names[0], "-", i))
		}
		return names, a.request(ctx, 0)
	}).Exists())
	for _, name := range []string{"a", "b", "c", "d", "e", "f", "f-1"} {
		r.Plan(t.Context(), x(name))
	}
	a.expect(t, 6)
	r.Plan(t.Context(), x("a-1"))
	a.expect(t, 7)
}
