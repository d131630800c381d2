package traffic_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/go-cty/cty"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// listed returns a check of a kind that has the names 0 to 999, and can find and list them.
// The list also lacks "alias", which only Find accepts.
func listed(finds, lists *api, listing time.Duration, listErr error) *validation.Kind[string] {
	return &validation.Kind[string]{
		Name: "k",
		Find: func(ctx context.Context, _ any, names []string) ([]string, error) {
			return slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, "new") }), finds.request(ctx, latency)
		},
		List: func(ctx context.Context, _ any) ([]string, error) {
			return numbers(0, 1000), cmp.Or(lists.request(ctx, listing), listErr)
		},
	}
}

func oneEach(i int) rig.Config { return x(fmt.Sprint(i)) }

func TestFindingOrListing(t *testing.T) {
	for name, tc := range map[string]struct {
		resources           int
		config              func(int) rig.Config
		listing             time.Duration
		listErr             error
		finds, lists, trips int
	}{
		"a small plan":      {19, oneEach, latency, nil, 2, 0, 2},
		"one wide resource": {1, func(int) rig.Config { return x(numbers(0, 200)...) }, latency, nil, 2, 0, 1},
		"few values":        {400, func(i int) rig.Config { return oneEach(i % 5) }, latency, nil, 1, 0, 1},
		"a large plan":      {400, oneEach, latency, nil, 2, 1, 2},
		"a list that hangs": {400, oneEach, never, nil, 40, 1, 40},
		"a list that fails": {400, oneEach, latency, errors.New("403"), 40, 1, 40},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				finds, lists, start := &api{}, &api{}, time.Now()
				expect(t, fleet(t, serve(t, schema.Settings{}, listed(finds, lists, tc.listing, tc.listErr).Exists()), tc.resources, tc.config))
				finds.expect(t, tc.finds)
				lists.expect(t, tc.lists)
				if took := time.Since(start); took > time.Duration(tc.trips)*(latency+5*time.Millisecond) {
					t.Errorf("waited %v on the test's clock, more than %d round trips", took, tc.trips)
				}
			})
		})
	}
}

func TestAListRejectsNothingByItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		finds, lists := &api{}, &api{}
		kind := listed(finds, lists, latency, nil)
		r := rig.New(t, rig.Provider(rig.Attributes{"x": rig.Strings(schema.TypeList, kind.Exists()), "name": rig.String(kind.Available())}))
		expect(t, fleet(t, r, 100, func(i int) rig.Config { return rig.Config{"name": cty.StringVal(fmt.Sprint("new", i))} }))
		finds.atMost(t, 3)
		expect(t, findings(t.Context(), r, x("alias", "new")), `ERROR: k "new" does not exist`)
		expect(t, findings(t.Context(), r, rig.Config{"name": cty.StringVal("7")}), `ERROR: k "7" already exists`)
		lists.expect(t, 1)
	})
}

func TestAListingHasALongerTimeout(t *testing.T) {
	for _, tc := range []struct {
		listing, own time.Duration
		want         string
	}{
		{12 * time.Second, 0, `ERROR: k "typo" does not exist`},
		{50 * time.Second, time.Minute, `ERROR: k "typo" does not exist`},
		{50 * time.Second, 0, notChecked},
	} {
		synctest.Test(t, func(t *testing.T) {
			kind := listed(nil, &api{}, tc.listing, nil)
			kind.Find, kind.ListTimeout = nil, tc.own
			expect(t, rig.Summaries(serve(t, schema.Settings{}, kind.Exists()).Plan(t.Context(), x("typo"))), tc.want)
		})
	}
}

func TestAnApplyAsksEachQuestionOnce(t *testing.T) {
	for name, tc := range map[string]struct {
		check    func(*api) validation.Check[string]
		requests int
	}{
		"function": {func(a *api) validation.Check[string] { return a.check(latency) }, 5},
		"Exists":   {func(a *api) validation.Check[string] { return rig.Kind("k", a.finder(latency)).Exists() }, 5},
		"Catalog": {func(a *api) validation.Check[string] {
			return (&validation.Kind[string]{Name: "k", List: listed(nil, a, latency, nil).List}).Exists()
		}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				a := &api{}
				r := serve(t, schema.Settings{}, tc.check(a))
				for i := range 50 {
					expect(t, findings(t.Context(), r, oneEach(i%5)))
					r.Create(oneEach(i % 5))
				}
				a.expect(t, tc.requests)
			})
		})
	}
}

func TestAKeptAnswerDoesNotOutliveItsObject(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var deleted atomic.Bool
		name := rig.String()
		name.Provides = "k"
		r := rig.New(t, rig.Provider(rig.Attributes{"name": name, "x": rig.Strings(schema.TypeList,
			rig.Kind("k", func(_ context.Context, _ any, names []string) ([]string, error) {
				return slices.DeleteFunc(names, func(string) bool { return deleted.Load() }), nil
			}).Exists(),
		)}))
		expect(t, findings(t.Context(), r, x("a")))
		r.Delete(rig.Config{"id": cty.StringVal("1"), "name": cty.StringVal("a")})
		deleted.Store(true)
		expect(t, findings(t.Context(), r, x("a")), `ERROR: k "a" does not exist`)
	})
}
