package acctest

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// Factories are the providers that the author gave a case or a step.
type Factories struct {
	SDK      map[string]func() (*schema.Provider, error)
	V5       map[string]func() (tfprotov5.ProviderServer, error)
	V6       map[string]func() (tfprotov6.ProviderServer, error)
	External []string
}

// Served are the maps to give upstream. A Run refills the same maps on each
// translation, because upstream keeps the ones that it was first given.
//
// Preflight's providers go in V5. Providers and SDK get only placeholders for a
// name that is given twice, so that upstream reports it in its own words.
type Served struct {
	Providers map[string]*sdk.Provider
	SDK       map[string]func() (*sdk.Provider, error)
	V5        map[string]func() (tfprotov5.ProviderServer, error)
	V6        map[string]func() (tfprotov6.ProviderServer, error)
}

// Case translates the providers of the case.
func (r *Run) Case(f Factories) Served {
	r.external = len(f.External) > 0
	r.fill(&r.caseLevel, f, r.providers)
	return r.caseLevel
}

// Step translates the providers of step i.
func (r *Run) Step(i int, f Factories) Served {
	r.fill(&r.stepLevel[i], f, nil)
	return r.stepLevel[i]
}

func (r *Run) fill(s *Served, f Factories, providers map[string]*schema.Provider) {
	reset(&s.SDK)
	reset(&s.V5)
	reset(&s.V6)
	if s.Providers == nil {
		s.Providers = make(map[string]*sdk.Provider)
	}
	for _, name := range f.External {
		if _, twice := providers[name]; twice {
			s.Providers[name] = &sdk.Provider{}
		}
		if _, twice := f.SDK[name]; twice {
			s.SDK[name] = placeholder
		}
	}

	ours := f.SDK
	if len(providers) > 0 { // they replace the factories, as upstream
		ours = make(map[string]func() (*schema.Provider, error))
		for name, p := range providers {
			ours[name] = func() (*schema.Provider, error) { return p, nil } //nolint:unparam // the signature of a factory
		}
	}
	for name, factory := range ours {
		if _, twice := f.V5[name]; twice {
			s.SDK[name] = placeholder
		}
		s.V5[name] = listening(r, r.serve(name, factory), listen5)
	}
	for name, factory := range f.V5 {
		s.V5[name] = listening(r, factory, listen5)
	}
	for name, factory := range f.V6 {
		s.V6[name] = listening(r, factory, listen6)
	}
}

// Names returns the keys of m, for [Factories.External].
func Names[V any](m map[string]V) []string { return slices.Collect(maps.Keys(m)) }

func placeholder() (*sdk.Provider, error) { return &sdk.Provider{}, nil }

func reset[V any](m *map[string]V) {
	if *m == nil {
		*m = make(map[string]V)
	}
	clear(*m)
}

// serve turns a provider factory into a server factory. Upstream calls it once
// for each command, so the server from the call before is finished.
func (r *Run) serve(name string, factory func() (*schema.Provider, error)) func() (tfprotov5.ProviderServer, error) {
	return func() (tfprotov5.ProviderServer, error) {
		r.stop(name)
		p, err := factory()
		if err != nil {
			return nil, err
		}
		server := schema.NewGRPCProviderServer(p)
		r.mu.Lock()
		defer r.mu.Unlock()
		r.running[name] = server
		return server, nil
	}
}

// Stop stops the servers of the last command. Terraform does not stop a provider that it attached to,
// and upstream stops only the SDK's own servers.
func (r *Run) Stop() {
	r.mu.Lock()
	names := Names(r.running)
	r.mu.Unlock()
	for _, name := range names {
		r.stop(name)
	}
}

func (r *Run) stop(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if server, ok := r.running[name]; ok {
		delete(r.running, name)
		_, _ = server.StopProvider(context.Background(), &tfprotov5.StopProviderRequest{}) // cannot fail
	}
}

// listening wraps factory so that its servers report to the current step, if
// that step expects a warning. In other steps they are served untouched.
func listening[S any](r *Run, factory func() (S, error), listen func(S, *expectation) S) func() (S, error) {
	return func() (S, error) {
		server, err := factory()
		r.mu.Lock()
		defer r.mu.Unlock()
		if err != nil || r.expected == nil {
			return server, err
		}
		return listen(server, r.expected), nil
	}
}
