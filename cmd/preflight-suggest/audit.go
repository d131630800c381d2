package main

import (
	"fmt"
	"io"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/internal/audit"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/internal/tally"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/decisions"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/draft"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
)

func readAudit(path string) (*audit.Result, error) {
	auditor := audit.New()
	defer auditor.Close()
	firstCut, _, err := reportfile.Read(path, auditor.Add)
	if err != nil {
		return nil, fmt.Errorf("reading the audit: %w", err)
	}
	if firstCut > 0 {
		return nil, fmt.Errorf("%s:%d: the line is cut short, and may have been a false alarm; audit again", path, firstCut)
	}
	result, err := auditor.Result()
	if err == nil && result.Lines == 0 {
		err = fmt.Errorf("%s has no line from an audit; run the tests with TF_PREFLIGHT=audit", path)
	}
	return result, err
}

// promote makes errors of the checks that an audit has proved, unless the author has decided on their
// severity. It changes only out, and returns what to tell the author.
func promote(out *output, d *draft.Draft, result *audit.Result) ([]draft.Section, error) {
	promoted := draft.Section{Heading: "Proved, and now errors"}
	kept := draft.Section{Heading: "Proved, but still warnings"}
	wrong := draft.Section{Heading: "Wrong"}
	unproved := draft.Section{Heading: "Unproved"}
	confirmed := draft.Section{Heading: "Errors that the API confirmed, whose wording an ExpectError will now meet"}
	add := func(s *draft.Section, what string, reasons ...string) {
		s.Items = append(s.Items, draft.Item{What: what, Reasons: reasons})
	}
	for _, c := range d.Live() {
		key := tally.Check{Type: c.Type.Name, DataSource: c.Type.Mode == provider.DataSource, Ephemeral: c.Type.Mode == provider.Ephemeral, Name: c.Name}
		v, name := result.OfCheck(key), c.Address
		if c.IsError {
			name += ", an error by your decision"
		}
		switch {
		case v.Standing == audit.Wrong:
			add(&wrong, name, v.Reason.String())
		case v.Standing == audit.Unproved:
			add(&unproved, name, v.Reason.String())
		case c.IsError:
		case c.HidesKinds:
			add(&kept, name, "A sibling chooses its kind, so the audit cannot tell whether that is proved.")
		default:
			text, added, err := decisions.AddSeverity(out.decisionsPath, out.decisionsText, c.Address, decisions.Error)
			if err != nil {
				return nil, err
			}
			out.decisionsText, c.IsError = text, added
			if added {
				add(&promoted, name)
			} else {
				add(&kept, name, "You have decided so.")
			}
		}
		if record := result.Checks[key]; c.IsError && record != nil && record.Confirmed != nil {
			add(&confirmed, c.Address, record.DistinctConfirmed()...)
		}
	}
	var err error
	out.decisions, err = decisions.Parse(out.decisionsPath, out.decisionsText)
	return []draft.Section{promoted, kept, wrong, unproved, confirmed}, err
}

// printChanges always shows the first section, so that it says if nothing has changed.
func printChanges(w io.Writer, sections []draft.Section) {
	shown := sections[:1:1]
	for _, s := range sections[1:] {
		if s.Items != nil {
			shown = append(shown, s)
		}
	}
	printSections(w, shown)
}
