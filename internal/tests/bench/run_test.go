package bench_test

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// This file measures what a whole run costs as it grows.

func name(i int) string { return fmt.Sprint("role-", i*7919%1_000_003) }

func counts() []int {
	if testing.Short() {
		return []int{200}
	}
	return []int{200, 2_000, 20_000}
}

// stored sends a state through the server, as Terraform does before it plans the resource.
func stored(b *testing.B, r *rig.Rig, state map[string]string) *tfprotov5.DynamicValue {
	encoded, _ := json.Marshal(state)
	resp, err := r.Server.UpgradeResourceState(b.Context(), &tfprotov5.UpgradeResourceStateRequest{TypeName: rig.Type, RawState: &tfprotov5.RawState{JSON: encoded}})
	if err != nil || len(resp.Diagnostics) > 0 {
		b.Fatal(err, rig.Summaries(resp.Diagnostics))
	}
	return resp.UpgradedState
}

// BenchmarkTypos plans n resources that each provide a name and mistype another.
func BenchmarkTypos(b *testing.B) {
	roles := &validation.Kind[string]{Name: "role", BatchSize: 1, Find: func(_ context.Context, _ any, names []string) ([]string, error) {
		return slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "x") }), nil
	}}
	for _, n := range counts() {
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				provided := rig.String()
				provided.Provides = "role"
				r := rig.New(b, rig.Provider(rig.Attributes{"name": provided, "x": rig.Strings(schema.TypeList, roles.Exists())}))
				for i := range n {
					diags := r.Plan(b.Context(), rig.Config{"name": cty.StringVal("new-" + name(i)), "x": rig.List(name(i), name(i)+"x")})
					if len(diags) != 1 || !strings.Contains(diags[0].Detail, "Did you mean") {
						b.Fatal(rig.Summaries(diags))
					}
				}
			}
		})
	}
}

// BenchmarkTainted plans n tainted resources, whose names only a DiffSuppressFunc can tell from
// taken ones.
func BenchmarkTainted(b *testing.B) {
	free := (&validation.Kind[string]{Name: "zone", BatchSize: 1, Find: func(_ context.Context, _ any, names []string) ([]string, error) { return names, nil }}).Available()
	for _, n := range counts() {
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) {
			for b.Loop() {
				dotted := rig.String(free)
				dotted.DiffSuppressFunc = func(_, old, next string, _ *schema.ResourceData) bool { return old == next+"." }
				r := rig.New(b, rig.Provider(rig.Attributes{"name": dotted}))
				for i := range n {
					stored(b, r, map[string]string{"id": fmt.Sprint(i), "name": name(i) + "."})
					plan(b, r, r.Request(rig.Config{"name": cty.StringVal(name(i))}))
				}
			}
		})
	}
}

// BenchmarkMemory reports what the server keeps after planning n unchanged resources of 50 kB,
// each of which has a name and refers to another.
func BenchmarkMemory(b *testing.B) {
	find := func(_ context.Context, _ any, names []string) ([]string, error) { return names, nil }
	for _, n := range counts() {
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) {
			for b.Loop() {
				provided := rig.String(rig.Kind("role", find).Available())
				provided.Provides = "role"
				r := rig.New(b, rig.Provider(rig.Attributes{"name": provided, "owner": rig.String(rig.Kind("role", find).Exists())}))
				before := liveBytes()
				for i := range n {
					note := name(i) + strings.Repeat("x", 50_000)
					req := r.Request(rig.Config{"name": cty.StringVal(name(i)), "owner": cty.StringVal(name(i + 1)), "note": cty.StringVal(note)})
					req.PriorState = stored(b, r, map[string]string{"id": fmt.Sprint(i), "name": name(i), "owner": name(i + 1), "note": note})
					req.ProposedNewState = req.PriorState
					plan(b, r, req)
				}
				b.ReportMetric((liveBytes()-before)/1e6, "retained-MB")
				runtime.KeepAlive(r)
			}
		})
	}
}
