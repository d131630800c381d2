package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
)

func fileOf(t *testing.T, lines ...reportfile.Line) string {
	t.Helper()
	var text strings.Builder
	for _, line := range lines {
		line.V = reportfile.Version
		if err := json.NewEncoder(&text).Encode(line); err != nil {
			t.Fatal(err)
		}
	}
	return fileWith(t, text.String())
}

func total(run, scope string, need json.Number) reportfile.Line {
	return reportfile.Line{
		Run: run, Type: "a", Check: "disks", Outcome: reportfile.Passed,
		Quota: &reportfile.Quota{Name: "GB", Scope: scope, Need: need, Free: "100"},
	}
}

func TestSummary(t *testing.T) {
	type lines = []reportfile.Line
	exceeded := total("r", "", "120")
	exceeded.Outcome, exceeded.Code, exceeded.Reason = reportfile.Rejected, "quota", "too much"
	for name, tt := range map[string]struct {
		lines lines
		want  string
	}{
		"empty": {nil, "WARNING: The report has no outcome of any check.\n\n0 values verified\n"},
		"off": {
			lines{{Run: "r", Outcome: reportfile.Skipped, Code: "off"}, {Run: "r", Outcome: reportfile.Skipped, Code: "off"}, {Run: "s", Outcome: reportfile.Passed}},
			"WARNING: Checks were off in 1 of 2 runs.\n\n1 value verified\n",
		},
		"no client": {
			lines{{Run: "r", Type: "a", Check: "x", Outcome: reportfile.Postponed, Code: "no_client"}},
			"WARNING: The provider had no client in 1 of 1 run, and could not ask its API.\n\n" +
				"0 values verified, 1 waits for apply\n\nWaiting for apply\n  a.x (no_client): 1\n",
		},
		"nothing to check": {
			lines{
				{Outcome: reportfile.Skipped, Code: "unset"}, {Outcome: reportfile.Skipped, Code: "unchanged"},
				{Outcome: reportfile.Skipped, Code: "own_name"}, {Outcome: reportfile.Skipped, Code: "other_action"},
			},
			"0 values verified\n",
		},
		"a code of a later release": {
			lines{{Type: "a", Check: "x", Outcome: reportfile.Skipped, Code: "new", Reason: "why"}},
			"0 values verified, 1 skipped\n\nSkipped\n  a.x (new): 1\n    - why\n",
		},
		"a run's last total":          {lines{total("r", "", "95"), total("r", "", "40")}, "0 values verified, GB: 40 of 100\n"},
		"the run with the least room": {lines{total("s", "", "10"), total("r", "", "95"), total("t", "", "")}, "0 values verified, GB: 95 of 100\n"},
		"scopes": {
			lines{total("r", "south", "1.5"), total("r", "north", "")},
			"0 values verified, GB (north): total not shown, GB (south): 1.5 of 100\n",
		},
		"many totals": {
			lines{total("r", "a", "1"), total("r", "b", "2"), total("r", "c", "3"), total("r", "d", "4")},
			"0 values verified\n\nQuotas\n  GB (a): 1 of 100\n  GB (b): 2 of 100\n  GB (c): 3 of 100\n  GB (d): 4 of 100\n",
		},
		"over a quota": {
			lines{exceeded, total("r", "", "120"), total("s", "", "130")},
			"0 values verified, GB: 120 of 100 (rejected)\n\nRejected\n  a.disks (quota): 1\n    - too much\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := command(fileOf(t, tt.lines...))
			got.expect(t, exitOK)
			if diff := cmp.Diff(tt.want, got.stdout); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}

func TestWhatIsLeftOutIsCounted(t *testing.T) {
	var lines []reportfile.Line
	for i := range 30 {
		lines = append(lines,
			reportfile.Line{Type: "a", Check: "x", Outcome: reportfile.Rejected, Reason: fmt.Sprint("reason ", i)},
			reportfile.Line{Type: "b", Check: fmt.Sprint(i), Outcome: reportfile.Rejected})
	}
	command(fileOf(t, lines...)).expect(t, exitOK, "60 rejected", "Rejected\n  a.x: 30\n", "reason 4\n    - and 25 more\n", "and 11 more, of other checks")
}

func TestEveryFieldStaysText(t *testing.T) {
	const text = "\x1b[2J@team <b>"
	base := reportfile.Line{
		Audit: true, Run: text, Change: 1, Type: text, Name: text, Path: text, Check: text, Code: text, Reason: text,
		Action: text, Kind: text, Checks: []string{text + "2"},
		Declarations: []reportfile.Declaration{{Check: text + "4", Kinds: []string{text}}},
	}
	var lines []reportfile.Line
	for _, edit := range []func(*reportfile.Line){
		func(l *reportfile.Line) { l.Event = reportfile.Declared },
		func(l *reportfile.Line) {
			l.Outcome, l.Quota = reportfile.Rejected, &reportfile.Quota{Name: text, Scope: text}
		},
		func(l *reportfile.Line) { l.Outcome, l.Check = reportfile.Unanswered, text+"3" },
		func(l *reportfile.Line) { l.Event = reportfile.Applied },
		func(l *reportfile.Line) { l.Event, l.Change, l.Failed = reportfile.Applied, 2, true },
		func(l *reportfile.Line) { l.Event, l.Failed = reportfile.Probed, true },
		func(l *reportfile.Line) { l.Event, l.Outcome = reportfile.Probed, reportfile.Unanswered },
	} {
		line := base
		edit(&line)
		lines = append(lines, line)
	}
	file := fileOf(t, lines...)

	terminal, markdown := command(file), command("-markdown", file)
	terminal.expect(t, exitWrong, `\x1b[2J@team`, "never ran", "never got", "Wrong answers", "got no answer", "nothing flagged")
	if strings.Contains(terminal.stdout+markdown.stdout, "\x1b") {
		t.Errorf("an escape character got through:\n%q\n%q", terminal.stdout, markdown.stdout)
	}
	for i, part := range strings.Split(markdown.stdout, "`") {
		if i%2 == 0 && strings.ContainsAny(part, "@<") {
			t.Errorf("%q is outside a code span", part)
		}
	}
}
