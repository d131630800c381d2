package eval

import (
	"context"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
)

// List begins once more than largePlanResources have asked Find about largePlanNames in all. Terraform
// plans ten resources at a time, so List then runs beside the second round of Find.
const (
	largePlanResources = 10
	largePlanNames     = 20
)

// listing is the one call of List beside a Find. No verdict has to wait for it.
type listing struct {
	ticket flight.Ticket
	began  time.Time
}

// mayList reports whether List may run beside Find. With a MaxInFlight of 1, it would hold up the checks.
func (sc scope) mayList(c *check.Check) bool {
	return c.Names.Find != nil && c.Names.List != nil && !sc.uncached && sc.shared.Settings.MaxInFlight > 1
}

func (f *finder) current() *listing {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.listing
}

// provesLarge counts a call of Find, and reports whether List should now begin.
func (f *finder) provesLarge(asker flight.Tick) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.listing != nil {
		return false
	}
	if f.askers == nil {
		f.askers = map[flight.Tick]bool{}
	}
	f.askers[asker] = true
	f.asked++
	return len(f.askers) > largePlanResources && f.asked >= largePlanNames
}

// startListing calls List in the background, unless that has been done.
func (sc scope) startListing(ctx context.Context, c *check.Check, name model.Name, f *finder) (started bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.listing != nil {
		return false
	}
	source := sc.listSource(c, name, f)
	source.Optional, source.Required = true, false
	f.listing = &listing{ticket: sc.shared.flights.Ask(ctx, source, struct{}{}), began: time.Now()}
	f.listing.ticket.Detach()
	return true
}
