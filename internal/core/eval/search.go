package eval

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/breaker"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
)

// A plan is large, and worth listing for, once more resources than Terraform plans at once
// have had to ask about more names than this. Finding then takes a round trip for every ten.
const (
	largePlanResources = 10
	largePlanNames     = 20
)

// finder is what a session knows of one kind's functions, within parents and for one client.
type finder struct {
	seen near.Index // the names that they have returned, for suggestions

	mu      sync.Mutex // guards the rest
	askers  map[flight.Tick]bool
	asked   int
	listing chan struct{} // nil until the plan proves large; closed once listed is set
	listed  flight.Answer
}

type finderKey struct {
	find, list breaker.Endpoint
	client     any
}

func endpoint(id any, name ledger.Name) breaker.Endpoint {
	if len(name.Parents) == 0 {
		return breaker.Endpoint{ID: id}
	}
	return breaker.Endpoint{ID: id, Part: strings.Join(name.Parents, "\x00")}
}

func (sc scope) finder(c *check.Check, name ledger.Name) *finder {
	s, key := sc.session, finderKey{endpoint(c.Names.FindID, name), endpoint(c.Names.ListID, name), sc.client}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.finders[key] == nil {
		s.finders[key] = &finder{}
	}
	return s.finders[key]
}

// list is the answer of a List: true for each name, and false for any other that is one
// in lower case.
type list map[string]bool

// search asks the API whether it has the name. With findings there is no answer.
func (sc scope) search(ctx context.Context, c *check.Check, name ledger.Name) func() (found bool, findings []outcome.Finding) {
	n, f, flights := c.Names, sc.finder(c, name), sc.session.flights
	text := n.Normal(name.Text)
	if n.Find == nil {
		ticket := flights.Ask(ctx, sc.listSource(c, name, f), struct{}{})
		return func() (bool, []outcome.Finding) {
			answer := sc.use(ticket.Wait(ctx))
			all, _ := answer.Value.(list)
			return all[text], answer.Findings
		}
	}
	// A list may lack spellings that Find accepts, so it only ever lets a value pass.
	passes := func() bool {
		all, ok := f.listed.Value.(list)
		_, similar := all[strings.ToLower(text)]
		return ok && f.listed.Sent > sc.after && (c.Op == check.OpExists && all[text] || c.Op == check.OpAvailable && !all[text] && !similar)
	}
	passed := func() bool {
		sc.use(f.listed)
		return c.Op == check.OpExists
	}
	var listing chan struct{}
	if n.List != nil && !sc.uncached {
		listing = f.current()
	}
	select {
	case <-listing:
		if passes() {
			return func() (bool, []outcome.Finding) { return passed(), nil }
		}
	default:
	}
	ticket := flights.Ask(ctx, sc.findSource(c, name, f), text)
	if n.List != nil && !sc.uncached && !ticket.Ready() {
		listing = sc.listIfLarge(ctx, c, name, f, ticket.Shared)
	}
	return func() (bool, []outcome.Finding) {
		if listing != nil && !ticket.Ready() {
			select {
			case <-listing:
				if passes() {
					ticket.Leave()
					return passed(), nil
				}
			case <-ticket.Done():
			case <-ctx.Done():
			}
		}
		answer := sc.use(ticket.Wait(ctx))
		return answer.Found, answer.Findings
	}
}

func (f *finder) current() chan struct{} {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.listing
}

// listIfLarge counts a question, and starts the listing in the background once it is due.
func (sc scope) listIfLarge(ctx context.Context, c *check.Check, name ledger.Name, f *finder, shared bool) chan struct{} {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.listing != nil || shared || sc.session.Settings.MaxInFlight == 1 { // it would hold up the others
		return f.listing
	}
	if f.askers == nil {
		f.askers = map[flight.Tick]bool{}
	}
	f.askers[sc.subject.Began] = true
	if f.asked++; len(f.askers) > largePlanResources && f.asked > largePlanNames {
		f.listing = make(chan struct{})
		source := sc.listSource(c, name, f)
		source.Optional = true
		ctx, done := sc.session.interruptible(context.WithoutCancel(ctx))
		ticket := sc.session.flights.Ask(ctx, source, struct{}{})
		go func() {
			defer done()
			f.listed = ticket.Wait(ctx)
			close(f.listing)
		}()
	}
	return f.listing
}

func (sc scope) findSource(c *check.Check, name ledger.Name, f *finder) flight.Source {
	n := c.Names
	return source(sc, sc.subject.Meta, endpoint(n.FindID, name), n.BatchSize, func(ctx context.Context, meta any, names []string) (map[string]struct{}, error) {
		found, err := n.Find(ctx, meta, slices.Clone(name.Parents), names)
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

func (sc scope) listSource(c *check.Check, name ledger.Name, f *finder) flight.Source {
	n := c.Names
	s := source(sc, sc.subject.Meta, endpoint(n.ListID, name), 1, func(ctx context.Context, meta any, _ []struct{}) (map[struct{}]list, error) {
		found, err := n.List(ctx, meta, slices.Clone(name.Parents))
		if err != nil {
			return nil, err
		}
		f.seen.Add(found...)
		all := make(list, len(found))
		for _, text := range found {
			text = n.Normal(text)
			all[text] = true
			if lower := strings.ToLower(text); !all[lower] {
				all[lower] = false
			}
		}
		return map[struct{}]list{{}: all}, nil
	})
	s.Timeout = max(cmp.Or(n.ListTimeout, 2*sc.session.Settings.Timeout), sc.session.Settings.Timeout)
	return s
}
