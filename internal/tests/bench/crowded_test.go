//go:build unix

package bench_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
)

// This file measures plans in which each resource concerns the others.

func crowd() int {
	if testing.Short() {
		return 200
	}
	return 5_000
}

// BenchmarkObjects plans subnets in one network. Each has a rule that compares it with all the others.
func BenchmarkObjects(b *testing.B) {
	noOverlap := schema.Rule{
		Name: "no_overlap", Inputs: []string{"cidr", "net"}, Sees: []string{"subnet"},
		Check: func(_ context.Context, in schema.RuleInput, _ any) error {
			own := in.Get("cidr")
			for _, other := range in.Objects("subnet", in.Get("net").(string)) {
				if other.Values["cidr"] == own {
					return errors.New("the range is taken")
				}
			}
			return nil
		},
	}
	total := map[string]time.Duration{}
	for b.Loop() {
		for _, mode := range []string{"off", "on"} {
			provided := rig.String()
			provided.Provides, provided.ProvidesIn, provided.Exposes = "subnet", []string{"net"}, []string{"cidr"}
			p := rig.Provider(rig.Attributes{"name": provided, "net": rig.String(), "cidr": rig.String()}, noOverlap)
			p.Preflight.Mode = mode
			r := rig.New(b, p)
			total[mode] += cpuOf(b, func() {
				for i := range crowd() {
					cidr := fmt.Sprintf("10.%d.%d.0/24", i/256, i%256)
					plan(b, r, r.Request(rig.Config{"name": cty.StringVal(name(i)), "net": cty.StringVal("main"), "cidr": cty.StringVal(cidr)}))
				}
			})
		}
	}
	b.ReportMetric(0, "ns/op")
	for mode, cpu := range total {
		b.ReportMetric(float64(cpu.Microseconds())/float64(crowd()*b.N), mode+"-µs/resource")
	}
	b.ReportMetric(total["on"].Seconds()/total["off"].Seconds(), "ratio")
}

// BenchmarkShiftedCount plans a count in which each instance takes the name of the next, ten at a time.
// It reports the memory that the server keeps.
func BenchmarkShiftedCount(b *testing.B) {
	for _, forceNew := range []bool{false, true} {
		for _, mode := range []string{"off", "on"} {
			b.Run(fmt.Sprintf("replace=%v/%s", forceNew, mode), func(b *testing.B) {
				for b.Loop() {
					r := shiftingServer(b, mode, forceNew)
					before := liveBytes()
					var all sync.WaitGroup
					slots := make(chan struct{}, 10)
					for i := range crowd() {
						slots <- struct{}{}
						all.Go(func() {
							shift(b, r, i)
							<-slots
						})
					}
					all.Wait()
					b.ReportMetric((liveBytes()-before)/1e6, "retained-MB")
					b.ReportMetric(0, "ns/op")
					runtime.KeepAlive(r)
				}
			})
		}
	}
}

// shiftingServer returns a server that Terraform has configured, and whose API has the old names.
func shiftingServer(b *testing.B, mode string, forceNew bool) *rig.Rig {
	find := func(_ context.Context, _ any, names []string) (found []string, _ error) {
		for _, text := range names {
			if text != name(crowd()) {
				found = append(found, text)
			}
		}
		return found, nil
	}
	provided := rig.String(rig.Kind("role", find).Available())
	provided.Provides, provided.ForceNew = "role", forceNew
	p := rig.Provider(rig.Attributes{"name": provided})
	p.Preflight.Mode = mode
	r := rig.Unconfigured(b, p)
	resp, err := r.Server.ConfigureProvider(b.Context(), &tfprotov5.ConfigureProviderRequest{TerraformVersion: "1.15.5", Config: rig.Encode(b, cty.EmptyObjectVal)})
	if err != nil || len(resp.Diagnostics) > 0 {
		b.Fatal(err, rig.Summaries(resp.Diagnostics))
	}
	return r
}

// shift sends Terraform's requests for one instance.
func shift(b *testing.B, r *rig.Rig, i int) {
	state := stored(b, r, map[string]string{"id": fmt.Sprint(i), "name": name(i)})
	if _, err := r.Server.ReadResource(b.Context(), &tfprotov5.ReadResourceRequest{TypeName: rig.Type, CurrentState: state}); err != nil {
		b.Error(err)
	}
	send := func(req *tfprotov5.PlanResourceChangeRequest) *tfprotov5.PlanResourceChangeResponse {
		resp, err := r.Server.PlanResourceChange(b.Context(), req)
		if err != nil {
			b.Error(err)
			return &tfprotov5.PlanResourceChangeResponse{}
		}
		for _, d := range resp.Diagnostics {
			if d.Severity == tfprotov5.DiagnosticSeverityError {
				b.Error(d.Summary)
			}
		}
		return resp
	}
	next := cty.StringVal(name(i + 1))
	update := r.Request(rig.Config{"name": next})
	update.PriorState, update.ProposedNewState = state, r.Request(rig.Config{"id": cty.StringVal(fmt.Sprint(i)), "name": next}).Config
	if first := send(update); len(first.RequiresReplace) > 0 {
		second := r.Request(rig.Config{"name": next})
		second.PriorPrivate = first.PlannedPrivate
		send(second)
	}
}
