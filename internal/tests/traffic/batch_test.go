package traffic_test

import (
	"context"
	"fmt"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/go-cty/cty"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func TestAskTogether(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := &api{}
		find := a.finder(latency)
		r := rig.New(t, rig.Provider(rig.Attributes{
			"x": rig.Strings(schema.TypeList, rig.Kind("k", find).Exists()),
			"y": rig.String(validation.AnyOf(validation.Offline[string](validation.IsCIDR), rig.Kind("k", find).Exists())),
		}))
		expect(t, fleet(t, r, 10, func(i int) rig.Config {
			return rig.Config{"x": rig.List(numbers(i*5, i*5+5)...), "y": cty.StringVal(fmt.Sprint("y", i))}
		}))
		a.expect(t, 1)

		r.Plan(t.Context(), x(numbers(1000, 1200)...))
		a.expect(t, 3)
	})
}

func TestABatchMayBeLargerThanTheDefault(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := &api{}
		serve(t, schema.Settings{}, (&validation.Kind[string]{Name: "k", BatchSize: 500, Find: a.finder(latency)}).Exists()).Plan(t.Context(), x(numbers(0, 500)...))
		a.expect(t, 1)
	})
}

func TestTheCapAndTheRateLimit(t *testing.T) {
	for name, tc := range map[string]struct {
		settings schema.Settings
		open     int
		took     time.Duration
	}{
		"default": {schema.Settings{}, 16, 4 * latency},
		// The last call queues for far longer than the time-out.
		"two at a time": {schema.Settings{MaxInFlight: 2, Timeout: 2 * latency}, 2, 32 * latency},
		"rate":          {schema.Settings{RequestsPerSecond: 10, Timeout: 2 * latency}, 1, 6300*time.Millisecond + latency},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				a, start := &api{}, time.Now()
				expect(t, rig.Summaries(serve(t, tc.settings, a.check(latency)).Plan(t.Context(), x(numbers(0, 64)...))))
				if took := time.Since(start).Round(time.Millisecond); a.at != tc.open || took != tc.took {
					t.Errorf("%d were open at once for %v; want %d for %v", a.at, took, tc.open, tc.took)
				}
			})
		})
	}
}

func doubler(a *api, size int) validation.Lookup[int, int] {
	return validation.Lookup[int, int]{BatchSize: size, Fetch: func(ctx context.Context, _ any, keys []int) (map[int]int, error) {
		values := map[int]int{}
		for _, key := range keys {
			if key != 13 {
				values[key] = 2 * key
			}
		}
		return values, a.request(ctx, latency)
	}}
}

func using(l validation.Lookup[int, int]) validation.Check[string] {
	return func(ctx context.Context, text string, meta any) error {
		n, _ := strconv.Atoi(text)
		switch got, found, err := l.Get(ctx, meta, n); {
		case err != nil:
			return err
		case !found || got != 2*n:
			return fmt.Errorf("%d gave %d, %v", n, got, found)
		}
		return nil
	}
}

func TestWaitingOnALookupTakesNoSlotAndNoTime(t *testing.T) {
	for size, requests := range map[int]int{0: 1, 1: 40} {
		synctest.Test(t, func(t *testing.T) {
			a := &api{}
			r := serve(t, schema.Settings{MaxInFlight: 1, Timeout: 2 * latency}, using(doubler(a, size)))
			expect(t, findings(t.Context(), r, x(numbers(0, 40)...)), "ERROR: 13 gave 0, false")
			a.expect(t, requests)
		})
	}
}

func TestLookupsThatUseThemselves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var l validation.Lookup[int, int]
		l.Fetch = func(ctx context.Context, meta any, keys []int) (map[int]int, error) {
			values := map[int]int{}
			for _, key := range keys {
				if key == 0 {
					values[key] = 0
					continue
				}
				before, _, err := l.Get(ctx, meta, key-1) // which is in this very batch
				if err != nil {
					return nil, err
				}
				values[key] = before + 2
			}
			return values, nil
		}
		r := serve(t, schema.Settings{MaxInFlight: 1}, using(l))
		expect(t, findings(t.Context(), r, x("3", "2", "1")))
		expect(t, findings(t.Context(), r, x("-1")), "ERROR: Provider bug in the check of x")
	})
}

func TestAPanicReachesEveryWaiter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := &api{}
		r := serve(t, schema.Settings{}, rig.Kind("k", func(ctx context.Context, _ any, _ []string) ([]string, error) {
			panic(a.request(ctx, latency))
		}).Exists())
		results := make(chan []string)
		for _, name := range []string{"a", "b", "a"} {
			go func() { results <- findings(t.Context(), r, x(name)) }()
		}
		for range 3 {
			expect(t, <-results, "ERROR: Provider bug in the check of x")
		}
		a.expect(t, 1)
	})
}

func TestNamesGatherWhileABatchIsOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := &api{}
		r := serve(t, schema.Settings{}, rig.Kind("k", a.finder(latency)).Exists())
		expect(t, fleet(t, r, 4, func(i int) rig.Config {
			time.Sleep(time.Duration(i) * 6 * time.Millisecond)
			return x(fmt.Sprint(i))
		}))
		a.expect(t, 2)
	})
}
