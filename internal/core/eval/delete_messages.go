package eval

import (
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// This file has the wording for rules about deletes and replacements.

var (
	nothingDestroyed = words.Own("Nothing has been destroyed. To go on, put the resource back if it was removed, change what stands in the way, and apply that first.")
	notDestroyed     = words.Own("This object has not been destroyed. To go on, change what stands in the way, and apply that first.")
	// Terraform first plans a -replace as an update, but never a tainted resource.
	taintInstead = words.Own("If this blocks a -replace, taint the resource instead.")
)

// NotReadBeforeDelete is the finding of a rule that has no fresh state to judge.
func NotReadBeforeDelete(rule string, cause error) outcome.Finding {
	var reasons []words.Text
	for _, f := range outcome.Of(cause) {
		reasons = append(reasons, f.Message)
	}
	return outcome.Finding{
		Kind: outcome.Unanswered, Code: outcome.NoAnswer, AtStake: outcome.ByRule, Check: rule, At: value.Of("", nil),
		Message: words.Sprintf("the object could not be read before its delete: %s", words.Join("; ", reasons...)),
	}
}

// GoneWhileGuarded turns a rule's objection to the stored state of an object that is gone into a warning.
func GoneWhileGuarded(objection outcome.Finding) outcome.Finding {
	return outcome.Finding{
		Kind: outcome.Warned, Code: outcome.ByRule,
		Message: words.Own("the object is gone, so it was not deleted"),
		Detail: words.Sprintf("It leaves the state, as in a refresh. If it still exists, import it again.\n"+
			"The rule objects to its stored state: %s", objection.Message),
	}.InPlaceOf(objection)
}
