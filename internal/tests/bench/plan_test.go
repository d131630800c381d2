package bench_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func instant(string, any, any) ([]string, []error) { return nil, nil }

// pair serves one resource through the SDK and through us, and compares what work does with
// each. The SDK's gets an empty CustomizeDiff if ours has checks.
func pair(b *testing.B, build func(schema.NetworkValidateFunc) rig.Attributes, check schema.NetworkValidateFunc, work func(serve func() *rig.Rig) func()) {
	unchecked, checked := rig.Provider(build(nil)), rig.Provider(build(check))
	plain := unchecked.ResourcesMap[rig.Type].SDK()
	if check != nil {
		plain.CustomizeDiff = func(context.Context, *sdk.ResourceDiff, any) error { return nil }
	}
	versus(b, work(func() *rig.Rig {
		r := rig.Unconfigured(b, unchecked)
		r.Server = sdk.NewGRPCProviderServer(&sdk.Provider{ResourcesMap: map[string]*sdk.Resource{rig.Type: plain}})
		return r
	}), work(func() *rig.Rig { return rig.New(b, checked) }))
}

func plan(b *testing.B, r *rig.Rig, req *tfprotov5.PlanResourceChangeRequest) {
	if resp, err := r.Server.PlanResourceChange(b.Context(), req); err != nil || len(resp.Diagnostics) > 0 {
		b.Fatal(err, rig.Summaries(resp.Diagnostics))
	}
}

// BenchmarkPlan plans to create a resource of 40 attributes.
func BenchmarkPlan(b *testing.B) {
	config := rig.Config{}
	for i := range 40 {
		config[fmt.Sprint("a", i)] = cty.StringVal(fmt.Sprint("value", i))
	}
	for _, c := range []struct {
		checks int
		cached bool
	}{{0, true}, {5, true}, {5, false}, {40, true}, {40, false}} {
		build := func(check schema.NetworkValidateFunc) rig.Attributes {
			m := rig.Attributes{}
			for i := range 40 {
				m[fmt.Sprint("a", i)] = rig.String()
				if i < c.checks {
					m[fmt.Sprint("a", i)].NetworkValidateFunc = check
				}
			}
			return m
		}
		var check schema.NetworkValidateFunc
		switch {
		case !c.cached:
			check = validation.Uncached(validation.Online[string](instant)).NetworkFunc()
		case c.checks > 0:
			check = instant
		}
		b.Run(fmt.Sprintf("checks=%d/cached=%v", c.checks, c.cached), func(b *testing.B) {
			pair(b, build, check, func(serve func() *rig.Rig) func() {
				r := serve()
				req := r.Request(config)
				return func() {
					plan(b, r, req)
				}
			})
		})
	}
}

func listOf(check schema.NetworkValidateFunc) rig.Attributes {
	return rig.Attributes{"x": {Type: schema.TypeList, Optional: true, Elem: &schema.Schema{Type: schema.TypeString, NetworkValidateFunc: check}}}
}

func sizes() []int {
	if testing.Short() {
		return []int{100}
	}
	return []int{100, 1_000, 10_000}
}

// BenchmarkElements plans one resource with n distinct elements, none cached.
func BenchmarkElements(b *testing.B) {
	for _, n := range sizes() {
		values := make([]string, n)
		for i := range values {
			values[i] = fmt.Sprint("value", i)
		}
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) {
			pair(b, listOf, instant, func(serve func() *rig.Rig) func() {
				req := serve().Request(rig.Config{"x": rig.List(values...)})
				return func() {
					plan(b, serve(), req)
				}
			})
		})
	}
}

// BenchmarkResources plans n resources with a distinct value each.
func BenchmarkResources(b *testing.B) {
	for _, n := range sizes() {
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) {
			pair(b, listOf, instant, func(serve func() *rig.Rig) func() {
				first, reqs := serve(), make([]*tfprotov5.PlanResourceChangeRequest, n)
				for i := range reqs {
					reqs[i] = first.Request(rig.Config{"x": rig.List(fmt.Sprint("value", i))})
				}
				return func() {
					r := serve()
					for _, req := range reqs {
						plan(b, r, req)
					}
				}
			})
		})
	}
}
