package eval

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// logic evaluates AnyOf, Not and When. It has three truth values: what could
// not be decided never turns into a rejection, and a bug is never hidden.
func (sc scope) logic(ctx context.Context, c *check.Check, v *value.Value) []outcome.Finding {
	if c.Op == check.OpAnyOf {
		return sc.anyOf(ctx, c.Parts, v)
	}
	condition := sc
	condition.tentative = true
	findings := condition.evaluate(ctx, c.Parts[0], v)
	switch worst := outcome.Worst(findings); {
	case worst == outcome.Rejected:
		return nil
	case worst == outcome.Bug || worst.Undecided():
		return outcome.Only(worst, findings)
	case c.Op == check.OpNot:
		return outcome.One(outcome.Rejected, "%s", c.Name)
	}
	return sc.evaluate(ctx, c.Parts[1], v)
}

func (sc scope) anyOf(ctx context.Context, branches []*check.Check, v *value.Value) []outcome.Finding {
	var rejections [][]outcome.Finding
	var undecided []outcome.Finding
	for i, branch := range branches {
		attempt := sc
		attempt.tentative = sc.tentative || i < len(branches)-1
		findings := attempt.evaluate(ctx, branch, v)
		switch worst := outcome.Worst(findings); {
		case worst == outcome.Bug:
			return outcome.Only(worst, findings)
		case worst == outcome.Rejected:
			rejections = append(rejections, outcome.Only(worst, findings))
		case worst.Undecided():
			undecided = append(undecided, findings...)
		default:
			return findings
		}
	}
	if undecided != nil {
		return outcome.Only(outcome.Worst(undecided), undecided)[:1]
	}
	if len(rejections) == 1 {
		return rejections[0]
	}
	return []outcome.Finding{noAlternative(v, rejections)}
}
