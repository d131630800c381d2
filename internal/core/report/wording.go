package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

// notChecked is the one summary of all unanswered checks, so that Terraform
// folds their warnings into one.
const notChecked = "Value was not checked"

const maxAlternatives = 20

// words puts every text that is not our own through safe.
func (r Report) words(f outcome.Finding, safe func(text string, most int) string) (summary, detail string) {
	summary, where := cmp.Or(safe(strings.TrimSpace(f.Message), maxLine), "Invalid value"), address(f.At, safe)
	var lines []string
	if where != "" {
		lines = append(lines, "Attribute: "+where)
	}
	switch f.Kind {
	case outcome.Unanswered:
		lines = append(lines, "Reason: "+summary)
		summary = notChecked
		if r.Blocks(f.Kind) {
			lines = append(lines, "In strict mode, every check must get an answer.")
		} else {
			lines = append(lines, "The API will judge the value when it is applied.")
		}
	case outcome.Bug:
		lines = append(lines, "Cause: "+summary, "This is a bug in the provider, not in your configuration. Please report it to the provider's developers.")
		summary = "Provider bug in the check of " + cmp.Or(f.Check, where, "this resource")
	}
	if f.Alternatives != nil {
		lines = append(lines, "It must pass one of these checks:")
		for _, alternative := range f.Alternatives[:min(len(f.Alternatives), maxAlternatives)] {
			lines = append(lines, "  - "+safe(alternative, maxLine))
		}
	}
	if f.Near != nil {
		if name := f.Near(); name != "" && safe(name, maxLine) == name {
			lines = append(lines, fmt.Sprintf("Did you mean %q?", name))
		}
	}
	if f.Detail != "" {
		lines = append(lines, safe(f.Detail, maxDetail))
	}
	if r.ReplacementInProgress && f.Kind >= outcome.Rejected {
		lines = append(lines, "This is only a warning because an object has already been destroyed in this run, and is waiting to be replaced.")
	}
	if r.Blocks(f.Kind) {
		lines = append(lines, r.wayOut(f, summary))
	}
	return summary, strings.Join(lines, "\n")
}

// plainValue matches what needs no quotes, in a shell or in a list of checks to skip.
var plainValue = regexp.MustCompile(`^[\w@%+:./-]{1,100}$`)

// wayOut offers to excuse one value only if shown, the text so far, has that value anyway: it
// may be sensitive in a way that a provider cannot see.
func (r Report) wayOut(f outcome.Finding, shown string) string {
	text := "A setting below must be made for the apply too, even of a saved plan.\n"
	if r.ProviderBlock {
		text += "An entry in the provider block's preflight_skip holds for both.\n"
	}
	if r.Type == "" {
		return text + fmt.Sprintf("To go on regardless, set %s=%s", settings.EnvMode, settings.Warn)
	}
	skip := settings.EnvSkip + "=" + strings.TrimSuffix(r.Type+"."+f.Check, ".")
	if v, ok := f.Value(); ok && f.Kind == outcome.Rejected && !f.At.Shape.Secret && plainValue.MatchString(v) && quotes(shown, v) {
		text += "To skip this value, set " + skip + "=" + v + "\n"
	}
	return text + "To skip this check, set " + skip
}

// quotes reports whether text has the value as a word of its own.
func quotes(text, value string) bool {
	return slices.ContainsFunc(strings.Fields(text), func(word string) bool { return word == value || strings.Trim(word, "\"'`,.:;()") == value })
}

func tooManyFindings(omitted int) Diagnostic {
	return Diagnostic{
		Summary: "Too many findings to show",
		Detail:  fmt.Sprintf("At most %d findings are shown for one resource; %d more were left out.", maxFindings, omitted),
	}
}

// BadSettings reports settings that make no sense.
func BadSettings(err error) Diagnostic {
	return Diagnostic{Error: true, Summary: "Invalid preflight setting", Detail: clean(err.Error(), maxDetail)}
}

// NothingToSkip reports a skip entry that matches none of a type's checks.
func NothingToSkip(entry, typeName string, checks []string) Diagnostic {
	detail := fmt.Sprintf("The entry %q matches nothing: %s has no checks.", entry, typeName)
	if len(checks) > 0 {
		name := strings.TrimPrefix(entry, typeName+".")
		hint := near.Hint(near.Name(name, slices.Values(checks)))
		detail = fmt.Sprintf("The entry %q matches no check of %s%s\nIts checks are: %s", entry, typeName, cmp.Or(hint, "."), strings.Join(checks, ", "))
	}
	return Diagnostic{Summary: "No such check to skip", Detail: detail}
}

// CannotValidate reports why `terraform validate` ran no checks.
func CannotValidate(reason string, secrets secret.Set) Diagnostic {
	return Diagnostic{
		Summary: "Values were not checked during validation",
		Detail:  "The provider could not configure itself: " + clean(secrets.Redactor()(reason, ""), maxDetail) + "\nThe checks run during plan as usual.",
	}
}
