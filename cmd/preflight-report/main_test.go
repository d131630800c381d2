package main

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite the golden files")

type output struct {
	status         int
	stdout, stderr string
}

func command(args ...string) output {
	var stdout, stderr strings.Builder
	status := run(args, &stdout, &stderr)
	return output{status, stdout.String(), stderr.String()}
}

// expect checks the status, and that stdout has each text.
func (o output) expect(t *testing.T, status int, texts ...string) {
	t.Helper()
	if o.status != status {
		t.Errorf("the status is %d, want %d\n%s%s", o.status, status, o.stdout, o.stderr)
	}
	for _, text := range texts {
		if !strings.Contains(o.stdout, text) {
			t.Errorf("the output lacks %q\n%s%s", text, o.stdout, o.stderr)
		}
	}
}

func fileWith(t *testing.T, text string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "report.jsonl")
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

func compareWithGolden(t *testing.T, name, got string) {
	t.Helper()
	golden := filepath.Join("testdata", name)
	if *update {
		if err := os.WriteFile(golden, []byte(got), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(golden)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Errorf("%s: -want +got:\n%s", name, diff)
	}
}

// Every later release must read the version files, so never edit them.
func TestEveryFormat(t *testing.T) {
	for _, tt := range []struct {
		golden string
		args   []string
		status int
	}{
		{"plan.golden", []string{"testdata/version1-plan.jsonl"}, exitOK},
		{"plan-markdown.golden", []string{"-markdown", "testdata/version1-plan.jsonl"}, exitOK},
		{"audit.golden", []string{"testdata/version1-audit.jsonl"}, exitWrong},
		{"audit-markdown.golden", []string{"-markdown", "testdata/version1-audit.jsonl"}, exitWrong},
		{"suite.golden", []string{"testdata/version1-suite.jsonl"}, exitWrong}, // as providers wrote it
		{"verdicts.golden", []string{"testdata/version2-suite.jsonl"}, exitWrong},
		{"verdicts-markdown.golden", []string{"-markdown", "testdata/version2-suite.jsonl"}, exitWrong},
	} {
		t.Run(tt.golden, func(t *testing.T) {
			got := command(tt.args...)
			got.expect(t, tt.status)
			compareWithGolden(t, tt.golden, got.stdout+got.stderr)
		})
	}
}

func TestUsage(t *testing.T) {
	for _, tt := range []struct {
		args   []string
		status int
		stderr string
	}{
		{nil, exitProblem, "no file given"},
		{[]string{"-h"}, exitOK, "Usage: preflight-report"},
		{[]string{"-html", "a"}, exitProblem, "not defined: -html"},
		{[]string{"a", "-markdown"}, exitProblem, "flags come before the files"},
		{[]string{"testdata/version1-audit.jsonl", "absent"}, exitProblem, "open absent"},
		{[]string{"testdata"}, exitProblem, "read testdata"},
	} {
		if got := command(tt.args...); got.status != tt.status || got.stdout != "" || !strings.Contains(got.stderr, tt.stderr) {
			t.Errorf("%q gave %+v, want status %d and %q", tt.args, got, tt.status, tt.stderr)
		}
	}
}

func TestAnAuditMaySpanFiles(t *testing.T) {
	const common = `{"v":1,"audit":true,"type":"a","change":1,`
	plan := fileWith(t, common+`"run":"p","check":"x","outcome":"rejected"}`+"\n"+common+`"run":"p","event":"planned","action":"create"}`)
	apply := fileWith(t, common+`"run":"q","event":"applied","action":"create"}`)
	command(plan).expect(t, exitOK, "Nothing was applied")
	command(plan, apply).expect(t, exitWrong, "a.x, at plan: 1")
}

func TestAnAuditOfADraftDoesNotLookClean(t *testing.T) {
	const common = `{"v":1,"audit":true,"type":"a","change":1,"run":"p",`
	file := fileWith(t, common+`"check":"x","outcome":"warned","demoted":true}`+"\n"+common+`"event":"applied","action":"create"}`)
	command(file).expect(t, exitOK, "1 wrong", "1 false alarm")
}
