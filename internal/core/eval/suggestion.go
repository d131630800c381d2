package eval

import (
	"context"
	"slices"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
)

// suggestionWait is how long after its start a listing is waited for. Once a kind's listings
// have taken that long in all, no more are started for suggestions.
const suggestionWait = 2 * time.Second

// misspelling is a name that the API does not have.
type misspelling struct {
	scope
	check  *check.Check
	object model.Object
}

func (m *misspelling) Kind() string { return m.check.Name }

// Suggest returns the name that was probably meant in place of the finding's value, or "". It may wait
// for a listing.
func Suggest(ctx context.Context, f outcome.Finding) string {
	m, ok := f.Misspelt.(*misspelling)
	if !ok || f.At.HoldsSecret() {
		return ""
	}
	s, name := m.shared, m.object.Names[0]
	others := []string{s.Model.Nearest(m.object)}
	if !s.KindUse(m.Kind()).Secret && !s.NamedBySecret(m.Kind()) { // any name that the API lists may be such a secret
		others = append([]string{m.nearestInAPI(m.subject.Secrets.Mask(ctx), m.check, name)}, others...)
	}
	others = slices.DeleteFunc(others, func(text string) bool { return text == "" || s.Secrets.Has(text) })
	return near.Name(name.Own.Reveal(), slices.Values(others))
}

// nearestInAPI returns the API's name that is nearest to a missing one, or "". It may wait
// for a listing, so hold no lock. ctx gives only its values.
func (sc scope) nearestInAPI(ctx context.Context, c *check.Check, name model.Name) string {
	f := sc.finder(c, name)
	if sc.mayList(c) {
		kind := sc.finder(c, model.Name{})
		started := kind.addSuggesting(0) < suggestionWait && sc.startListing(ctx, c, name, f)
		if l := f.current(); l != nil {
			sc.awaitListing(ctx, l)
			if started {
				kind.addSuggesting(time.Since(l.began))
			}
		}
	}
	return f.seen.Nearest(name.Own.Reveal())
}

func (sc scope) awaitListing(ctx context.Context, l *listing) {
	ctx, done := sc.shared.Interruptible(context.WithoutCancel(ctx))
	defer done()
	select {
	case <-l.ticket.Done():
	case <-time.After(time.Until(l.began.Add(suggestionWait))):
	case <-ctx.Done():
	}
}

func (f *finder) addSuggesting(d time.Duration) (total time.Duration) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.suggesting += d
	return f.suggesting
}
