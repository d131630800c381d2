package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/api"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

type bench struct {
	cli tfcli.CLI
	dir string // holds the provider, and a workspace for each scenario
}

// cell identifies one command that is run in every round.
type cell struct {
	scenario string
	variant  variant
}

// samples has one entry for each round.
type samples struct {
	times    []time.Duration
	requests []int
}

// measure interleaves the variants, and starts each round at another, so that a change in
// the machine's load falls on all alike.
func (b bench) measure(ctx context.Context, s scenario, variants []variant, rounds int, results map[cell]samples) error {
	server, err := api.Start()
	if err != nil {
		return err
	}
	defer server.Close()
	for _, name := range subnets(s.known) {
		server.Add(api.Subnets, api.Object{Name: name})
	}
	server.Inject(api.Endpoint{}, api.Fault{Latency: s.latency})
	w, err := b.prepare(ctx, s, server.URL)
	if err != nil {
		return err
	}
	for round := range rounds {
		fmt.Fprintf(os.Stderr, "%s: round %d of %d\n", s.name, round+1, rounds)
		for j := range variants {
			c := cell{s.name, variants[(round+j)%len(variants)]}
			server.ResetRequests()
			elapsed, err := s.run(ctx, w, c.variant)
			if err != nil {
				return fmt.Errorf("%s: %w", c.variant, err)
			}
			results[c] = samples{append(results[c].times, elapsed), append(results[c].requests, server.Requests(api.Endpoint{}))}
		}
	}
	return nil
}

// prepare writes the scenario's workspace, and warms the machine's caches with an untimed command.
func (b bench) prepare(ctx context.Context, s scenario, endpoint string) (tfcli.Workspace, error) {
	w, err := tfcli.NewWorkspace(b.cli, filepath.Join(b.dir, s.name), b.dir)
	if err != nil {
		return w, err
	}
	w = w.With(endpointVariable+"="+endpoint, typesVariable+"="+strconv.Itoa(s.types))
	if err := w.Write(s.config()); err != nil {
		return w, err
	}
	if s.applied {
		err = expect(ctx, w.With(variantVariable+"="+string(unchecked)), "apply", len(s.resources), 0)
	} else {
		_, err = s.run(ctx, w, unchecked)
	}
	return w.With(latencyVariable + "=" + s.latency.String()), err
}

func (s scenario) run(ctx context.Context, w tfcli.Workspace, v variant) (time.Duration, error) {
	command, additions, rejections := "plan", len(s.resources), 0
	switch {
	case s.applies:
		command = "apply"
		defer os.Remove(filepath.Join(w.Dir, "terraform.tfstate"))
	case s.applied:
		additions = 0
	case s.typos && v != unchecked:
		rejections = len(s.resources)
	}
	start := time.Now()
	err := expect(ctx, w.With(variantVariable+"="+string(v)), command, additions, rejections)
	return time.Since(start), err
}

// expect refuses even a warning: a command that gave up on its checks would look fast.
func expect(ctx context.Context, w tfcli.Workspace, command string, additions, rejections int) error {
	result, err := w.Run(ctx, command)
	complete := rejections > 0 || result.ExitCode == 0 && result.Changes == tfcli.Changes{Add: additions}
	if err == nil && (!complete || len(result.Errors()) != rejections || len(result.Warnings()) > 0) {
		err = fmt.Errorf("want %s to give %d additions or %d errors, got %+v and %s", command, additions, rejections, result.Changes, result)
	}
	return err
}
