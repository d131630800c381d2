package traffic_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/go-cty/cty"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func TestOnlyAFreshAnswerRejects(t *testing.T) {
	all := maps.Clone(forms)
	all["Catalog"] = func(ask ask) validation.Check[string] {
		return (&validation.Kind[string]{Name: "k", List: func(ctx context.Context, _ any) ([]string, error) { return ask(ctx, []string{"old", "new"}) }}).Exists()
	}
	for form, check := range all {
		t.Run(form, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var created atomic.Bool
				exists := check(func(_ context.Context, names []string) ([]string, error) {
					return slices.DeleteFunc(names, func(name string) bool { return name == "new" && !created.Load() }), nil
				})
				r := rig.New(t, rig.Provider(rig.Attributes{
					"absent":  rig.String(validation.Not(exists, "exists")),
					"present": rig.String(exists),
					"either":  rig.String(validation.AnyOf(validation.Offline[string](validation.IsCIDR), exists)),
				}))
				name := cty.StringVal("new")
				expect(t, findings(t.Context(), r, rig.Config{"absent": name})) // the miss is kept
				created.Store(true)
				expect(t, findings(t.Context(), r, rig.Config{"present": name, "either": name}))
			})
		})
	}
}

func TestTyposShareAFreshListing(t *testing.T) {
	for _, mode := range []string{"on", "warn"} {
		synctest.Test(t, func(t *testing.T) {
			a := &api{}
			kind := listed(nil, a, latency, nil)
			kind.Find = nil
			got := everyDiagnostic(t, serve(t, schema.Settings{Mode: mode}, kind.Exists()), 200, func(i int) rig.Config {
				time.Sleep(time.Duration(i%10) * time.Millisecond) // Terraform's requests come one after another
				return x(fmt.Sprint("typo", i))
			})
			if n := count(got, "does not exist"); n != 200 {
				t.Errorf("%s: %d typos found", mode, n)
			}
			a.atMost(t, 2)
		})
	}
}

func TestAKeptListingFailsNoPlan(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, names := &api{}, []string{"old"}
		kind := &validation.Kind[string]{Name: "k", List: func(ctx context.Context, _ any) ([]string, error) {
			return names, a.request(ctx, time.Second)
		}}
		r := serve(t, schema.Settings{Warn: []string{rig.Type + ".x=typo"}}, kind.Exists())
		expect(t, findings(t.Context(), r, x("typo")), `WARNING: k "typo" does not exist`)
		names = []string{"old", "new"}
		expect(t, findings(t.Context(), r, x("new")))
	})
}
