package bench_test

import (
	"fmt"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
)

// This file measures what a wrapper adds to the Plugin Framework.

// checkedType has string attributes, the first few with an instant check.
func checkedType(names []string, checks int) fronts.Type {
	t := fronts.Type{Attributes: rig.Attributes{}}
	for i, name := range names {
		if t.Attributes[name] = rig.String(); i == 0 && checks > 0 {
			t.Checks.Attributes = map[string]preflight.Attribute{}
		}
		if i < checks {
			t.Checks.Attributes[name] = preflight.Attribute{NetworkValidateFunc: instant}
		}
	}
	return t
}

// BenchmarkWrappedStartUp serves 1,500 resources with 50 attributes and 5 checks each, and asks
// for their schema.
func BenchmarkWrappedStartUp(b *testing.B) {
	p := fronts.Provider{Types: fill(typeNames, func() fronts.Type { return checkedType(attributeNames, 5) })}
	versus(b, func() { start(b, p.Unwrapped5()) }, func() { start(b, p.Server(fronts.Framework5).V5) })
}

// BenchmarkWrappedPlan plans the resource of BenchmarkPlan. The provider has other checks too, so
// that every plan is marked.
func BenchmarkWrappedPlan(b *testing.B) {
	names, config := numbered("a", 40), rig.Config{"id": cty.NullVal(cty.String)}
	for i, name := range names {
		config[name] = cty.StringVal(fmt.Sprint("value", i))
	}
	object := cty.ObjectVal(config)
	request := func(typeName string) *tfprotov5.PlanResourceChangeRequest {
		return &tfprotov5.PlanResourceChangeRequest{
			TypeName: typeName, Config: rig.Encode(b, object), ProposedNewState: rig.Encode(b, object), PriorState: rig.Encode(b, cty.NullVal(object.Type())),
		}
	}
	for _, checks := range []int{0, 5, 40} {
		p := fronts.Provider{Meta: rig.Meta, Types: map[string]fronts.Type{rig.Type: checkedType(names, checks), "test_other": checkedType(names, 1)}}
		b.Run(fmt.Sprint("checks=", checks), func(b *testing.B) {
			work := func(server tfprotov5.ProviderServer) func() {
				r, req := &rig.Rig{Server: server}, request(rig.Type)
				if _, err := server.ConfigureProvider(b.Context(), &tfprotov5.ConfigureProviderRequest{Config: rig.Encode(b, cty.EmptyObjectVal)}); err != nil {
					b.Fatal(err)
				}
				plan(b, r, request("test_other"))
				return func() { plan(b, r, req) }
			}
			versus(b, work(p.Unwrapped5()), work(p.Server(fronts.Framework5).V5))
		})
	}
}
