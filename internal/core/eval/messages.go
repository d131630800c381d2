package eval

import (
	"reflect"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// This file has the wording of all findings about names and quotas.

var (
	ownName           = reason{outcome.OwnName, "the name may be the resource's own"}.findings()
	parentOnlyPlanned = reason{outcome.Planned, "its parent is only planned"}.findings()
)

// describe names an object, as in `schema "app" in database "main"`.
func describe(c *check.Check, name model.Name) words.Text {
	if c.Names != nil && c.Names.Integer {
		return inParents(words.Sprintf("%s %s", words.Own(c.Name), name.Own), c.Kind(), name)
	}
	return Describe(c.Kind(), name)
}

// Describe names an object of a kind.
func Describe(kind model.Kind, name model.Name) words.Text {
	return inParents(words.Sprintf("%s %q", words.Own(kind.Name), name.Own), kind, name)
}

func inParents(text words.Text, kind model.Kind, name model.Name) words.Text {
	for i, parent := range slices.Backward(name.Parents) {
		switch {
		case parent.Reveal() == "":
		case i < len(kind.Parents) && kind.Parents[i] != "":
			text = words.Sprintf("%s in %s %q", text, words.Own(kind.Parents[i]), parent)
		default:
			text = words.Sprintf("%s in %q", text, parent)
		}
	}
	return text
}

func wrongType(c *check.Check, v *value.Value) []outcome.Finding {
	return outcome.One(outcome.Bug, "a Check[%v] was given a value of type %v", c.Type, reflect.TypeOf(v.Go()))
}

func missing(c *check.Check, name model.Name, canBeCreated bool) outcome.Finding {
	f := outcome.Finding{Kind: outcome.Rejected, Code: outcome.Missing, Message: words.Sprintf("%s does not exist", describe(c, name))}
	if c.Names.WarnIfMissing {
		f.Kind = outcome.Warned
	}
	if canBeCreated {
		f.Detail = words.Sprintf("If this configuration creates the %s, reference its resource instead of spelling out the name.", words.Own(c.Name))
	}
	return f
}

func missingForNow(c *check.Check, name model.Name, why words.Text, outdated bool) outcome.Finding {
	return outcome.Finding{Kind: outcome.Unsure, Code: outcome.MissingYet, Message: words.Sprintf("%s does not exist yet", describe(c, name)), Detail: why, Outdated: outdated}
}

var parentsNameGivenUp = words.Own("This run has renamed or deleted its parent. Give the parent's new name here.")

var parentJustRenamed = words.Own("This run has renamed its parent, so the API may only be slow to show it there.")

func otherSpellingPlanned(kind model.Kind, like model.Name, secret bool) words.Text {
	if secret {
		return words.Sprintf("This plan creates some %s whose name may be another spelling of this one.", words.Own(kind.Name))
	}
	return words.Sprintf("This plan creates the %s. The value is right if the API takes it for another spelling of that.", Describe(kind, like))
}

func unnamedPlanned(kind string) words.Text {
	return words.Sprintf("This plan creates some %s whose name is not known until apply, so the value may be right.", words.Own(kind))
}

func inOtherAlias(does, kind string) words.Text {
	return words.Sprintf("Another alias of this provider %s that %s. That is fine if both use the same account.", words.Own(does), words.Own(kind))
}

func literalInConfig(kind string) words.Text {
	return words.Sprintf("This configuration has a block for that %s, perhaps in other letter case. Reference its resource instead of spelling out the name, so that it is created first.", words.Own(kind))
}

func taken(c *check.Check, name model.Name) outcome.Finding {
	return outcome.Finding{
		Kind:    outcome.Rejected,
		Code:    outcome.Taken,
		Message: words.Sprintf("%s already exists", describe(c, name)),
		Detail: words.Sprintf("Choose another name, or import the existing %s. "+
			"If another resource in this configuration gives the name up, add a moved block, or a depends_on for that resource.", words.Own(c.Name)),
	}
}

func mayBeTaken(c *check.Check, name model.Name) outcome.Finding {
	return outcome.Finding{
		Kind:    outcome.Unsure,
		Code:    outcome.Taken,
		Message: words.Sprintf("%s may be taken", describe(c, name)),
		Detail:  words.Own("The API has the name. Unless another resource in this plan gives it up, an error says so."),
	}
}

// The reasons for which a name that the API has may be free after all.
const (
	ownInRespeltParent = "That is fine if it is this resource's own, and its parent is only spelt in another way."
	justGivenUp        = "This run has given up the name or its parent, so the API may only be slow to show that."
	mayBeOwn           = "That is fine only if it belongs to this resource."
)

func takenUnless(c *check.Check, name model.Name, why string) outcome.Finding {
	f := taken(c, name)
	f.Kind, f.Detail = outcome.Unsure, words.Own(why)
	return f
}

func keptByOther(object words.Text) outcome.Finding {
	return outcome.Finding{
		Kind:    outcome.Rejected,
		Code:    outcome.Duplicate,
		Message: words.Sprintf("%s already exists", object),
		Detail:  words.Own("Another resource in this configuration has that name. Choose another."),
	}
}

func duplicate(object words.Text) outcome.Finding {
	return outcome.Finding{
		Kind:    outcome.Rejected,
		Code:    outcome.Duplicate,
		Message: words.Sprintf("%s is also claimed by another resource in this plan", object),
		Detail:  words.Own("Only one can have the name. Give each its own."),
	}
}

func mayBeDuplicate(object words.Text) outcome.Finding {
	f := duplicate(object)
	f.Kind, f.Detail = outcome.Unsure, words.Own("That is fine only if the two end up in different places.")
	return f
}

func changesHands(object words.Text) outcome.Finding {
	return outcome.Finding{
		Kind:    outcome.Unsure,
		Code:    outcome.ChangesHands,
		Message: words.Sprintf("the name of %s changes hands in this plan", object),
		Detail: words.Own("One resource gives the name up and another takes it, so the apply fails unless they run in that order. " +
			"If it is the same object, add a moved block. If not, apply in two steps, or, unless they swap, make the taker depend on the other."),
	}
}

// ConflictFinding words what the model has found between two resources. It is not placed.
func ConflictFinding(c model.Conflict) outcome.Finding {
	object := Describe(c.Kind, c.Names[0])
	f := outcome.Finding{Kind: outcome.Warned, Code: outcome.Dangling}
	switch c.What {
	case model.KeepsClaimed:
		f = duplicate(object)
		f.Detail = words.Sprintf("This resource has the name already. Give the new or renamed %s with that name its own.", words.Own(c.OtherType))
	case model.ClaimedTwice:
		f = duplicate(object)
		f.Detail = words.Own("This is not about the resource shown above, but about two new ones with the same configuration. Give each its own name.")
	case model.ReleasesClaimed:
		f = changesHands(object)
		f.Kind = outcome.Warned // it casts no doubt on the resource's new name, so rules still run
	case model.ReleasesNamed:
		f.Message = words.Sprintf("%s is still named by another resource, but this plan deletes or renames it", object)
		f.Detail = words.Own("Change or remove that resource too. With a reference in place of the name, it would follow a rename.")
	case model.NamesReleased:
		f.Message = words.Sprintf("%s is still named here, but this plan deletes or renames it", object)
		f.Detail = words.Own("Change this value too. With a reference in place of the name, it would follow a rename.")
	}
	f.Below, f.Check = c.Place, c.Check
	return f
}

// describeResource names the subject by what it provides, or else by the value at. The protocol
// does not give its address.
func (s *Shared) describeResource(typeName string, r *model.Record, at *value.Value) words.Text {
	if r != nil {
		if o, ok := s.Model.FirstProvided(r); ok {
			return words.Sprintf("the %s for %s", words.Own(typeName), Describe(o.Kind, o.Names[0]))
		}
	}
	at = at.Effective()
	if at.Parent == nil || at.State != value.Known || !at.Shape.Type.Scalar() || at.Shape.Secret {
		return words.Sprintf("a new or changed %s", words.Own(typeName))
	}
	format := "the %s with %s = %s"
	if at.Shape.Type == value.String {
		format = "the %s with %s = %q"
	}
	return words.Sprintf(format, words.Own(typeName), words.Own(at.Shape.Address), at.Text())
}

// AboutAnother rewords a finding of a resource for the response to another one's request.
func (s *Shared) AboutAnother(typeName string, r *model.Record, f outcome.Finding) outcome.Finding {
	f.Detail = words.Join("\n", words.Sprintf("This is not about the resource shown above, but about %s.", s.describeResource(typeName, r, f.At)), f.Detail)
	return f
}

func quotaIn(q *check.Quota, scope words.Value) words.Text {
	if scope.Reveal() == "" {
		return words.Own(q.Name)
	}
	return words.Sprintf("%s in %s %q", words.Own(q.Name), words.Own(q.Scope), scope)
}

func overQuota(q *check.Quota, d model.Demand, free int64) outcome.Finding {
	f := outcome.Finding{
		Kind:    outcome.Rejected,
		Code:    outcome.OverQuota,
		Message: words.Sprintf("this plan exceeds the quota of %s", quotaIn(q, d.Scope)),
		Detail: words.Own("That is the total over the resources planned so far, less what they give back. Ask for less, or raise the quota. " +
			"If another resource in this configuration makes room, add a moved block, or a depends_on for that resource."),
	}
	if !d.SecretAmount {
		f.Message = words.Sprintf("%s: it needs %s more, and %d is free", f.Message, words.Own(decimal(d.Least)), free)
	}
	return f
}

var roomInOtherAlias = words.Own("Another alias of this provider gives some back. The plan fits if both use the same account, that is enough, and it comes first.")

func notTheGrower(grower words.Text) words.Text {
	return words.Sprintf("The resource shown above needs no more than it has. Others do, such as %s.", grower)
}

func unsizedReturn(q *check.Quota, d model.Demand) []outcome.Finding {
	return outcome.One(outcome.Unanswered, "the plan fits the quota of %s only if it gives enough back, and that amount is not known", quotaIn(q, d.Scope))
}

// noAlternative makes one finding of the rejections of every branch.
func noAlternative(v *value.Value, branches [][]outcome.Finding) outcome.Finding {
	joined := outcome.Finding{Kind: outcome.Rejected, Message: words.Own("no alternative fits this value")}
	if v.Shape.Type == value.String {
		joined.Message = words.Sprintf("no alternative fits %q", v.Word(v.Text()))
	}
	details := map[string]bool{}
	for _, findings := range branches {
		var messages []words.Text
		for _, f := range findings {
			switch {
			case f.Alternatives == nil:
				messages = append(messages, f.Message)
			case len(findings) == 1:
				joined.Alternatives = append(joined.Alternatives, f.Alternatives...)
			default:
				messages = append(messages, words.Sprintf("(%s)", words.Join("; or ", f.Alternatives...)))
			}
			if !details[f.Detail.String()] {
				details[f.Detail.String()], joined.Detail = true, words.Join("\n", joined.Detail, f.Detail)
			}
			if joined.Code == "" || f.Code == outcome.Missing { // with the object, that branch would pass
				joined.Code = f.Code
			}
			if joined.Misspelt == nil {
				joined.Misspelt = f.Misspelt
			}
			if len(findings) == 1 && f.Question != nil { // if that is settled, its branch passes
				joined.Question, joined.Provisional = f.Question, f.Provisional
			}
		}
		if messages != nil {
			joined.Alternatives = append(joined.Alternatives, words.Join(", and ", messages...))
		}
	}
	return joined
}

func tooManyChecks(at *value.Value, dropped int) outcome.Finding {
	return outcome.Finding{
		Kind: outcome.Unanswered, Code: outcome.NoAnswer, At: at,
		Message: words.Sprintf("one resource runs at most %d checks, so %d more were left out", maxChecks, dropped),
	}
}
