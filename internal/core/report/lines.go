package report

import (
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// Lines returns a line of the report file for each verdict, with what the verdict says. name is that
// of the resource's object, and may be empty.
func (r Report) Lines(verdicts []Verdict, name words.Value) []reportfile.Line {
	filterOf := r.filters()
	lines := make([]reportfile.Line, len(verdicts))
	for i, v := range verdicts {
		f := filterOf(v)
		lines[i] = reportfile.Line{
			Path: address(v.At, f.safe), Check: v.Check, Outcome: v.Outcome(), Code: string(v.Code),
			Reason: strings.TrimSpace(f.show(v.Message, maxLine)), DurationMS: v.Took.Milliseconds(), Demoted: v.Severity == Demoted,
		}
		if !v.Cause.IsEmpty() {
			lines[i].Reason += "; one that needs more is " + f.show(v.Cause, maxLine)
		} else if !name.IsSecret() && f.safe(name.Reveal(), maxStep) == name.Reveal() {
			lines[i].Name = name.Reveal()
		}
		lines[i].Quota = v.Total
		if q := lines[i].Quota; q != nil {
			q.Scope = f.safe(q.Scope, maxStep)
		}
	}
	return lines
}
