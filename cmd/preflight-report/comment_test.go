package main

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestMarkdownFitsInAComment(t *testing.T) {
	var report strings.Builder
	add := func(outcome string, check, n int) {
		fmt.Fprintf(&report, `{"v":1,"run":"r","change":%d,"type":"acme_server","name":"web","path":"a%d","check":"a%[2]d","outcome":%q,"code":"invalid","reason":"%[1]d %[4]s"}`+"\n",
			n+1, check, outcome, strings.Repeat("long ", 60))
	}
	for i, outcome := range []string{"rejected", "unanswered", "warned"} {
		for n := range 100 {
			add(outcome, n/5, 100*i+n)
		}
	}
	add("postponed", 99, 300)

	got := command("-markdown", fileWith(t, report.String()))
	got.expect(t, exitOK, "100 rejected", "### Rejected", "### Unanswered", "### Warned", "### Waiting for apply", "acme_server.a99")
	if n := len(got.stdout); n >= 65536 || n < 60000 {
		t.Errorf("the summary has %d bytes", n)
	}
	// Each long section has 20 checks with 5 reasons each, and the short one has 1 with 1.
	lines := len(regexp.MustCompile(`(?m)^ *- `).FindAllString(got.stdout, -1))
	for _, m := range regexp.MustCompile(`Lines left out: (\d+)`).FindAllStringSubmatch(got.stdout, -1) {
		n, _ := strconv.Atoi(m[1])
		lines += n
	}
	if want := 3*20*6 + 2; lines != want {
		t.Errorf("%d lines are shown or counted, want %d", lines, want)
	}
}
