package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// notChecked is the one summary of all unanswered checks, so that Terraform
// folds their warnings into one.
const notChecked = "Value was not checked"

const maxAlternatives = 20

// words returns a verdict's summary and detail.
func (r Report) words(v Verdict, f filter) (summary, detail string) {
	summary, where := cmp.Or(strings.TrimSpace(f.show(v.Message, maxLine)), "Invalid value"), address(v.At, f.safe)
	var lines []string
	if where != "" {
		lines = append(lines, "Attribute: "+where)
	}
	switch v.Kind {
	case outcome.Unanswered:
		lines = append(lines, "Reason: "+summary, r.whatFollowsNoAnswer(v))
		summary = notChecked
		if v.Severity == Error && v.AtStake != "" {
			summary = "Change was not made, since it was not checked"
		}
	case outcome.Bug:
		lines = append(lines, "Cause: "+summary, "This is a bug in the provider, not in your configuration. Please report it to the provider's developers.")
		summary = "Provider bug in the check of " + cmp.Or(v.Check, where, "this resource")
	}
	if v.Alternatives != nil {
		lines = append(lines, "It must pass one of these checks:")
		for _, alternative := range v.Alternatives[:min(len(v.Alternatives), maxAlternatives)] {
			lines = append(lines, "  - "+f.show(alternative, maxLine))
		}
	}
	if v.Suggestion != "" && f.safe(v.Suggestion, maxLine) == v.Suggestion {
		lines = append(lines, fmt.Sprintf("Did you mean %q?", v.Suggestion))
	}
	if !v.Detail.IsEmpty() {
		lines = append(lines, f.show(v.Detail, maxDetail))
	}
	if v.OncePerCause() {
		lines = append(lines, "Other values for which this check fails in the same way get no warning of their own.")
	}
	if strings.Contains(r.HelpURL, "#") {
		lines = append(lines, "Help: "+r.HelpURL)
	} else if r.HelpURL != "" {
		lines = append(lines, "Help: "+r.HelpURL+"#"+string(v.Code))
	}
	code := codeLine(v.Code)
	switch v.Severity {
	case Softened:
		lines = append(lines, "This is only a warning because an object has already been destroyed in this run, and is waiting to be replaced.")
	case Error:
		// A guard would object to the destroy itself too.
		if r.MayPrecedeDestroy && (v.Origin == nil || !v.Origin.Protects()) {
			lines = append(lines, "If this blocks a destroy, add -refresh=false.")
		}
		code += " " + r.wayOut(v.Finding, summary)
	}
	return summary, strings.Join(append(lines, code), "\n")
}

// codeLine starts the last part of every finding's detail.
func codeLine(code outcome.Code) string { return "Code: " + string(code) + "." }

func (r Report) whatFollowsNoAnswer(v Verdict) string {
	switch {
	case v.Severity != Error:
		return "The API will judge the value when it is applied."
	case v.AtStake != "":
		return "The provider may not go on without this check's verdict. Try again once the API answers, or raise " + settings.EnvTimeout + " if it is only slow."
	}
	text := "In strict mode, every check must get an answer."
	// Terraform drops an error that equals another, as those of a count's instances would.
	if n := r.CountUnchecked(); n > 1 {
		text += fmt.Sprintf(" That makes %d values that were not checked.", n)
	}
	return text
}

// plainValue matches what needs no quotes, in a shell or in a list of checks to skip.
var plainValue = regexp.MustCompile(`^[\w@%+:./-]{1,100}$`)

// wayOut tells how to get past an error. shown is the text so far.
func (r Report) wayOut(f outcome.Finding, shown string) string {
	const set = "To skip it, set this for both plan and apply:\n"
	switch {
	case r.Type == "":
		return set + settings.EnvMode + "=" + string(settings.Warn)
	case settings.SkipsByEnvironment(): // setting the variable anew would end those
		return "To skip it, add this to the entries in " + settings.EnvSkip + ", for both plan and apply:\n" + r.skipEntry(f, shown)
	}
	return set + settings.EnvSkip + "=" + r.skipEntry(f, shown)
}

// skipEntry returns the narrowest entry that skips the finding. That names the value only if shown has
// it anyway: it may be sensitive in a way that a provider cannot see.
func (r Report) skipEntry(f outcome.Finding, shown string) string {
	entry := strings.TrimSuffix(r.Type+"."+f.Check, ".")
	v, isValue := f.Value()
	aboutValue := isValue && f.Kind == outcome.Rejected && f.Code != outcome.OverQuota
	if aboutValue && !r.HasSecretIn(f.At) && plainValue.MatchString(v) && quotes(shown, v) {
		return entry + "=" + v
	}
	return entry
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

// BadSettings reports settings that make no sense. An author's Bind may quote the provider's secrets.
func BadSettings(err error, secrets secret.Set) Diagnostic {
	return Diagnostic{Error: true, Summary: "Invalid preflight setting", Detail: clean(secrets.Redactor()(err.Error(), ""), maxDetail)}
}

// CannotValidate reports why `terraform validate` ran no checks.
func CannotValidate(reason string, secrets secret.Set) Diagnostic {
	return Diagnostic{
		Summary: "Values were not checked during validation",
		Detail:  "The provider could not configure itself: " + clean(secrets.Redactor()(reason, ""), maxDetail) + "\nThe checks run during plan as usual.",
	}
}

// NothingChecked says, in strict mode, that a provider has no client.
func NothingChecked(reason string) Diagnostic {
	return Diagnostic{
		Summary: "Nothing was checked",
		Detail:  "This provider runs no checks, because " + reason + ". They run during the apply.\n" + codeLine(outcome.NoClient),
	}
}

// CannotWriteReport reports a failure to add to the report file.
func CannotWriteReport(err error) Diagnostic {
	return Diagnostic{
		Summary: "The preflight report is incomplete",
		Detail:  "The file that " + settings.EnvReport + " names cannot be written: " + clean(err.Error(), maxDetail) + "\nThe checks run as usual.",
	}
}

// AuditWithoutReport reports an audit that has nowhere to write.
var AuditWithoutReport = Diagnostic{
	Summary: "The preflight audit records nothing",
	Detail:  "Set " + settings.EnvReport + " to the file that it should write.",
}
