package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A scenario is a configuration to plan.
type scenario struct {
	name      string
	resources [][]string // each one's subnets
	latency   time.Duration
	known     int  // how many subnets the API has
	applied   bool // plan it when it already exists
	applies   bool // time the apply, not the plan
	typos     bool // no resource's subnet exists
	types     int  // how many other resource types the provider has
}

func scenarios() []scenario {
	const fast, slow = 50 * time.Millisecond, 200 * time.Millisecond
	return []scenario{
		{name: "fleet", resources: fleet(), latency: fast, known: 200},
		{name: "wide", resources: [][]string{subnets(200)}, latency: fast, known: 200},
		{name: "unchanged", resources: fleet(), latency: fast, known: 200, applied: true},
		{name: "distinct", resources: oneEach(subnets(400), ""), latency: slow, known: 400},
		{name: "apply", resources: slices.Repeat(oneEach(subnets(5), ""), 40), latency: slow, known: 200, applies: true},
		{name: "catalogue", resources: oneEach(subnets(200), ""), latency: slow, known: 100_000},
		{name: "typos", resources: oneEach(subnets(200), "x"), latency: slow, known: 100_000, typos: true},
		{name: "types", resources: oneEach(subnets(1), ""), known: 1, types: 1500},
	}
}

func oneEach(names []string, suffix string) (resources [][]string) {
	for _, name := range names {
		resources = append(resources, []string{name + suffix})
	}
	return resources
}

// fleet is 200 resources that each draw 5 of 100 subnets, the same on every run.
func fleet() [][]string {
	random := rand.New(rand.NewPCG(1, 1))
	pool := subnets(100)
	resources := make([][]string, 200)
	for i := range resources {
		for _, j := range random.Perm(len(pool))[:5] {
			resources[i] = append(resources[i], pool[j])
		}
	}
	return resources
}

func subnets(n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = "subnet-" + strconv.Itoa(i)
	}
	return names
}

func (s scenario) config() string {
	var b strings.Builder
	for i, names := range s.resources {
		fmt.Fprintf(&b, "resource \"bench_instance\" \"r%d\" {\n  subnets = [\"%s\"]\n}\n", i, strings.Join(names, `", "`))
	}
	return b.String()
}

func selectScenarios(filter string) ([]scenario, error) {
	all := scenarios()
	var valid []string
	for _, s := range all {
		valid = append(valid, s.name)
	}
	wanted := strings.Split(filter, ",")
	for _, name := range wanted {
		if !slices.Contains(valid, name) {
			return nil, fmt.Errorf("-scenario: there is no %q; the scenarios are %s", name, strings.Join(valid, ", "))
		}
	}
	return slices.DeleteFunc(all, func(s scenario) bool { return !slices.Contains(wanted, s.name) }), nil
}
