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
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// notChecked is the one summary of all unanswered checks, so that Terraform
// folds their warnings into one.
const notChecked = "Value was not checked"

const maxAlternatives = 20

// words puts every text that is not our own through safe.
func (r Report) words(v Verdict, safe func(text string, most int) string) (summary, detail string) {
	show := func(text words.Text, most int) string {
		return text.MapOutside(func(outside string) string { return safe(outside, most) }).String()
	}
	summary, where := cmp.Or(strings.TrimSpace(show(v.Message, maxLine)), "Invalid value"), address(v.At, safe)
	var lines []string
	if where != "" {
		lines = append(lines, "Attribute: "+where)
	}
	switch v.Kind {
	case outcome.Unanswered:
		lines = append(lines, "Reason: "+summary)
		summary = notChecked
		next := "The API will judge the value when it is applied."
		if v.Severity == Error {
			next = "In strict mode, every check must get an answer."
		}
		// Terraform drops a diagnostic that equals another, as those of a count's instances would.
		if n := r.CountUnchecked(); n > 1 {
			next += fmt.Sprintf(" That makes %d values that were not checked.", n)
		}
		lines = append(lines, next)
	case outcome.Bug:
		lines = append(lines, "Cause: "+summary, "This is a bug in the provider, not in your configuration. Please report it to the provider's developers.")
		summary = "Provider bug in the check of " + cmp.Or(v.Check, where, "this resource")
	}
	if v.Alternatives != nil {
		lines = append(lines, "It must pass one of these checks:")
		for _, alternative := range v.Alternatives[:min(len(v.Alternatives), maxAlternatives)] {
			lines = append(lines, "  - "+show(alternative, maxLine))
		}
	}
	if v.Near != nil {
		if name := v.Near(); name != "" && safe(name, maxLine) == name {
			lines = append(lines, fmt.Sprintf("Did you mean %q?", name))
		}
	}
	if !v.Detail.IsEmpty() {
		lines = append(lines, show(v.Detail, maxDetail))
	}
	switch v.Severity {
	case Softened:
		lines = append(lines, "This is only a warning because an object has already been destroyed in this run, and is waiting to be replaced.")
	case Error:
		lines = append(lines, r.wayOut(v.Finding, summary))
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

// NoMeta is added to the provider's bug in a check by path that got no meta.
var NoMeta = words.Own("The check got a nil meta. The provider must call preflight.SetMeta in its Configure method, or set Config.Meta.")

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
