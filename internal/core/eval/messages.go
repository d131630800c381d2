package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// describe names an object, as in `schema "app" in database "main"`.
func describe(c *check.Check, name ledger.Name) string {
	text := fmt.Sprintf("%s %q", c.Name, name.Text)
	for i, parent := range slices.Backward(c.Parents) {
		if name.Parents[i] != "" {
			text += fmt.Sprintf(" in %s %q", parent.Kind, name.Parents[i])
		}
	}
	return text
}

func notFound(c *check.Check, name ledger.Name) outcome.Finding {
	return outcome.Finding{
		Kind:    outcome.Rejected,
		Message: describe(c, name) + " does not exist",
		Detail:  fmt.Sprintf("If this configuration creates the %s, reference its resource instead of spelling out the name.", c.Name),
	}
}

// notYet is for a name that is missing, but may be there in time.
func notYet(c *check.Check, name ledger.Name, why string) outcome.Finding {
	return outcome.Finding{Kind: outcome.Unsure, Message: describe(c, name) + " does not exist yet", Detail: why}
}

func maybePlanned(c *check.Check, name ledger.Name, unnamedKind string) outcome.Finding {
	return notYet(c, name, fmt.Sprintf("This plan creates a %s whose name is not known until apply, so the value may be right.", unnamedKind))
}

func wrongType(c *check.Check, v *value.Value) []outcome.Finding {
	return outcome.One(outcome.Bug, "a Check[%v] was given a value of type %T", c.Type, v.Go())
}

func taken(c *check.Check, name ledger.Name) outcome.Finding {
	return outcome.Finding{
		Kind:    outcome.Rejected,
		Message: describe(c, name) + " already exists",
		Detail:  fmt.Sprintf("Choose another name, or import the existing %s.", c.Name),
	}
}

func maybeOwn(c *check.Check, name ledger.Name) outcome.Finding {
	f := taken(c, name)
	f.Kind, f.Detail = outcome.Unsure, "That is fine only if it belongs to this resource."
	return f
}

const noAlternativePrefix = "no alternative fits: "

// noAlternative makes one finding of the rejections of every branch.
func noAlternative(branches [][]outcome.Finding) outcome.Finding {
	joined := outcome.Finding{Kind: outcome.Rejected}
	var wanted, details []string
	for _, findings := range branches {
		var messages []string
		for _, f := range findings {
			message, nested := strings.CutPrefix(f.Message, noAlternativePrefix)
			if nested && len(findings) > 1 {
				message = "(" + message + ")"
			}
			messages = append(messages, message)
			if f.Detail != "" && !slices.Contains(details, f.Detail) {
				details = append(details, f.Detail)
			}
			if joined.Near == nil {
				joined.Near = f.Near
			}
		}
		wanted = append(wanted, strings.Join(messages, ", and "))
	}
	joined.Message = noAlternativePrefix + strings.Join(wanted, "; or ")
	joined.Detail = strings.Join(details, "\n")
	return joined
}

func tooManyChecks(at *value.Value, dropped int) outcome.Finding {
	return outcome.Finding{
		Kind: outcome.Unanswered, At: at,
		Message: fmt.Sprintf("one resource runs at most %d checks, so %d more were left out", maxChecks, dropped),
	}
}
