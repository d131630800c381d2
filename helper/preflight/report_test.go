package preflight_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// startReport names a new report file in the environment, and returns a function that reads it.
func startReport(t *testing.T) func() []reportfile.Line {
	file := filepath.Join(t.TempDir(), "report.jsonl")
	t.Setenv("TF_PREFLIGHT_REPORT", file)
	return func() (lines []reportfile.Line) {
		t.Helper()
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for text := range strings.Lines(string(content)) {
			var line reportfile.Line
			if err := json.Unmarshal([]byte(text), &line); err != nil || line.V != reportfile.Version {
				t.Fatalf("the line %q: %v", text, err)
			}
			lines = append(lines, line)
		}
		return lines
	}
}

// outcomes returns each line as its check, path, outcome and code, sorted. It leaves out an empty
// code, and a path that is the check's name.
func outcomes(lines []reportfile.Line) (texts []string) {
	for _, l := range lines {
		parts := append(slices.Compact([]string{l.Check, l.Path}), string(l.Outcome), l.Code)
		texts = append(texts, strings.Join(strings.Fields(strings.Join(parts, " ")), " "))
	}
	return slices.Sorted(slices.Values(texts))
}

func TestReportHasOneLineForEachCheckAndValue(t *testing.T) {
	label, refers := paths{"label": checked(goodText)}, paths{"label": checked(net.Exists())}
	passes := func(schema.RuleInput) error { return nil }
	a, movedTo := labelled("a"), func(label string) object { return object{"label": label, "zone": "b"} }
	answers := func(err error, want ...change) row {
		return row{paths: paths{"label": checked(answering(err))}, plan: want}
	}
	skipping := func(entry string, c change) row {
		return row{paths: label, settings: schema.Settings{Skip: []string{entry}}, plan: plan(c)}
	}
	for name, tc := range map[string]struct {
		row
		want string
	}{
		"passed":     {row{paths: label, plan: plan(creating(a), creating(a))}, "label passed, label passed"},
		"rejected":   {row{paths: label, plan: plan(creating(labelled("bad"), fails("label", "")))}, "label rejected invalid"},
		"warned":     {row{paths: label, plan: plan(creating(labelled("odd"), warns("label", "")))}, "label warned invalid"},
		"unanswered": {answers(noRetry(errors.New("503")), creating(a, warns("label", ""))), "label unanswered unanswered"},
		"denied":     {answers(errForbidden, creating(a, warns("label", "")), creating(a)), "label unanswered denied, label unanswered denied"},
		"postponed":  {answers(errLater, creating(a)), "label postponed postponed"},
		"unknown":    {row{paths: label, plan: plan(creating(labelled(unknown)))}, "label postponed unknown"},
		"unset":      {row{paths: label, plan: plan(creating(object{}))}, "label skipped unset"},
		"unchanged":  {row{paths: label, plan: plan(keeping(a))}, "label skipped unchanged"},
		"listed":     {skipping("test_thing.label", creating(a)), "label skipped listed"},
		"excused":    {skipping("test_thing.label=bad", creating(labelled("bad"))), "label skipped listed"},
		"off":        {row{paths: label, settings: schema.Settings{Mode: "off"}, plan: plan(creating(a))}, "label skipped off"},
		"no client": {
			row{paths: label, block: object{"endpoint": unknown}, adjust: func(p *fronts.Provider) { p.Arguments = []string{"endpoint"} }, plan: plan(creating(a))},
			"label postponed no_client",
		},
		"no client, and only some values": {
			row{
				paths: paths{"label": checked(goodText), "list": checked(validation.Each(goodText))}, block: object{"endpoint": unknown},
				rules:  rules{{Name: "guard", On: schema.OnDelete, Check: func(context.Context, schema.RuleInput, any) error { return nil }}},
				adjust: func(p *fronts.Provider) { p.Arguments = []string{"endpoint"} }, plan: plan(creating(object{"list": []any{"a", "b"}}), deleting(a)),
			},
			"guard postponed no_client, guard skipped other_action, label skipped unset, list list[0] postponed no_client, list list[1] postponed no_client",
		},
		"two checks":   {row{paths: paths{"label": checked(goodText, net.Exists())}, plan: plan(creating(labelled("old")))}, "label passed, label passed"},
		"elements":     {row{paths: paths{"list": checked(validation.Each(goodText))}, plan: plan(creating(object{"list": []any{"a", "a", unknown}}))}, "list list[0] passed, list list[1] passed, list list[2] postponed unknown"},
		"data source":  {row{plan: plan(creating(named("a")).of("test_image"))}, "name passed"},
		"taken":        {row{plan: ofNets(creating(named("old"), fails("name", "")))}, "name rejected taken"},
		"other action": {row{rules: ruleOf(schema.OnUpdate, passes), plan: plan(creating(a))}, "fits skipped other_action"},
		"guard":        {row{rules: ruleOf(schema.OnDelete, passes), plan: plan(deleting(a))}, "fits passed"},
		"faulted": {
			row{paths: label, rules: ruleOf(0, func(schema.RuleInput) error { return errors.New("no") }, "label"), plan: plan(creating(labelled("bad"), fails("label", "no good")))},
			"fits skipped faulted, label rejected invalid",
		},
		"planned": {
			row{paths: refers, rules: ruleOf(0, passes, "label"), plan: plan(creating(named("a")).of("test_net"), creating(a))},
			"fits postponed planned, label passed, name passed",
		},
		"quota": {
			row{rules: rules{limitOf(1).Rule("size")}, plan: plan(creating(object{"size": 1}), creating(object{"size": 1}, fails("size", "")))},
			"gb_quota passed, gb_quota size rejected quota",
		},
		"a name that a later plan settles": {
			row{plan: ofNets(updating(named("old"), named("old2")), updating(named("old2"), named("new"), warns("name", "changes hands")))},
			"name passed, name skipped own_name, name warned handover",
		},
		"replaced":                {row{paths: label, plan: plan(updating(a, movedTo("b")))}, "label passed"},
		"replaced, value kept":    {row{paths: label, plan: plan(updating(a, movedTo("a")))}, "label passed"},
		"replaced and rejected":   {row{paths: label, plan: plan(updating(a, movedTo("bad"), fails("label", "")))}, "label rejected invalid"},
		"replaced and warned":     {row{paths: label, plan: plan(updating(a, movedTo("odd"), warns("label", "")))}, "label warned invalid"},
		"replaced, with a rule":   {row{rules: ruleOf(schema.OnReplace, passes), plan: plan(updating(a, movedTo("a")))}, "fits passed"},
		"replaced, with a guard":  {row{rules: ruleOf(schema.OnReplace|schema.OnDelete, passes), plan: plan(updating(a, movedTo("a")))}, "fits passed"},
		"replaced, with a quota":  {row{rules: rules{limitOf(1).Rule("")}, plan: plan(updating(a, movedTo("a")))}, "gb_quota passed"},
		"replaced, with its name": {row{plan: ofNets(updating(named("old"), object{"name": "old", "zone": "b"}))}, "name skipped own_name"},
		"replaced by flag":        {row{paths: label, plan: plan(keeping(a).byFlag())}, "label passed, label skipped unchanged"},
	} {
		onEachFront(t, name, func(t *testing.T, front fronts.Front) {
			read := startReport(t)
			tc.check(t, front)
			if got := strings.Join(outcomes(read()), ", "); got != tc.want {
				t.Errorf("got  %s\nwant %s", got, tc.want)
			}
		})
	}
}

func TestReportHasNamesReasonsDurationsAndTotals(t *testing.T) {
	slow := validation.Check[string](func(context.Context, string, any) error { time.Sleep(2 * time.Second); return errLater })
	onEachFront(t, "", func(t *testing.T, front fronts.Front) {
		read := startReport(t)
		synctest.Test(t, func(t *testing.T) {
			row{
				paths: paths{"name": {Provides: "disk"}, "label": checked(slow)}, rules: rules{limitIn("region", 100).Rule("size")},
				plan: plan(creating(object{"region": "eu", "size": 40}), creating(object{"name": "logs", "label": "a", "region": "eu", "size": 55})),
			}.check(t, front)
		})
		got := slices.DeleteFunc(read(), func(l reportfile.Line) bool { return l.Name == "" })
		for i := range got {
			got[i].V, got[i].Time, got[i].Run, got[i].Change = 0, "", "", 0
		}
		want := []reportfile.Line{
			{Type: "test_thing", Name: "logs", Path: "label", Check: "label", Outcome: "postponed", Code: "postponed", Reason: "the cluster is starting", DurationMS: 2000},
			{Type: "test_thing", Name: "logs", Check: "gb_quota", Outcome: "passed", Quota: &reportfile.Quota{Name: "GB", Scope: "eu", Need: "95", Free: "100"}},
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("lines (-want +got):\n%s", diff)
		}
	})
}

func TestProvidersShareAReport(t *testing.T) {
	read := startReport(t)
	const values = 100 // so that a write is larger than any buffer
	var list []any
	for i := range values {
		list = append(list, fmt.Sprint("value", i))
	}
	var all sync.WaitGroup
	for _, front := range fronts.All {
		all.Go(func() {
			row{paths: paths{"list": checked(validation.Each(goodText))}, plan: plan(creating(object{"list": list}))}.check(t, front)
		})
	}
	all.Wait()
	byRun := map[string]int{}
	for _, line := range read() {
		byRun[line.Run]++
	}
	for _, n := range byRun {
		if n != values {
			t.Errorf("a run has %d lines, want %d", n, values)
		}
	}
	if len(byRun) != len(fronts.All) {
		t.Errorf("lines by run: %v", byRun)
	}
}

func TestAReportThatCannotBeWrittenGivesOneWarning(t *testing.T) {
	t.Setenv("TF_PREFLIGHT_REPORT", filepath.Join(t.TempDir(), "no such folder", "report.jsonl"))
	onEachFront(t, "", func(t *testing.T, front fronts.Front) {
		row{paths: paths{"label": checked(goodText)}, plan: plan(
			creating(labelled("a"), warns("", "report is incomplete")), creating(labelled("b")), creating(labelled("bad"), fails("label", "no good")),
		)}.check(t, front)
	})
}

func TestReportNamesTheResourceThatNeedsMore(t *testing.T) {
	quota := limitOf(0)
	quota.Amount = func(_ context.Context, _, v any) (int64, error) { return int64(len(v.(string))), nil }
	disk := func(name, label string) object { return object{"name": name, "label": label} }
	onEachFront(t, "", func(t *testing.T, front fronts.Front) {
		read := startReport(t)
		row{paths: paths{"name": {Provides: "disk"}}, rules: rules{quota.Rule("label")}, plan: plan(
			updating(disk("same", "a"), disk("same", "b")), creating(disk("new", "ccc")), keeping(disk("kept", "ddd"), fails("", `such as the test_thing for disk "new"`)),
		)}.check(t, front)
		last := read()[len(read())-1]
		if last.Outcome != reportfile.Rejected || last.Name != "" || !strings.HasSuffix(last.Reason, `the test_thing for disk "new"`) {
			t.Errorf("got %+v", last)
		}
	})
}
