package eval

import (
	"cmp"
	"context"
	"strings"
	"sync"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/breaker"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/secret"
)

// finder is what a run knows of one kind's functions, within parents and for one client.
type finder struct {
	seen near.Index // the names that they have returned, for suggestions

	mu      sync.Mutex // guards the rest
	askers  map[flight.Tick]bool
	asked   int
	listing *listing // nil until the plan proves large, or a name is missing
	// suggesting is how long suggestions have waited for listings. It is summed over all
	// parents, in the finder without any.
	suggesting time.Duration
}

type finderKey struct {
	find, list breaker.Endpoint
	client     any
}

func endpoint(id any, name model.Name) breaker.Endpoint {
	if len(name.Parents) == 0 {
		return breaker.Endpoint{ID: id}
	}
	return breaker.Endpoint{ID: id, Part: strings.Join(name.ParentTexts(), "\x00")}
}

func (sc scope) finder(c *check.Check, name model.Name) *finder {
	s, key := sc.shared, finderKey{endpoint(c.Names.FindID, name), endpoint(c.Names.ListID, name), sc.client}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.finders[key] == nil {
		s.finders[key] = &finder{}
	}
	return s.finders[key]
}

// nameList is the answer of a List: true for each name, and false for any other that is one
// in lower case.
type nameList map[string]bool

// search asks the API whether it has the name. With findings there is no answer.
func (sc scope) search(ctx context.Context, c *check.Check, name model.Name) func() (found bool, findings []outcome.Finding) {
	n, f, flights := c.Names, sc.finder(c, name), sc.shared.flights
	text := n.Normal(name.Own.Reveal())
	if name.Own.IsSecret() && text != "" { // the API gets this spelling, and may quote it
		sc.shared.Secrets.Add(secret.Set{text: name.Own.SecretOf()})
	}
	sc.shared.Secrets.AddForm(name.Own.Reveal(), text)
	if findings := sc.prepareRead(ctx, n, name.ParentTexts(), text); findings != nil {
		return func() (bool, []outcome.Finding) { return false, findings }
	}
	if n.Find == nil {
		ticket := flights.Ask(ctx, sc.listSource(c, name, f), struct{}{})
		return func() (bool, []outcome.Finding) {
			answer := sc.use(ticket.Wait(ctx))
			all, _ := answer.Value.(nameList)
			return all[text], answer.Findings
		}
	}
	// A list may lack spellings that Find accepts, so it only ever lets a value pass.
	passes := func(l *listing) bool {
		answer := l.ticket.Peek()
		all, ok := answer.Value.(nameList)
		_, similar := all[strings.ToLower(text)]
		return ok && answer.Sent > sc.after && (c.Op == check.OpExists && all[text] || c.Op == check.OpAvailable && !all[text] && !similar)
	}
	passed := func(l *listing) (found bool) {
		sc.use(l.ticket.Peek())
		return c.Op == check.OpExists
	}
	var l *listing
	if sc.mayList(c) {
		l = f.current()
	}
	if l != nil && passes(l) {
		return func() (bool, []outcome.Finding) { return passed(l), nil }
	}
	ticket := flights.Ask(ctx, sc.findSource(c, name, f), text)
	if sc.mayList(c) && !ticket.Ready() && !ticket.Shared && f.provesLarge(sc.subject.Began) {
		sc.startListing(ctx, c, name, f)
	}
	return func() (bool, []outcome.Finding) {
		if l := f.current(); l != nil && sc.mayList(c) && !ticket.Ready() {
			select {
			case <-l.ticket.Done():
				if passes(l) {
					ticket.Leave()
					return passed(l), nil
				}
			case <-ticket.Done():
			case <-ctx.Done():
			}
		}
		answer := sc.use(ticket.Wait(ctx))
		return answer.Found, answer.Findings
	}
}

func (sc scope) findSource(c *check.Check, name model.Name, f *finder) flight.Source {
	n := c.Names
	return source(sc, sc.subject.Meta, endpoint(n.FindID, name), n.BatchSize, func(ctx context.Context, meta any, names []string) (map[string]struct{}, error) {
		found, err := n.Find(ctx, meta, name.ParentTexts(), names)
		if err != nil {
			return nil, err
		}
		f.seen.Add(found...)
		set := make(map[string]struct{}, len(found))
		for _, text := range found {
			set[n.Normal(text)] = struct{}{}
		}
		return set, nil
	})
}

func (sc scope) listSource(c *check.Check, name model.Name, f *finder) flight.Source {
	n := c.Names
	s := source(sc, sc.subject.Meta, endpoint(n.ListID, name), 1, func(ctx context.Context, meta any, _ []struct{}) (map[struct{}]nameList, error) {
		found, err := n.List(ctx, meta, name.ParentTexts())
		if err != nil {
			return nil, err
		}
		f.seen.Add(found...)
		all := make(nameList, len(found))
		for _, text := range found {
			text = n.Normal(text)
			all[text] = true
			if lower := strings.ToLower(text); !all[lower] {
				all[lower] = false
			}
		}
		return map[struct{}]nameList{{}: all}, nil
	})
	s.Timeout = max(cmp.Or(n.ListTimeout, 2*sc.shared.Settings.Timeout), sc.shared.Settings.Timeout)
	return s
}
