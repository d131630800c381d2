package main

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/api"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
)

// A variant that checked nothing would win the benchmark.
func TestEveryVariantChecks(t *testing.T) {
	server, err := api.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	for _, v := range variants {
		for last, wantError := range map[string]bool{"subnet-web": false, "missing": v != unchecked} {
			findings := plantest.Plan(t, plantest.Case{
				Server:   v.server(api.NewClient(server.URL)),
				Resource: "bench_instance",
				Config:   map[string]any{"subnets": []string{"subnet-app", last}},
			})
			rejected := len(findings) == 1 && findings[0].Severity == "error" && strings.Contains(findings[0].Summary, last)
			if wantError && !rejected || !wantError && len(findings) > 0 {
				t.Errorf("%s with %s: %v", v, last, findings)
			}
		}
	}
}

func TestFleetShape(t *testing.T) {
	values := slices.Concat(fleet()...)
	if distinct := slices.Compact(slices.Sorted(slices.Values(values))); len(values) != 1000 || len(distinct) != 100 {
		t.Errorf("%d values, %d distinct; want 1000 and 100", len(values), len(distinct))
	}
}

func TestReport(t *testing.T) {
	results := map[cell]samples{
		{"fleet", unchecked}: {[]time.Duration{time.Second / 2}, []int{0}},
		{"fleet", exists}:    {[]time.Duration{9 * time.Second, time.Second, 2 * time.Second}, []int{7, 9, 4}},
	}
	const want = "| Variant | fleet |\n|---|--:|\n| SDK, no checks | 0.50 s |\n| Find | 4.00x (7) |\n"
	if got := report([]scenario{{name: "fleet"}}, []variant{unchecked, exists}, results); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestSelectScenarios(t *testing.T) {
	if got, err := selectScenarios("wide"); err != nil || len(got) != 1 || got[0].name != "wide" {
		t.Errorf("wide: got %d scenarios, %v", len(got), err)
	}
	if _, err := selectScenarios("wide,flet"); err == nil || !strings.Contains(err.Error(), "fleet, wide, unchanged") {
		t.Errorf("a misspelt scenario: %v", err)
	}
}
