package audit_test

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/internal/audit"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/internal/tally"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
)

// parse reads a step such as "A1 rejected x", about change 1 of run A. An outcome is followed by its
// check, which is its code too, and "planned", "applied" or "failed" by traits.
// The words "delete" and "disk" set the action and type.
func parse(t *testing.T, step string) *reportfile.Line {
	t.Helper()
	fields := strings.Fields(step)
	change, err := strconv.ParseUint(fields[0][1:], 10, 64)
	if err != nil {
		t.Fatal(err)
	}
	line := &reportfile.Line{Audit: true, Run: fields[0][:1], Change: change, Type: "server", Action: "create"}
	for _, word := range fields[2:] {
		switch word {
		case "delete":
			line.Action = word
		case "disk":
			line.Type = word
		default:
			line.Traits = append(line.Traits, word)
		}
	}
	switch verb := fields[1]; verb {
	case "planned", "applied":
		line.Event = reportfile.Event(verb)
	case "failed":
		line.Event, line.Failed = reportfile.Applied, true
	case "demoted":
		line.Outcome, line.Demoted, line.Check, line.Traits = reportfile.Warned, true, fields[2], nil
	default:
		line.Outcome, line.Check, line.Traits = reportfile.Outcome(verb), fields[2], nil
		line.Code = line.Check
	}
	return line
}

func verdicts(r *audit.Result) string {
	var found []string
	add := func(n int, text string) { found = append(found, slices.Repeat([]string{text}, n)...) }
	for check, c := range r.Checks {
		for stage, name := range []string{"plan", "apply", "both"} {
			add(c.FalseAlarms[stage].Count, fmt.Sprintf("%s false at %s", check.Name, name))
		}
		add(c.FalseWarnings.Count, check.Name+" false warning")
		add(len(c.Confirmed), check.Name+" confirmed")
		add(c.NotApplied, check.Name+" not applied")
	}
	for name, sample := range r.Unflagged {
		add(sample.Count, name+" unflagged")
	}
	slices.Sort(found)
	return strings.Join(found, "; ")
}

func TestJoin(t *testing.T) {
	const rejected = "A1 rejected x; A1 planned a; "
	for name, tt := range map[string]struct{ script, want string }{
		"sound":                 {"A1 passed x; A1 planned a; B2 passed x; B2 planned a; B2 applied a", ""},
		"at plan":               {rejected + "B2 passed x; B2 planned b a; B2 applied b a", "x false at plan"},
		"at apply":              {"A1 planned a; B2 rejected x; B2 planned a b; B2 applied a b", "x false at apply"},
		"once for a change":     {"A1 rejected x; " + rejected + "B2 rejected x; B2 planned a; B2 applied a", "x false at both"},
		"two checks":            {rejected + "B2 rejected y; B2 planned a; B2 applied a", "x false at plan; y false at apply"},
		"demoted":               {"A1 demoted x; A1 planned a; B2 demoted x; B2 planned a; B2 applied a", "x false warning"},
		"demoted and confirmed": {"A1 demoted x; A1 planned a; B2 planned a; B2 failed a", "x confirmed"},
		"confirmed":             {rejected + "B2 rejected x; B2 planned a; B2 failed a", "x confirmed"},
		"unflagged":             {"A1 unanswered x; A1 planned a; B2 planned a; B2 failed a", "server unflagged"},
		"warned at plan":        {"A1 warned x; A1 planned a; B2 planned a; B2 failed a", ""},
		"warned, applied":       {"B2 warned x; B2 planned a; B2 applied a", ""},
		"a late outcome":        {"A1 planned a; A2 planned b; A1 rejected x; B1 planned a; B1 applied a", "x false at plan"},
		"a delete's guard":      {"B1 rejected x; B1 applied delete a", "x false at apply"},
		"nothing known":         {"A1 rejected x; A1 planned; B1 planned a; B1 applied a", "x false at plan"},

		"another value":          {"A1 rejected x; A1 planned a b; B1 planned a c; B1 applied a c", "x not applied"},
		"another action":         {rejected + "B1 applied delete a", "x not applied"},
		"another type":           {rejected + "B1 failed disk a", "disk unflagged; x not applied"},
		"the same run":           {rejected + "A2 planned a; A2 applied a", "x not applied"},
		"a later plan":           {"A2 planned b; B1 applied a; " + rejected + "A3 planned c", "x not applied"},
		"applied by its own run": {rejected + "A1 failed a; B1 planned a; B1 applied a", "x confirmed"},

		"superseded":                 {rejected + "B1 planned a; C1 planned a; C1 applied a", "x not applied"},
		"superseded, with no replan": {rejected + "B1 planned a; C1 applied a", "x not applied"},
		"superseded, more known":     {rejected + "B1 planned a b; C1 planned a b; C1 applied a b", "x not applied"},
		"superseded, less known":     {"A1 rejected x; A1 planned a b; B1 planned a; C1 planned a b; C1 applied a b", "x not applied"},
		"rejected again":             {rejected + "B1 rejected y; B1 planned a; C1 planned a; C1 applied a", "x not applied; y false at plan"},
		"the latest of two":          {"A1 rejected x; A1 planned a b; B1 rejected y; B1 planned c; C1 applied a b c", "x not applied; y false at plan"},
		"used up":                    {rejected + "B1 planned a; B1 failed a; B2 planned a; B2 applied a", "x confirmed"},
		"parallel tests": {
			"A1 rejected x; C1 passed x; C1 planned c; A1 planned a; D1 planned c; B1 planned a; D1 failed c; B1 applied a",
			"server unflagged; x false at plan",
		},

		"a duplicate wins the race":      {"B1 rejected duplicate; B1 applied a; B2 warned x; B2 failed b", "duplicate confirmed"},
		"another type exceeds the quota": {"A1 rejected quota; A1 planned a; B1 applied a; B2 failed disk b", "disk unflagged; quota confirmed"},
		"another of its type exceeds it": {"A1 rejected quota; A1 planned a; B2 failed b; B1 applied a", "quota confirmed"},
		"the quota is not enforced":      {"B1 rejected quota; B1 applied a; B2 applied b; C1 failed c", "quota false at apply; server unflagged"},

		"twins": {
			rejected + "A2 rejected x; A2 planned a; B1 planned a; B2 planned a; B1 applied a; B2 failed a",
			"x confirmed; x false at plan",
		},
		"a duplicate is confirmed":  {"A2 planned a; " + rejected + "B1 applied a; B2 failed a", "x confirmed"},
		"a duplicate fails first":   {rejected + "A2 planned a; B2 failed a; B1 applied a", "x confirmed"},
		"both duplicates apply":     {"A2 planned a; " + rejected + "B1 applied a; B2 applied a", "x false at plan"},
		"a twin with a warning":     {rejected + "A2 warned y; A2 planned a; B1 applied a; B2 failed a", "x confirmed"},
		"a sibling with more known": {rejected + "A2 planned a b; B1 applied a b; B2 failed a c", "x confirmed"},
		"the closest in a run":      {"A2 rejected y; A2 planned a b; " + rejected + "B1 applied a b; B2 failed a c", "x confirmed; y false at plan"},
	} {
		t.Run(name, func(t *testing.T) {
			var lines []*reportfile.Line
			for step := range strings.SplitSeq(tt.script, ";") {
				lines = append(lines, parse(t, step))
			}
			if got := verdicts(resultOf(t, lines)); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func TestARuleIsProvedByAPassThatWasApplied(t *testing.T) {
	for script, want := range map[string]audit.Standing{
		"B1 passed x; B1 applied a":                             audit.Proved,
		"B1 passed x; B1 failed a":                              audit.Unproved,
		"B1 passed x; B2 applied a":                             audit.Unproved,
		"A1 passed x; A1 planned a; B1 applied a":               audit.Unproved, // at apply it did not pass
		"A1 passed x; A1 planned delete a; B1 applied delete a": audit.Proved,
		"A1 passed x; A1 planned delete a; B1 applied delete b": audit.Unproved,
		"B1 passed x; B1 applied a; B2 demoted x; B2 applied b": audit.Wrong,
	} {
		lines := []*reportfile.Line{{Audit: true, Event: reportfile.Declared, Type: "server", Declarations: []reportfile.Declaration{{Check: "x"}}}}
		for step := range strings.SplitSeq(script, ";") {
			lines = append(lines, parse(t, step))
		}
		if got := resultOf(t, lines).OfCheck(tally.Check{Type: "server", Name: "x"}); got.Standing != want {
			t.Errorf("%s: got %v, want %v", script, got, want)
		}
	}
}

func resultOf(t *testing.T, lines []*reportfile.Line) *audit.Result {
	t.Helper()
	a := audit.New()
	defer a.Close()
	for _, line := range lines {
		if err := a.Add(line); err != nil {
			t.Fatal(err)
		}
	}
	result, err := a.Result()
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestCloseLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	a := audit.New()
	if err := a.Add(parse(t, "A1 planned a")); err != nil {
		t.Fatal(err)
	}
	before, _ := os.ReadDir(dir)
	a.Close()
	if after, _ := os.ReadDir(dir); len(before) != 1 || len(after) != 0 {
		t.Errorf("the folder had %v, and has %v", before, after)
	}
}
