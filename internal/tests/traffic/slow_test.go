package traffic_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/go-cty/cty"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

var everyCase = flag.Bool("every-case", false, "try every slow API with every form and number of checks")

// service describes an API. Some of its requests take the odd time, and the rest the usual one.
type service struct {
	usual, odd time.Duration
	percent    int   // of requests that are odd
	err        error // of the odd ones
}

// ask returns an API that has no names, so that every value ends as an error or a warning.
func (s service) ask() ask {
	var mu sync.Mutex
	random, a := rand.New(rand.NewPCG(1, 2)), &api{}
	return func(ctx context.Context, _ []string) ([]string, error) {
		mu.Lock()
		odd := random.IntN(100) < s.percent
		mu.Unlock()
		if odd {
			return nil, errors.Join(a.request(ctx, s.odd), s.err)
		}
		return nil, a.request(ctx, s.usual)
	}
}

// formsForDistinctValues adds the forms in which each value is a parent of its own.
func formsForDistinctValues() map[string]func(ask) validation.Check[string] {
	all, parents := maps.Clone(forms), []validation.Parent{{Kind: "parent", Attribute: "note"}}
	all["FindIn"] = func(ask ask) validation.Check[string] {
		find := func(ctx context.Context, _ any, _, names []string) ([]string, error) { return ask(ctx, names) }
		return (&validation.Kind[string]{Name: "k", Parents: parents, FindIn: find}).Exists()
	}
	all["ListIn"] = func(ask ask) validation.Check[string] {
		list := func(ctx context.Context, _ any, _ []string) ([]string, error) { return ask(ctx, nil) }
		return (&validation.Kind[string]{Name: "k", Parents: parents, ListIn: list}).Exists()
	}
	return all
}

// planDistinct plans n resources with a value each, which use the checks one after another.
// Without checks that takes no time on the test's clock.
func planDistinct(t *testing.T, s schema.Settings, n int, checks ...validation.Check[string]) (unchecked int, took time.Duration) {
	t.Helper()
	m := rig.Attributes{}
	for i, c := range checks {
		m[fmt.Sprint("c", i)] = rig.String(c)
	}
	p := rig.Provider(m)
	p.Preflight = s
	start := time.Now()
	got := everyDiagnostic(t, rig.New(t, p), n, func(i int) rig.Config {
		name := cty.StringVal(fmt.Sprint(i))
		return rig.Config{"note": name, fmt.Sprint("c", i*len(checks)/n): name}
	})
	rejected, unchecked := count(got, "does not exist"), count(got, "not checked")
	if rejected+unchecked != n {
		t.Errorf("of %d wrong values, %d were rejected and %d reported as not checked", n, rejected, unchecked)
	}
	return unchecked, time.Since(start)
}

func TestAnUnreliableAPICostsLittle(t *testing.T) {
	for name, s := range map[string]service{
		"1% hang":              {latency, never, 1, nil},
		"5% hang":              {latency, never, 5, nil},
		"a third hang":         {latency, never, 33, nil},
		"all hang":             {usual: never},
		"50% fail":             {latency, latency, 50, errors.New("503")},
		"20% fail after 5 s":   {latency, 5 * time.Second, 20, errors.New("504")},
		"20% ask for a second": {latency, latency, 20, schema.RetryAfter(errors.New("429"), time.Second)},
	} {
		for form, check := range formsForDistinctValues() {
			for _, functions := range []int{1, 8} {
				usual := name == "a third hang" || functions == 1 && (name == "all hang" || form == "function" || form == "Exists")
				if !usual && !*everyCase {
					continue
				}
				t.Run(fmt.Sprintf("%s/%s/%d", name, form, functions), func(t *testing.T) {
					synctest.Test(t, func(t *testing.T) {
						ask, checks := s.ask(), make([]validation.Check[string], functions)
						for i := range checks {
							checks[i] = check(ask)
						}
						unchecked, took := planDistinct(t, schema.Settings{}, 1000, checks...)
						t.Logf("%v, %d unchecked", took, unchecked)
						answering := time.Duration(1000-unchecked) * latency / 10 // a healthy API takes as long
						if (took - answering).Round(time.Second) > 25*time.Second {
							t.Errorf("waited %v on the test's clock", took)
						}
					})
				})
			}
		}
	}
}

func TestAnAPIThatAnswersLosesNoCheck(t *testing.T) {
	for name, tc := range map[string]struct {
		resources int
		service
		settings schema.Settings
	}{
		"1.2 s each":             {300, service{usual: 1200 * time.Millisecond}, schema.Settings{}},
		"9.9 s each":             {300, service{usual: 9900 * time.Millisecond}, schema.Settings{}},
		"a fifth take 9 s":       {300, service{latency, 9 * time.Second, 20, nil}, schema.Settings{}},
		"an odd failure":         {2000, service{time.Second, time.Second, 4, errors.New("503")}, schema.Settings{}},
		"a rate limit":           {300, service{usual: latency}, schema.Settings{RequestsPerSecond: 0.5}},
		"a short time-out":       {300, service{usual: 800 * time.Millisecond}, schema.Settings{Timeout: time.Second}},
		"a longer time-out":      {300, service{usual: 25 * time.Second}, schema.Settings{Timeout: 30 * time.Second}},
		"many pauses, if strict": {300, service{latency, latency, 20, schema.RetryAfter(errors.New("429"), 5*time.Second)}, schema.Settings{Mode: "strict"}},
	} {
		for form, check := range forms {
			t.Run(name+"/"+form, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					if unchecked, took := planDistinct(t, tc.settings, tc.resources, check(tc.ask())); unchecked > 0 {
						t.Errorf("%d values were not checked in %v", unchecked, took)
					}
				})
			})
		}
	}
}

func TestAStrictPlanThatHasFailedEndsSoon(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		check := forms["function"](service{latency, never, 20, nil}.ask())
		if unchecked, took := planDistinct(t, schema.Settings{Mode: "strict"}, 1000, check); unchecked == 0 || took > 25*time.Second {
			t.Errorf("%d values were not checked in %v", unchecked, took)
		}
	})
}

func TestABanWithinTheBudgetCostsNoCheck(t *testing.T) {
	for _, tc := range []struct {
		ban, within time.Duration
		unchecked   int
	}{{5 * time.Second, 6 * time.Second, 0}, {18 * time.Second, 19 * time.Second, 0}, {time.Minute, time.Second, 100}} {
		for form, check := range formsForDistinctValues() {
			t.Run(fmt.Sprint(tc.ban, "/", form), func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					a, end := &api{}, time.Now().Add(tc.ban)
					unchecked, took := planDistinct(t, schema.Settings{}, 100, check(func(ctx context.Context, _ []string) ([]string, error) {
						if left := time.Until(end); left > 0 {
							return nil, schema.RetryAfter(errors.New("429"), left)
						}
						return nil, a.request(ctx, latency)
					}))
					if unchecked != tc.unchecked || took > tc.within {
						t.Errorf("%d values were not checked in %v, want %d within %v", unchecked, took, tc.unchecked, tc.within)
					}
				})
			})
		}
	}
}

func TestABrokenFunctionLeavesTheBudgetToOthers(t *testing.T) {
	for name, broken := range map[string]service{"it hangs": {usual: never}, "it fails": {0, 500 * time.Millisecond, 100, errors.New("500")}} {
		for form, check := range forms {
			t.Run(name+"/"+form, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					healthy := service{usual: 2 * time.Second}
					r := rig.New(t, rig.Provider(rig.Attributes{"a": rig.String(check(broken.ask())), "b": rig.String(check(healthy.ask()))}))
					for round := range 20 { // about seven minutes
						plan := func(attribute string) []string {
							return fleet(t, r, 10, func(i int) rig.Config { return rig.Config{attribute: cty.StringVal(fmt.Sprint(round, "-", i))} })
						}
						expect(t, plan("a"), notChecked)
						if count(plan("b"), notChecked) > 0 {
							t.Fatalf("the healthy function was not asked in round %d", round)
						}
						time.Sleep(18 * time.Second)
					}
				})
			})
		}
	}
}

func TestRareHangsCostOnlyTheirOwnValues(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := &api{}
		check := forms["function"](func(ctx context.Context, names []string) ([]string, error) {
			return nil, a.request(ctx, map[bool]time.Duration{true: never, false: 200 * time.Millisecond}[strings.HasSuffix(names[0], "99")])
		})
		if unchecked, _ := planDistinct(t, schema.Settings{}, 1000, check); unchecked != 10 {
			t.Errorf("%d values were not checked, want 10", unchecked)
		}
	})
}

func TestALongApplyRecovers(t *testing.T) {
	for form, check := range forms {
		t.Run(form, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var back atomic.Bool
				a := &api{}
				r := serve(t, schema.Settings{}, check(func(ctx context.Context, names []string) ([]string, error) {
					return names, a.request(ctx, map[bool]time.Duration{true: 5 * time.Second, false: never}[back.Load()])
				}))
				start, i := time.Now(), 0
				for ; i < 180; i++ {
					expect(t, findings(t.Context(), r, oneEach(i)), notChecked)
					time.Sleep(time.Second)
				}
				if lost := time.Since(start) - 3*time.Minute; lost > 25*time.Second {
					t.Errorf("three minutes of work took %v longer", lost)
				}
				back.Store(true)
				for ; len(findings(t.Context(), r, oneEach(i))) > 0; i++ {
					time.Sleep(time.Second)
					if time.Since(start) > 4*time.Minute+15*time.Second {
						t.Fatal("values are still not checked")
					}
				}
				expect(t, fleet(t, r, 10, func(j int) rig.Config { return oneEach(i + j) }))
			})
		})
	}
}
