package eval

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/panics"
)

// Probe asks the API afresh whether it has a name, through the Kind of the check c. With findings
// there is no answer. The request is Required, so that the breaker neither holds it back nor learns of
// its failure.
func (s *Shared) Probe(ctx context.Context, meta any, c *check.Check, name model.Name) (found bool, findings []outcome.Finding) {
	ctx, done := s.Interruptible(ctx)
	defer done()
	now := flight.Now()
	sc := scope{shared: s, subject: &Subject{Meta: meta, Began: now, AtStake: outcome.Missing, Required: true}, client: clientOf(meta), uncached: true, after: now, age: &age{}}
	bug := panics.Catch(ctx, func() []outcome.Finding { // Normalize is the author's
		found, findings = sc.search(ctx, c, name)()
		return nil
	})
	return found, append(findings, bug...)
}
