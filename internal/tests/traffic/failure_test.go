package traffic_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

const never = 24 * time.Hour

func TestCancellingTheFirstCallerFailsNoOther(t *testing.T) {
	for name, check := range map[string]func(*api) validation.Check[string]{
		"shared call": func(a *api) validation.Check[string] { return a.check(latency) },
		"batch":       func(a *api) validation.Check[string] { return rig.Kind("k", a.finder(latency)).Exists() },
		"look-up":     func(a *api) validation.Check[string] { return using(doubler(a, 0)) },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				a := &api{}
				r := serve(t, schema.Settings{}, check(a))
				ctx, cancel := context.WithTimeout(t.Context(), latency/2)
				defer cancel()
				go func() { expect(t, findings(ctx, r, x("1")), notChecked) }()
				synctest.Wait()
				expect(t, findings(t.Context(), r, x("1")))
				a.expect(t, 1)
			})
		})
	}
}

func TestStopEndsWaitingAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, start := &api{}, time.Now()
		r := serve(t, schema.Settings{MaxInFlight: 1}, a.check(never))
		time.AfterFunc(time.Second, func() {
			if _, err := r.Server.StopProvider(t.Context(), &tfprotov5.StopProviderRequest{}); err != nil {
				t.Error(err)
			}
		})
		expect(t, findings(t.Context(), r, x("a", "b")), notChecked, notChecked)
		if took := time.Since(start); took != time.Second {
			t.Errorf("the plan took %v", took)
		}
	})
}

func TestARequestThatTheStopOvertakesDoesNotWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, start := &api{}, time.Now()
		r := rig.Unconfigured(t, rig.Provider(rig.Attributes{"x": rig.Strings(schema.TypeList, a.check(never))}))
		configure := &tfprotov5.ConfigureProviderRequest{TerraformVersion: "1.5.7", Config: rig.Encode(t, cty.EmptyObjectVal)}
		if _, err := r.Server.ConfigureProvider(t.Context(), configure); err != nil {
			t.Fatal(err)
		}
		if _, err := r.Server.StopProvider(t.Context(), &tfprotov5.StopProviderRequest{}); err != nil {
			t.Fatal(err)
		}
		expect(t, findings(t.Context(), r, x("a")), notChecked)
		if took := time.Since(start); took != 0 {
			t.Errorf("the plan took %v", took)
		}
	})
}

func TestAHungAPICostsLittle(t *testing.T) {
	const kinds = 8
	for name, config := range map[string]func(i int) rig.Config{
		"distinct values": func(i int) rig.Config { return rig.Config{"c0": cty.StringVal(fmt.Sprint(i))} },
		"one value":       func(int) rig.Config { return rig.Config{"c0": cty.StringVal("a")} },
		"batches":         func(i int) rig.Config { return x(numbers(i*5, i*5+5)...) },
		"every check at once": func(i int) rig.Config {
			config := x("a")
			for k := range kinds {
				config[fmt.Sprint("c", k)] = cty.StringVal(fmt.Sprint(i))
			}
			return config
		},
		"one check after another": func(i int) rig.Config { return rig.Config{fmt.Sprint("c", i*kinds/1000): cty.StringVal("a")} },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				a := &api{}
				m := rig.Attributes{"x": rig.Strings(schema.TypeList, rig.Kind("k", a.finder(never)).Exists())}
				for k := range kinds {
					m[fmt.Sprint("c", k)] = rig.String(a.check(never))
				}
				start := time.Now()
				expect(t, fleet(t, rig.New(t, rig.Provider(m)), 1000, config), notChecked)
				if took := time.Since(start); took > 25*time.Second {
					t.Errorf("waited %v on the test's clock", took)
				}
			})
		})
	}
}

func TestABrokenEndpointSilencesNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := &api{}
		slow := validation.Check[string](func(ctx context.Context, _ string, _ any) error {
			return errors.Join(a.request(ctx, 7*time.Second), errors.New("no"))
		})
		r := rig.New(t, rig.Provider(rig.Attributes{"x": rig.Strings(schema.TypeList, a.check(never)), "y": rig.String(slow)}))
		expect(t, fleet(t, r, 50, func(int) rig.Config { return x("a") }), notChecked)
		for range 4 {
			time.Sleep(31 * time.Second)
			expect(t, findings(t.Context(), r, x("a")), notChecked)
		}
		expect(t, fleet(t, r, 10, func(i int) rig.Config {
			return rig.Config{"x": rig.List("a"), "y": cty.StringVal(fmt.Sprint(i))}
		}), "ERROR: no", notChecked)
		a.expect(t, 1+10)
	})
}

func TestAskingResumesAfterAPause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var up atomic.Bool
		a := &api{}
		r := serve(t, schema.Settings{}, validation.Check[string](func(ctx context.Context, _ string, _ any) error {
			if err := a.request(ctx, latency); err != nil || up.Load() {
				return err
			}
			return schema.Unavailable(errors.New("503"))
		}))
		for range 20 {
			expect(t, findings(t.Context(), r, x("a")), notChecked)
		}
		a.expect(t, 5)

		expect(t, fleet(t, r, 200, func(i int) rig.Config { return x(fmt.Sprint(i)) }), notChecked)
		a.atMost(t, 60)

		up.Store(true)
		time.Sleep(24 * latency)
		expect(t, findings(t.Context(), r, x("a")))
		expect(t, findings(t.Context(), r, x("b", "c")))
	})
}

func TestValuesThatHangDoNotTripTheirEndpoint(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := &api{}
		r := serve(t, schema.Settings{}, validation.Check[string](func(ctx context.Context, v string, _ any) error {
			return a.request(ctx, map[bool]time.Duration{true: never, false: latency}[v[0] == 'h'])
		}))
		expect(t, findings(t.Context(), r, x("h1", "h2", "h3", "fine")), notChecked, notChecked, notChecked)
		expect(t, findings(t.Context(), r, x("also fine")))
	})
}

func TestOneFailingParentSilencesNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := &api{}
		exists := (&validation.Kind[string]{Name: "schema", Parents: []validation.Parent{{Kind: "database", Attribute: "note"}}, FindIn: func(ctx context.Context, _ any, parents, _ []string) ([]string, error) {
			if err := a.request(ctx, latency); err != nil || parents[0] == "main" {
				return nil, err
			}
			return nil, errors.New("cannot connect")
		}}).Exists()
		r := serve(t, schema.Settings{}, exists)
		in := func(database string) []string {
			return findings(t.Context(), r, rig.Config{"note": cty.StringVal(database), "x": rig.List("s")})
		}
		for range 20 {
			expect(t, in("gone"), notChecked)
		}
		a.expect(t, 5)
		expect(t, in("main"), `ERROR: schema "s" in database "main" does not exist`)
	})
}

func TestASlowAPIIsSeenToBeBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, start := &api{}, time.Now()
		r := serve(t, schema.Settings{}, validation.Check[string](func(ctx context.Context, _ string, _ any) error {
			return a.request(ctx, map[bool]time.Duration{true: never, false: 9 * time.Second}[time.Since(start) < 15*time.Second])
		}))
		for len(findings(t.Context(), r, x("a"))) > 0 {
			if time.Sleep(time.Second); time.Since(start) > 5*time.Minute {
				t.Fatal("the check is still not answered")
			}
		}
	})
}

func TestMalformedJSONIsRejectedAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := &api{}
		r := serve(t, schema.Settings{}, validation.Check[string](func(ctx context.Context, v string, _ any) error {
			if err := a.request(ctx, latency); err != nil {
				return err
			}
			return fmt.Errorf("not a policy: %w", json.NewDecoder(strings.NewReader(v)).Decode(new(any)))
		}))
		expect(t, findings(t.Context(), r, x(`{"a": 1`)), "ERROR: not a policy: unexpected EOF")
		a.expect(t, 1)
	})
}
