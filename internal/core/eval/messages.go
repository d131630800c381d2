package eval

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// describe names an object, as in `schema "app" in database "main"`.
func describe(c *check.Check, name ledger.Name) string {
	var kinds []string
	for _, parent := range c.Parents {
		kinds = append(kinds, parent.Kind)
	}
	if c.Names != nil && c.Names.Integer {
		return strings.Replace(spell(c.Name, name, kinds), strconv.Quote(name.Text), name.Text, 1)
	}
	return spell(c.Name, name, kinds)
}

func spell(kind string, name ledger.Name, parentKinds []string) string {
	text := fmt.Sprintf("%s %q", kind, name.Text)
	for i, parent := range slices.Backward(name.Parents) {
		if i < len(parentKinds) && parent != "" {
			text += fmt.Sprintf(" in %s %q", parentKinds[i], parent)
		} else if parent != "" {
			text += fmt.Sprintf(" in %q", parent)
		}
	}
	return text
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

func maybeTaken(c *check.Check, name ledger.Name, why string) outcome.Finding {
	return outcome.Finding{Kind: outcome.Unsure, Message: taken(c, name).Message, Detail: why}
}

func duplicate(object string) outcome.Finding {
	return outcome.Finding{
		Kind:    outcome.Rejected,
		Message: object + " is also claimed by another resource in this plan",
		Detail:  "Only one can have the name. Give each its own.",
	}
}

func changesHands(object string) outcome.Finding {
	return outcome.Finding{
		Kind:    outcome.Unsure,
		Message: "the name of " + object + " changes hands in this plan",
		Detail: "One resource gives the name up and another takes it, so the apply fails unless they run in that order. " +
			"If it is the same object, add a moved block. If not, apply in two steps, or, unless they swap, make the taker depend on the other.",
	}
}

// ConflictFinding words what the ledger has found between two resources. It is not placed.
func ConflictFinding(c ledger.Conflict) outcome.Finding {
	object := c.Kind.Name + " (sensitive value of " + c.Check + ")"
	if !c.Secret {
		object = spell(c.Kind.Name, c.Names[0], nil)
	}
	f := outcome.Finding{Kind: outcome.Warned}
	switch c.What {
	case ledger.KeepsClaimed:
		f = duplicate(object)
		f.Detail = "This resource has the name already. Give the other its own."
	case ledger.ReleasesClaimed:
		f = changesHands(object)
	case ledger.ReleasesNamed:
		f.Message = object + " is still named by another resource, but this plan deletes or renames it"
		f.Detail = "Change or remove that resource too. With a reference in place of the name, it would follow a rename."
	case ledger.NamesReleased:
		f.Message = object + " is still named here, but this plan deletes or renames it"
		f.Detail = "Change this value too. With a reference in place of the name, it would follow a rename."
	}
	f.Below, f.Check = c.Place, c.Check
	return f
}

// grower describes a resource that uses a quota. The protocol does not give its address.
func grower(typeName string, q *check.Quota, root *value.Value) string {
	if v, _ := root.Descend(q.Attribute); v.Shape.Kind.Scalar() && !v.Shape.Secret {
		return fmt.Sprintf("the %s with %s = %#v", typeName, q.Attribute, v.Effective().Go())
	}
	return "a new or changed " + typeName
}

func overQuota(q *check.Quota, scope string, need, free int64) outcome.Finding {
	where := ""
	if scope != "" {
		where = fmt.Sprintf(" in %s %q", q.Scope, scope)
	}
	return outcome.Finding{
		Kind:    outcome.Rejected,
		Message: fmt.Sprintf("this plan exceeds the quota of %s%s: it needs %d more, and %d is free", q.Name, where, need, max(free, 0)),
		Detail:  "That is the total over the resources planned so far, less what they give back. Ask for less, or raise the quota.",
	}
}

// noAlternative makes one finding of the rejections of every branch.
func noAlternative(v *value.Value, branches [][]outcome.Finding) outcome.Finding {
	joined := outcome.Finding{Kind: outcome.Rejected, Message: "no alternative fits this value"}
	if v.Shape.Kind == value.String {
		joined.Message = fmt.Sprintf("no alternative fits %q", v.Text())
	}
	var details []string
	for _, findings := range branches {
		var messages []string
		for _, f := range findings {
			switch {
			case f.Alternatives == nil:
				messages = append(messages, f.Message)
			case len(findings) == 1:
				joined.Alternatives = append(joined.Alternatives, f.Alternatives...)
			default:
				messages = append(messages, "("+strings.Join(f.Alternatives, "; or ")+")")
			}
			if f.Detail != "" && !slices.Contains(details, f.Detail) {
				details = append(details, f.Detail)
			}
			if joined.Near == nil {
				joined.Near = f.Near
			}
		}
		if messages != nil {
			joined.Alternatives = append(joined.Alternatives, strings.Join(messages, ", and "))
		}
	}
	joined.Detail = strings.Join(details, "\n")
	return joined
}

func tooManyChecks(at *value.Value, dropped int) outcome.Finding {
	return outcome.Finding{
		Kind: outcome.Unanswered, At: at,
		Message: fmt.Sprintf("one resource runs at most %d checks, so %d more were left out", maxChecks, dropped),
	}
}
