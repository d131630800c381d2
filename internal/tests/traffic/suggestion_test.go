package traffic_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/go-cty/cty"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func TestAMissIsListedOnceForASuggestion(t *testing.T) {
	for name, tc := range map[string]struct {
		list     func(context.Context, *api) error
		suggests bool
		wait     time.Duration
	}{
		"answers": {func(ctx context.Context, a *api) error { return a.request(ctx, latency) }, true, latency},
		"fails":   {func(ctx context.Context, a *api) error { return cmp.Or(a.request(ctx, latency), errors.New("403")) }, false, latency},
		"panics":  {func(ctx context.Context, a *api) error { panic(a.request(ctx, latency)) }, false, latency},
		"hangs":   {func(ctx context.Context, a *api) error { return a.request(ctx, never) }, false, 2 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				lists, start := &api{}, time.Now()
				r := serve(t, schema.Settings{}, (&validation.Kind[string]{
					Name: "image",
					Find: func(context.Context, any, []string) ([]string, error) { return nil, nil },
					List: func(ctx context.Context, _ any) ([]string, error) {
						return []string{"debian-12", "debian-13"}, tc.list(ctx, lists)
					},
				}).Exists())
				for range 3 {
					got := r.Plan(t.Context(), x("debian-31"))
					expect(t, rig.Summaries(got), `ERROR: image "debian-31" does not exist`)
					if strings.Contains(got[0].Detail, `Did you mean "debian-13"?`) != tc.suggests {
						t.Errorf("the detail is %q", got[0].Detail)
					}
				}
				lists.expect(t, 1)
				if took := time.Since(start); took > tc.wait+latency {
					t.Errorf("waited %v on the test's clock", took)
				}
			})
		})
	}
}

func TestListingsInManyParentsHoldUpNoCheck(t *testing.T) {
	for _, listing := range []time.Duration{500 * time.Millisecond, never} {
		synctest.Test(t, func(t *testing.T) {
			finds, lists, start := &api{}, &api{}, time.Now()
			r := serve(t, schema.Settings{}, (&validation.Kind[string]{
				Name: "k", Parents: []validation.Parent{{Kind: "parent", Attribute: "note"}},
				FindIn: func(ctx context.Context, _ any, _, _ []string) ([]string, error) {
					return nil, finds.request(ctx, latency)
				},
				ListIn: func(ctx context.Context, _ any, _ []string) ([]string, error) {
					return nil, lists.request(ctx, listing)
				},
			}).Exists())
			got := everyDiagnostic(t, r, 100, func(i int) rig.Config {
				return rig.Config{"note": cty.StringVal(fmt.Sprint(i)), "x": rig.List("typo")}
			})
			if n, took := count(got, "does not exist"), time.Since(start); n != 100 || took > 3*time.Second {
				t.Errorf("listings of %v: found %d typos in %v", listing, n, took)
			}
			lists.atMost(t, 20)
			time.Sleep(time.Hour) // lets the listings end
		})
	}
}
