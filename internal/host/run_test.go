package host_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/waiting"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// These tests are about a server that outlives a command, as with reattach.

func set(attribute, text string) rig.Config { return rig.Config{attribute: cty.StringVal(text)} }

// configure begins a run.
func configure(t testing.TB, s tfprotov5.ProviderServer) {
	t.Helper()
	resp, err := s.ConfigureProvider(t.Context(), &tfprotov5.ConfigureProviderRequest{Config: rig.Encode(t, cty.EmptyObjectVal)})
	if err != nil || len(resp.Diagnostics) > 0 {
		t.Fatalf("configuring: %v, %v", err, rig.Summaries(resp.Diagnostics))
	}
}

func planned(t testing.TB, s tfprotov5.ProviderServer, req *tfprotov5.PlanResourceChangeRequest) *tfprotov5.PlanResourceChangeResponse {
	t.Helper()
	resp, err := s.PlanResourceChange(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	return resp
}

func expect(t *testing.T, when string, diags []*tfprotov5.Diagnostic, want ...string) {
	t.Helper()
	if got := rig.Summaries(diags); !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("%s: got %q, want %q", when, got, want)
	}
}

// beginReplacement destroys an object whose successor is never created.
func beginReplacement(t *testing.T, r *rig.Rig) {
	t.Helper()
	successor := r.Request(set("note", "new"))
	old := r.Request(rig.Config{"id": cty.StringVal("old")})
	resp, err := r.Server.ApplyResourceChange(t.Context(), &tfprotov5.ApplyResourceChangeRequest{
		TypeName: rig.Type, Config: old.PriorState, PlannedState: old.PriorState, PriorState: old.Config,
		PlannedPrivate: planned(t, r.Server, successor).PlannedPrivate,
	})
	if err != nil || len(resp.Diagnostics) > 0 {
		t.Fatalf("destroying: %v, %v", err, rig.Summaries(resp.Diagnostics))
	}
}

func TestAnUnfinishedReplacementSoftensOnlyItsOwnRun(t *testing.T) {
	r := rig.New(t, rig.Provider(rig.Attributes{"image": rig.String(&rig.Recorder{})}))
	beginReplacement(t, r)
	expect(t, "in the same run", r.Plan(t.Context(), set("image", "bad")), "WARNING")
	configure(t, r.Server)
	expect(t, "in the next", r.Plan(t.Context(), set("image", "bad")), "ERROR")
}

func TestAnUnfinishedReplacementSoftensNoGuard(t *testing.T) {
	p := rig.Provider(rig.Attributes{"image": rig.String()})
	p.ResourcesMap[rig.Type].Rules = []schema.Rule{{
		Name: "guard", On: schema.OnDelete | schema.OnReplace,
		Check: func(_ context.Context, in schema.RuleInput, _ any) error {
			return map[string]error{"kept": errors.New("protected")}[in.ID()]
		},
	}}
	r := rig.New(t, p)
	beginReplacement(t, r)
	kept := r.Request(set("id", "kept"))
	resp, err := r.Server.ApplyResourceChange(t.Context(), &tfprotov5.ApplyResourceChangeRequest{
		TypeName: rig.Type, Config: kept.PriorState, PlannedState: kept.PriorState, PriorState: kept.Config,
	})
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "deleting", resp.Diagnostics, "ERROR: protected")
}

func TestOnlyTheFirstErrorIsWaitedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		taken := &validation.Kind[string]{Name: "thing", Find: func(_ context.Context, _ any, names []string) ([]string, error) { return names, nil }}
		r := rig.Unconfigured(t, rig.Provider(rig.Attributes{"name": rig.String(taken.Available())}))
		if _, err := r.Server.ConfigureProvider(t.Context(), &tfprotov5.ConfigureProviderRequest{TerraformVersion: "1.15.5", Config: rig.Encode(t, cty.EmptyObjectVal)}); err != nil {
			t.Fatal(err)
		}
		for i, want := range []time.Duration{waiting.IdleTime, 0} {
			start := time.Now()
			expect(t, "planning", r.Plan(t.Context(), set("name", fmt.Sprint(i))), "ERROR")
			if took := time.Since(start).Truncate(time.Second); took != want {
				t.Errorf("plan %d took %v on the simulated clock, want %v", i, took, want)
			}
		}
	})
}

func TestARejectionEndsOnceTheObjectExists(t *testing.T) {
	var exists atomic.Bool
	image := &validation.Kind[string]{Name: "image", Find: func(_ context.Context, _ any, names []string) ([]string, error) {
		if exists.Load() {
			return names, nil
		}
		return nil, nil
	}}
	r := rig.New(t, rig.Provider(rig.Attributes{"image": rig.String(image.Exists())}))
	for range 3 {
		expect(t, "before", r.Plan(t.Context(), set("image", "new")), `ERROR: image "new" does not exist`)
	}
	exists.Store(true)
	expect(t, "after", r.Plan(t.Context(), set("image", "new")))
}

func TestANameIsClaimedOnlyWithinARun(t *testing.T) {
	r := rig.New(t, providerOfNames())
	expect(t, "first", r.Plan(t.Context(), set("name", "a")))
	expect(t, "second", r.Plan(t.Context(), set("name", "a")), "ERROR")
	configure(t, r.Server)
	expect(t, "in the next run", r.Plan(t.Context(), set("name", "a")))
}

// The chain stops the SDK's plan only for what the response then shows as an error.
func TestEveryResponseHasAPlanOrAnError(t *testing.T) {
	results := map[string]error{"rejected": errors.New("no"), "warned": schema.Warning(errors.New("no")), "denied": schema.Denied(errors.New("no"))}
	for _, mode := range []string{"on", "warn", "strict"} {
		for result, err := range results {
			// The replacement ends, and with it the softening, while the check runs.
			var r *rig.Rig
			p := rig.Provider(rig.Attributes{"image": rig.String(validation.Check[string](func(context.Context, string, any) error {
				r.Create(set("note", "new"))
				return err
			}))})
			p.Preflight.Mode = mode
			r = rig.New(t, p)
			beginReplacement(t, r)
			resp := planned(t, r.Server, r.Request(set("image", "x")))
			got := rig.Summaries(resp.Diagnostics)
			if len(got) != 1 || resp.PlannedState == nil && !strings.HasPrefix(got[0], "ERROR") {
				t.Errorf("%s, %s: diagnostics %q, plan %v", mode, result, got, resp.PlannedState)
			}
		}
	}
}

func providerOfNames() *schema.Provider {
	thing := &validation.Kind[string]{Name: "thing", Find: func(context.Context, any, []string) ([]string, error) { return nil, nil }}
	name := rig.String(thing.Available())
	name.Provides = "thing"
	p := rig.Provider(rig.Attributes{"name": name})
	p.ResourcesMap[rig.Type].Rules = []schema.Rule{{
		Name: "guard", On: schema.OnDelete | schema.OnReplace,
		Check: func(context.Context, schema.RuleInput, any) error { return nil },
	}}
	return p
}

// keptPerPlan makes plans of distinct names in runs of 200, and returns the bytes that each leaves behind.
func keptPerPlan(t testing.TB, plans int) float64 {
	const runLength = 200
	r := rig.New(t, providerOfNames())
	heapAfter := func(from, to int) float64 {
		for i := from; i < to; i++ {
			if i%runLength == 0 {
				configure(t, r.Server)
			}
			if diags := r.Plan(t.Context(), set("name", fmt.Sprint("n", i))); len(diags) > 0 {
				t.Fatal(rig.Summaries(diags))
			}
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	warm := heapAfter(0, 3*runLength)
	return (heapAfter(3*runLength, 3*runLength+plans) - warm) / float64(plans)
}

func TestMemoryIsFlatOverManyRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // each plan waits for its batch
		if kept := keptPerPlan(t, 2000); kept > 100 {
			t.Errorf("each plan keeps %.0f bytes", kept)
		}
	})
}

func BenchmarkMemoryOfALongLivedServer(b *testing.B) {
	plans := 100_000
	if testing.Short() {
		plans = 1000
	}
	for b.Loop() {
		b.ReportMetric(keptPerPlan(b, plans), "B-kept/plan")
	}
}
