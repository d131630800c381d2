package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The audit is a real one, of a provider with these types. It proves acme_user.name and acme_issue.author.
var audited = withReferences("acme_user name\nacme_hook name\nacme_issue author assignee hook",
	"acme_issue.author = acme_user.x.name", "acme_issue.author = acme_user.y.name",
	"acme_issue.assignee = acme_user.x.name", "acme_issue.assignee = acme_user.y.name", "acme_issue.hook = acme_hook.x.name")

const decisionsFile = "internal/checks/checks.hcl"

func checkoutWithAudit(t *testing.T, decided string) {
	t.Helper()
	text := read(t, filepath.Join("..", "preflight-report", "testdata", "version2-suite.jsonl"))
	parseFixture(audited + "-- " + decisionsFile + " --\n" + decided).checkout(t)
	write(t, "audit.jsonl", []byte(text))
}

func TestAnAuditMakesErrorsOfWhatItHasProved(t *testing.T) {
	golden := read(t, "testdata/audit.golden")
	checkoutWithAudit(t, "format = 1\n")
	got := suggestWith("-audit", "audit.jsonl")
	if diff := cmp.Diff(golden, got.stdout); diff != "" || got.status != exitOK {
		t.Errorf("got %+v\n%s", got, diff)
	}
	const want = "format = 1\n\ncheck \"acme_issue.author\" {\n  severity = \"error\"\n}\n\ncheck \"acme_user.name\" {\n  severity = \"error\"\n}\n"
	source := read(t, generated)
	if strings.Contains(source, "resource.acme_issue.author") || !strings.Contains(source, "resource.acme_issue.assignee") {
		t.Errorf("the wrong checks warn:\n%s", source)
	}

	again := suggestWith("-audit", "audit.jsonl")
	if !strings.HasPrefix(again.stdout, "Proved, and now errors (0)") || read(t, decisionsFile) != want || read(t, generated) != source {
		t.Errorf("a second run gave %+v, and the decisions\n%s", again, read(t, decisionsFile))
	}
	if got := suggestWith("-check"); got.status != exitOK {
		t.Errorf("-check gave %+v", got)
	}
}

func TestAnAuditOverrulesNoDecision(t *testing.T) {
	decided := strings.ReplaceAll(`format = 1
check "acme_issue.author" { severity = "warn" } # not yet
check "acme_issue.hook" { severity = "error" }
`, "\n", "\r\n")
	checkoutWithAudit(t, "")
	write(t, decisionsFile, []byte(decided))
	got := suggestWith("-audit", "audit.jsonl")
	for _, want := range []string{"acme_issue.author\n    You have decided so.", "acme_issue.hook, an error by your decision\n    Its kind hook is wrong."} {
		if !strings.Contains(got.stdout, want) {
			t.Errorf("the output lacks %q: %+v", want, got)
		}
	}
	if diff := cmp.Diff(decided+"\r\ncheck \"acme_user.name\" {\r\n  severity = \"error\"\r\n}\r\n", read(t, decisionsFile)); diff != "" {
		t.Error(diff)
	}
}

func TestAnAuditOfFormat1ProvesNothing(t *testing.T) {
	checkoutWithAudit(t, "format = 1\n")
	old := `{"v":1,"audit":true,"run":"r","change":1,"type":"acme_issue",`
	write(t, "audit.jsonl", []byte(old+`"check":"author","outcome":"passed"}`+"\n"+old+`"event":"applied","action":"create"}`))
	if got := suggestWith("-audit", "audit.jsonl"); !strings.Contains(got.stdout, "format 1 cannot prove it") || read(t, decisionsFile) != "format = 1\n" {
		t.Errorf("got %+v", got)
	}
}

func TestABadAuditChangesNothing(t *testing.T) {
	checkoutWithAudit(t, "format = 1\n")
	write(t, "cut.jsonl", []byte(read(t, "audit.jsonl")+`{"v":2,"outc`))
	write(t, "plan.jsonl", []byte(`{"v":2,"outcome":"passed"}`))
	for args, want := range map[string]string{
		"-audit none.jsonl":         "reading the audit: open none.jsonl",
		"-audit main.tf":            "main.tf:1: ",
		"-audit cut.jsonl":          "the line is cut short",
		"-audit plan.jsonl":         "has no line from an audit",
		"-audit audit.jsonl -check": "-audit writes your decisions",
	} {
		got := suggestWith(strings.Fields(args)...)
		_, err := os.Stat(generated)
		if got.status != exitProblem || !strings.Contains(got.stderr, want) || err == nil || read(t, decisionsFile) != "format = 1\n" {
			t.Errorf("%s gave %+v", args, got)
		}
	}
}
