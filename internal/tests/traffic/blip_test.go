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

// ask is one request to an API that has every name but those with "typo".
type ask func(ctx context.Context, names []string) (found []string, err error)

// forms are the ways in which a check can ask.
var forms = map[string]func(ask) validation.Check[string]{
	"function": func(ask ask) validation.Check[string] {
		return func(ctx context.Context, name string, _ any) error {
			found, err := ask(ctx, []string{name})
			return verdict(len(found) > 0, schema.Unavailable(err))
		}
	},
	"Exists": func(ask ask) validation.Check[string] {
		return rig.Kind("k", func(ctx context.Context, _ any, names []string) ([]string, error) { return ask(ctx, names) }).Exists()
	},
	"Lookup": func(ask ask) validation.Check[string] {
		l := validation.Lookup[string, bool]{Fetch: func(ctx context.Context, _ any, names []string) (map[string]bool, error) {
			found, err := ask(ctx, names)
			values := map[string]bool{}
			for _, name := range found {
				values[name] = true
			}
			return values, err
		}}
		return func(ctx context.Context, name string, meta any) error {
			_, found, err := l.Get(ctx, meta, name)
			return verdict(found, err)
		}
	},
}

func verdict(found bool, err error) error {
	if err == nil && !found {
		return errors.New("does not exist")
	}
	return err
}

// failing answers unless fault returns an error.
func (a *api) failing(fault func(names []string) error) ask {
	return func(ctx context.Context, names []string) ([]string, error) {
		if err := cmp.Or(fault(names), a.request(ctx, latency)); err != nil {
			return nil, err
		}
		return slices.DeleteFunc(names, func(name string) bool { return strings.Contains(name, "typo") }), nil
	}
}

// withTypos gives each resource five names of its own, and every tenth a typo.
func withTypos(i int) rig.Config {
	names := numbers(i*5, i*5+5)
	if i%10 == 0 {
		names[4] += "typo"
	}
	return x(names...)
}

func count(summaries []string, part string) int {
	return len(slices.DeleteFunc(slices.Clone(summaries), func(s string) bool { return !strings.Contains(s, part) }))
}

func TestABlipLeavesTheRestChecked(t *testing.T) {
	lasting := func(d time.Duration, err error) func([]string) error {
		start := time.Now()
		return func([]string) error {
			if time.Since(start) < d {
				return err
			}
			return nil
		}
	}
	poisoned := func(bad ...string) func([]string) error {
		return func(names []string) error {
			if slices.ContainsFunc(names, func(name string) bool { return slices.Contains(bad, name) }) {
				return errors.New("400")
			}
			return nil
		}
	}
	for name, tc := range map[string]struct {
		fault     func() func([]string) error
		unchecked int
	}{
		"one 503": {func() func([]string) error {
			var failed atomic.Bool
			return func([]string) error {
				if failed.Swap(true) {
					return nil
				}
				return errors.New("503")
			}
		}, 0},
		"429 for 0.2 s": {func() func([]string) error { return lasting(200*time.Millisecond, errors.New("429")) }, 0},
		"429 for 1 s":   {func() func([]string) error { return lasting(time.Second, errors.New("429")) }, 0},
		"told to wait 2.5 s": {func() func([]string) error {
			return lasting(2500*time.Millisecond, schema.RetryAfter(errors.New("429"), 2500*time.Millisecond))
		}, 0},
		"one value gives 400":     {func() func([]string) error { return poisoned("7") }, 1},
		"several values give 400": {func() func([]string) error { return poisoned("1", "7", "18", "26", "33", "41", "47", "500") }, 8},
	} {
		for form, check := range forms {
			t.Run(name+"/"+form, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					got := everyDiagnostic(t, serve(t, schema.Settings{}, check(new(api).failing(tc.fault()))), 200, withTypos)
					if typos, unchecked := count(got, "does not exist"), count(got, notChecked); typos != 20 || unchecked != tc.unchecked {
						t.Errorf("%d typos found and %d values unchecked, want 20 and %d", typos, unchecked, tc.unchecked)
					}
				})
			})
		}
	}
}

func TestAnAPIThatAlwaysRefusesCostsLittle(t *testing.T) {
	const kinds, resources = 8, 500
	for name, config := range map[string]func(i int) rig.Config{
		"distinct values":         func(i int) rig.Config { return rig.Config{"c0": rig.List(numbers(i*5, i*5+5)...)} },
		"one value":               func(int) rig.Config { return rig.Config{"c0": rig.List("a")} },
		"one check after another": func(i int) rig.Config { return rig.Config{fmt.Sprint("c", i*kinds/resources): rig.List(fmt.Sprint(i))} },
		"distinct parents": func(i int) rig.Config {
			return rig.Config{"note": cty.StringVal(fmt.Sprint(i)), "child": cty.StringVal("a")}
		},
	} {
		for form, check := range forms {
			t.Run(name+"/"+form, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					a := &api{}
					refuse := a.failing(func([]string) error { return errors.New("403") })
					m := rig.Attributes{"child": rig.String((&validation.Kind[string]{Name: "child", Parents: []validation.Parent{{Kind: "parent", Attribute: "note"}}, FindIn: func(ctx context.Context, _ any, _, names []string) ([]string, error) {
						return refuse(ctx, names)
					}}).Exists())}
					for k := range kinds {
						m[fmt.Sprint("c", k)] = rig.Strings(schema.TypeList, check(refuse))
					}
					start := time.Now()
					expect(t, fleet(t, rig.New(t, rig.Provider(m)), resources, config), notChecked)
					if took := time.Since(start); took > 5*time.Second {
						t.Errorf("waited %v on the test's clock", took)
					}
					a.atMost(t, 300)
				})
			})
		}
	}
}

func TestADeadlineDoesNotMove(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lookUp := using(doubler(&api{}, 1))
		r := serve(t, schema.Settings{}, validation.Check[string](func(ctx context.Context, v string, meta any) error {
			before, _ := ctx.Deadline()
			err := lookUp(ctx, v, meta)
			if after, _ := ctx.Deadline(); before.IsZero() || !after.Equal(before) {
				t.Errorf("the deadline went from %v to %v", before, after)
			}
			return err
		}))
		expect(t, findings(t.Context(), r, x("1")))
	})
}
