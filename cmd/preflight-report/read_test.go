package main

import (
	"strings"
	"testing"
)

const passed = `{"v":1,"run":"r","type":"a","path":"x","check":"x","outcome":"passed","code":"","reason":""}`

func TestBadLinesAreNamed(t *testing.T) {
	for name, tt := range map[string]struct{ line, want string }{
		"two on one line":      {passed + passed, "damaged: invalid character"},
		"wrong type":           {`{"v":1,"reason":3}`, "damaged: json"},
		"amount is no number":  {`{"v":1,"outcome":"passed","quota":{"need":"@all"}}`, "damaged: json"},
		"no outcome":           {`{"v":1,"outcome":"fine"}`, `"fine" is no outcome`},
		"newer":                {`{"v":3,"outcome":"passed"}`, "format version 3"},
		"newer, other types":   {`{"path":["a"],"v":3}`, "format version 3"},
		"Terraform's own JSON": {`{"@level":"info","type":"version"}`, "not from a Preflight report"},
		"text":                 {"\x1b[1mPlan: 1 to add", `starts with "\x1b[1mPlan: 1 "`},
		"too long":             {strings.Repeat("x", 16<<20), "too long"},
	} {
		t.Run(name, func(t *testing.T) {
			file := fileWith(t, passed+"\n"+tt.line+"\n"+passed+"\n")
			got := command(file)
			if got.status != exitProblem || got.stdout != "" || !strings.HasPrefix(got.stderr, file+":2: ") || !strings.Contains(got.stderr, tt.want) {
				t.Errorf("got %+v, want an error on line 2 with %q", got, tt.want)
			}
		})
	}
}

func TestALineMayBeCutAnywhere(t *testing.T) {
	const last = `{"v":1,"outcome":"rejected","reason":"é \"\u003c","audit":true,"quota":{"need":1.5}}`
	whole := fileWith(t, passed+"\n")
	for n := 1; n < len(last); n++ {
		for _, text := range []string{passed + "\n" + passed + "\n" + last[:n], passed + "\n\n" + last[:n] + passed, passed + "\n\n" + last[:n] + "\n" + passed} {
			file := fileWith(t, text)
			want := output{exitOK, "3 values verified\n", file + ":3: the line is cut short, and was left out\n"}
			if got := command(file, whole); got != want {
				t.Fatalf("%s gave %+v", text, got)
			}
		}
	}
	command("-markdown", fileWith(t, "{\n{\n{")).expect(t, exitOK, "was left out, with 2 more")
	command("-markdown", fileWith(t, passed+"\n{")).expect(t, exitOK, "> **Warning:** ", "cut short", "1 value verified")
}

func TestWhatIsNoDamage(t *testing.T) {
	for name, text := range map[string]string{
		"no last newline":   passed,
		"CRLF and gaps":     "\r\n" + passed + "\r\n\r\n",
		"a byte order mark": "\uFEFF" + passed,
		"a new field":       `{"v":1,"outcome":"passed","cost":{"a":1}}`,
		"a new event":       passed + "\n" + `{"v":1,"event":"imported"}`,
		"a long line":       `{"v":1,"outcome":"passed","name":"` + strings.Repeat("x", 1<<20) + `"}`,
	} {
		if got := command(fileWith(t, text)); got != (output{exitOK, "1 value verified\n", ""}) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAnOlderReportWithACodeThatIsGone(t *testing.T) {
	const old = `{"v":1,"run":"r","type":"a","path":"x","check":"x","outcome":"skipped","code":"no_import_id","reason":"it has no import id"}`
	command(fileWith(t, passed+"\n"+old)).expect(t, exitOK, "1 value verified", "1 skipped")
}
