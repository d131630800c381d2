//go:build unix

package bench_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/hashicorp/go-cty/cty"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// This file measures CPU time, which other work on the machine changes least.

// usedCPU returns the CPU time of this process, or with RUSAGE_CHILDREN of those that it has waited for.
func usedCPU(who int) (time.Duration, error) {
	var usage syscall.Rusage
	err := syscall.Getrusage(who, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), err
}

// cpuOf returns the CPU time that this process uses during work.
func cpuOf(b *testing.B, work func()) time.Duration {
	before, errBefore := usedCPU(syscall.RUSAGE_SELF)
	work()
	after, errAfter := usedCPU(syscall.RUSAGE_SELF)
	if err := errors.Join(errBefore, errAfter); err != nil {
		b.Fatal(err)
	}
	return after - before
}

// perResource reports the CPU time to plan each of n new resources, with the provider's checks and
// with them off. The cost is linear if that stays level as n grows.
func perResource(b *testing.B, provider func() *schema.Provider, config func(i int) rig.Config) {
	for _, n := range counts() {
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) {
			total := map[string]time.Duration{}
			for b.Loop() {
				for _, mode := range []string{"off", "on"} {
					p := provider()
					p.Preflight.Mode = mode
					r := rig.New(b, p)
					total[mode] += cpuOf(b, func() {
						for i := range n {
							if diags := r.Plan(b.Context(), config(i)); len(diags) > 0 && diags[0].Severity.String() == "ERROR" {
								b.Fatal(rig.Summaries(diags))
							}
						}
					})
				}
			}
			b.ReportMetric(0, "ns/op")
			for mode, cpu := range total {
				b.ReportMetric(float64(cpu.Microseconds())/float64(n*b.N), mode+"-µs/resource")
			}
		})
	}
}

// BenchmarkDistinctAmounts gives a quota's Amount another value for each resource.
func BenchmarkDistinctAmounts(b *testing.B) {
	quota := &validation.Quota{
		Name:   "cores",
		Free:   func(context.Context, any) (int64, error) { return 1 << 40, nil },
		Amount: func(_ context.Context, _, v any) (int64, error) { return int64(len(v.(string))), nil },
	}
	perResource(b,
		func() *schema.Provider { return rig.Provider(rig.Attributes{"type": rig.String()}, quota.Rule("type")) },
		func(i int) rig.Config { return rig.Config{"type": cty.StringVal(name(i))} })
}

func findNone(context.Context, any, []string) ([]string, error) { return nil, nil }

// BenchmarkOneProvidedName has each resource provide the same name, and refer to it.
func BenchmarkOneProvidedName(b *testing.B) {
	perResource(b, func() *schema.Provider {
		provided := rig.String()
		provided.Provides = "role"
		return rig.Provider(rig.Attributes{"name": provided, "owner": rig.String(rig.Kind("role", findNone).Exists())})
	}, func(i int) rig.Config {
		if i == 0 {
			return rig.Config{"name": cty.StringVal("app")}
		}
		return rig.Config{"name": cty.StringVal("app"), "owner": cty.StringVal("app"), "note": cty.StringVal(name(i))}
	})
}

// BenchmarkOneNameInUnknownParents has each resource claim the same name. The parent is unknown for
// all of them, or for every second one.
func BenchmarkOneNameInUnknownParents(b *testing.B) {
	subnet := &validation.Kind[string]{
		Name: "subnet", Parents: []validation.Parent{{Kind: "net", Attribute: "net"}}, BatchSize: 1,
		FindIn: func(ctx context.Context, meta any, _, names []string) ([]string, error) {
			return findNone(ctx, meta, names)
		},
	}
	provider := func() *schema.Provider {
		provided := rig.String(subnet.Available())
		provided.Provides, provided.ProvidesIn = "subnet", []string{"net"}
		return rig.Provider(rig.Attributes{"name": provided, "net": rig.String()})
	}
	for _, every := range []int{1, 2} {
		b.Run(fmt.Sprint("every=", every), func(b *testing.B) {
			perResource(b, provider, func(i int) rig.Config {
				if i%every == 0 {
					return rig.Config{"name": cty.StringVal("app"), "net": cty.UnknownVal(cty.String)}
				}
				return rig.Config{"name": cty.StringVal("app"), "net": cty.StringVal(name(i))}
			})
		})
	}
}

// BenchmarkReport plans a resource of 40 attributes, of which five have a check whose answer is kept.
// It reports the CPU time without a report file, and what one adds.
func BenchmarkReport(b *testing.B) {
	// With the cookie and no TF_LOG, outcomes are collected only for the report, as under Terraform.
	// A process decides that once, so run this benchmark alone.
	b.Setenv("TF_PLUGIN_MAGIC_COOKIE", "set")
	b.Setenv("TMPDIR", b.TempDir())
	file := filepath.Join(b.TempDir(), "report.jsonl")
	var rigs [2]*rig.Rig
	config := rig.Config{}
	for i, report := range []string{"", file} {
		b.Setenv("TF_PREFLIGHT_REPORT", report)
		m := rig.Attributes{}
		for j := range 40 {
			key := fmt.Sprint("a", j)
			if m[key], config[key] = rig.String(), cty.StringVal(name(j)); j < 5 {
				m[key].NetworkValidateFunc = instant
			}
		}
		rigs[i] = rig.New(b, rig.Provider(m))
	}
	const plans = 20
	req := rigs[0].Request(config)
	var total [2]time.Duration
	for round := 0; b.Loop(); round++ {
		for i := range 2 {
			i = (i + round) % 2
			total[i] += cpuOf(b, func() {
				for range plans {
					plan(b, rigs[i], req)
				}
			})
		}
	}
	if info, err := os.Stat(file); err != nil || info.Size() == 0 {
		b.Fatal("there is no report: ", err)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(total[0].Microseconds())/float64(plans*b.N), "base-µs/resource")
	b.ReportMetric(float64((total[1]-total[0]).Microseconds())/float64(plans*b.N), "added-µs/resource")
	b.ReportMetric(total[1].Seconds()/total[0].Seconds(), "ratio")
}
