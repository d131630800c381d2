package eval

import (
	"context"
	"fmt"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/breaker"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
)

// finderKey identifies a finder, within parents and for one client.
type finderKey struct {
	endpoint breaker.Endpoint
	client   any
}

func endpointOf(c *check.Check, name ledger.Name) breaker.Endpoint {
	endpoint := breaker.Endpoint{ID: c.Names.ID}
	if len(name.Parents) > 0 {
		endpoint.Part = fmt.Sprintf("%q", name.Parents)
	}
	return endpoint
}

// foundBy returns the names that c's finder has returned, for suggestions.
func (sc scope) foundBy(c *check.Check, name ledger.Name) *near.Index {
	s, key := sc.session, finderKey{endpointOf(c, name), sc.client}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.found[key] == nil {
		s.found[key] = &near.Index{}
	}
	return s.found[key]
}

// search asks the API whether it has the name. With findings there is no answer.
func (sc scope) search(ctx context.Context, c *check.Check, name ledger.Name) func() (found bool, findings []outcome.Finding) {
	meta, flights, endpoint := sc.subject.Meta, sc.session.flights, endpointOf(c, name)
	find := func(ctx context.Context, meta any, names []string) (map[string]struct{}, error) {
		found, err := c.Names.Find(ctx, meta, slices.Clone(name.Parents), names)
		set := make(map[string]struct{}, len(found))
		for _, text := range found {
			set[text] = struct{}{}
		}
		if err == nil {
			sc.foundBy(c, name).Add(found...)
		}
		return set, err
	}
	if c.Names.Complete {
		list := func(ctx context.Context, meta any, _ []struct{}) (map[struct{}]map[string]struct{}, error) {
			all, err := find(ctx, meta, nil)
			return map[struct{}]map[string]struct{}{{}: all}, err
		}
		ticket := flights.Ask(ctx, source(sc, meta, endpoint, 1, list), struct{}{})
		return func() (bool, []outcome.Finding) {
			answer := sc.use(ticket.Wait(ctx))
			all, _ := answer.Value.(map[string]struct{})
			_, found := all[name.Text]
			return found, answer.Findings
		}
	}
	ticket := flights.Ask(ctx, source(sc, meta, endpoint, c.Names.BatchSize, find), name.Text)
	return func() (bool, []outcome.Finding) {
		answer := sc.use(ticket.Wait(ctx))
		return answer.Found, answer.Findings
	}
}
