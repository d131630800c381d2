package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// A scenario is a configuration to plan.
type scenario struct {
	name      string
	resources [][]string // each one's subnets
	applied   bool       // plan it when it already exists
}

const wideElements = 200

func scenarios() []scenario {
	return []scenario{
		{name: "fleet", resources: fleet()},
		{name: "wide", resources: [][]string{subnets(wideElements)}},
		{name: "unchanged", resources: fleet(), applied: true},
	}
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
