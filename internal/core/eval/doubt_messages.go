package eval

import (
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/tfconfig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// This file has the wording for what only the configuration's files show.

// InDoubt turns an objection into a provisional warning.
func InDoubt(f outcome.Finding, doubt tfconfig.Doubt) outcome.Finding {
	f.Kind, f.Provisional = outcome.Unsure, true
	return withDoubt(f, words.Sprintf("This is only a warning, because %s. The apply checks again.", mayPutRight(doubt)))
}

// LeftToGate turns an error into a provisional warning, so that it does not leave an object deposed.
func LeftToGate(f outcome.Finding) outcome.Finding {
	f.Kind, f.Provisional = outcome.Unsure, true
	f.Detail = words.Join("\n", f.Detail, words.Own("This becomes an error just before the create. "+
		"An earlier one could make Terraform give up an object that is replaced with create_before_destroy."))
	return f
}

// IsOnlySpelt reports whether a missing name is excused only by a block that spells it out.
func IsOnlySpelt(f outcome.Finding) bool { return f.Code == outcome.MissingYet && f.Provisional }

// DespiteSpelling makes an error of such a finding, for a replacement.
func DespiteSpelling(f outcome.Finding) outcome.Finding {
	f.Kind, f.Code, f.Provisional = outcome.Rejected, outcome.Missing, false
	f.Detail = words.Join("\n", f.Detail, words.Own("Without that, the old object would be destroyed before the apply could check again."))
	return f
}

// DespiteDoubt tells why an objection to a replacement stands.
func DespiteDoubt(f outcome.Finding, doubt tfconfig.Doubt) outcome.Finding {
	return withDoubt(f, words.Sprintf("%s, but the old object would be destroyed before the apply could check again. "+
		"To be sure, first apply what this resource depends on, with -target. Or skip this check.", mayPutRight(doubt)))
}

func mayPutRight(doubt tfconfig.Doubt) words.Text {
	name := words.Own(doubt.Name) // an address is no secret, even if its label is also a secret value
	switch {
	case doubt.MayBeNull:
		return words.Sprintf("%s is not known yet, and may turn out null", name)
	case doubt.Unread != "":
		return words.Sprintf("%s %s, and may have something that puts this right", name, words.Own(doubt.Unread))
	}
	return words.Sprintf("%s may put that right first", name)
}

func withDoubt(f outcome.Finding, doubt words.Text) outcome.Finding {
	if o, ok := f.Origin.(*origin); ok && o.check.Op == check.OpExists && o.scope.reword == nil {
		f.Detail = words.Text{} // it asks for a reference, which the block may well have
	}
	f.Detail = words.Join("\n", f.Detail, doubt)
	return f
}

// DestroyedFirst is added to a doubt about a resource that is replaced.
var DestroyedFirst = words.Own("By then it may have destroyed the old object. To be safe, apply the other change first, with -target.")

func nameKept(object words.Text) outcome.Finding {
	return outcome.Finding{
		Kind:    outcome.Warned,
		Code:    outcome.NameKept,
		Message: words.Sprintf("%s is replaced under the same name", object),
		Detail: words.Own("With create_before_destroy, the old object still has the name when the new one is created, so the apply will fail. " +
			"Change the name too, or remove that setting."),
	}
}
