package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/api"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

type bench struct {
	cli    tfcli.CLI
	dir    string // holds the provider, and a workspace for each scenario
	server *api.Server
}

// cell identifies one plan that is run in every round.
type cell struct {
	scenario string
	variant  variant
}

// samples has one entry for each round.
type samples struct {
	times    []time.Duration
	requests []int
}

func newBench(ctx context.Context, dir string, latency time.Duration) (bench, error) {
	cli, err := tfcli.FindOrFetch(ctx, dir)
	if err != nil {
		return bench{}, err
	}
	if err := tfcli.LinkSelf(dir, "bench"); err != nil {
		return bench{}, err
	}
	server, err := api.Start()
	if err != nil {
		return bench{}, err
	}
	for _, name := range subnets(wideElements) {
		server.Add(api.Subnets, api.Object{Name: name})
	}
	server.Inject(api.Endpoint{}, api.Fault{Latency: latency})
	return bench{cli: cli, dir: dir, server: server}, nil
}

// measure interleaves the plans, and starts each round at another variant, so
// that a change in the machine's load falls on all alike.
func (b bench) measure(ctx context.Context, scenarios []scenario, rounds int) (map[cell]samples, error) {
	workspaces := make([]tfcli.Workspace, len(scenarios))
	for i, s := range scenarios {
		var err error
		if workspaces[i], err = b.prepare(ctx, s); err != nil {
			return nil, fmt.Errorf("preparing %s: %w", s.name, err)
		}
	}
	results := map[cell]samples{}
	for round := range rounds {
		fmt.Fprintf(os.Stderr, "round %d of %d\n", round+1, rounds)
		for i, s := range scenarios {
			for j := range variants {
				c := cell{s.name, variants[(round+j)%len(variants)]}
				b.server.ResetRequests()
				elapsed, err := plan(ctx, workspaces[i], s, c.variant)
				if err != nil {
					return nil, fmt.Errorf("%s, %s: %w", s.name, c.variant, err)
				}
				results[c] = samples{
					times:    append(results[c].times, elapsed),
					requests: append(results[c].requests, b.server.Requests(api.Endpoint{})),
				}
			}
		}
	}
	return results, nil
}

// prepare writes the scenario's workspace, and warms the machine's caches with an untimed plan.
func (b bench) prepare(ctx context.Context, s scenario) (tfcli.Workspace, error) {
	w, err := tfcli.NewWorkspace(b.cli, filepath.Join(b.dir, s.name), b.dir)
	if err != nil {
		return w, err
	}
	w = w.With(endpointVariable+"="+b.server.URL, variantVariable+"="+string(unchecked))
	if err := w.Write(s.config()); err != nil {
		return w, err
	}
	if s.applied {
		if err := runClean(ctx, w, "apply", len(s.resources)); err != nil {
			return w, err
		}
	}
	_, err = plan(ctx, w, s, unchecked)
	return w, err
}

func plan(ctx context.Context, w tfcli.Workspace, s scenario, v variant) (time.Duration, error) {
	additions := len(s.resources)
	if s.applied {
		additions = 0
	}
	start := time.Now()
	err := runClean(ctx, w.With(variantVariable+"="+string(v)), "plan", additions)
	return time.Since(start), err
}

// runClean refuses even a warning: a plan that gave up on its checks would look fast.
func runClean(ctx context.Context, w tfcli.Workspace, subcommand string, additions int) error {
	result, err := w.Run(ctx, subcommand)
	if err == nil && (result.ExitCode != 0 || len(result.Diagnostics) > 0 || result.Changes != tfcli.Changes{Add: additions}) {
		err = fmt.Errorf("want a clean %s with %d additions, got %+v and %s", subcommand, additions, result.Changes, result)
	}
	return err
}
