package run

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/breaker"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/outcome"
)

// search is a question to the API about one name.
type search struct {
	found    bool
	findings []outcome.Finding
	others   iter.Seq[string] // names that the API is known to have
}

func (sc scope) search(ctx context.Context, c *check.Check, name ledger.Name) func() search {
	meta, flights, endpoint := sc.subject.Meta, sc.session.flights, breaker.Endpoint{ID: c.Names.ID}
	if len(name.Parents) > 0 {
		endpoint.Part = fmt.Sprintf("%q", name.Parents)
	}
	find := func(ctx context.Context, meta any, names []string) (map[string]struct{}, error) {
		found, err := c.Names.Find(ctx, meta, slices.Clone(name.Parents), names)
		set := make(map[string]struct{}, len(found))
		for _, text := range found {
			set[text] = struct{}{}
		}
		return set, err
	}
	if c.Names.Complete {
		list := func(ctx context.Context, meta any, _ []struct{}) (map[struct{}]map[string]struct{}, error) {
			all, err := find(ctx, meta, nil)
			return map[struct{}]map[string]struct{}{{}: all}, err
		}
		ticket := flights.Ask(ctx, source(sc, meta, endpoint, 1, list), struct{}{})
		return func() search {
			answer := sc.use(ticket.Wait(ctx))
			all, _ := answer.Value.(map[string]struct{})
			_, found := all[name.Text]
			return search{found, answer.Findings, maps.Keys(all)}
		}
	}
	src := source(sc, meta, endpoint, c.Names.BatchSize, find)
	ticket := flights.Ask(ctx, src, name.Text)
	return func() search {
		answer := sc.use(ticket.Wait(ctx))
		return search{answer.Found, answer.Findings, foundNames(flights, src)}
	}
}

func foundNames(flights *flight.Group, src flight.Source) iter.Seq[string] {
	return func(yield func(string) bool) {
		for question := range flights.Found(src) {
			if text, ok := question.(string); ok && !yield(text) {
				return
			}
		}
	}
}
