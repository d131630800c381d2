package decisions

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func readFormat1(t *testing.T) []byte {
	t.Helper()
	text, err := os.ReadFile("testdata/format1.hcl")
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestFormat1StaysReadable(t *testing.T) {
	got, err := Parse("format1.hcl", readFormat1(t))
	if err != nil {
		t.Fatal(err)
	}
	yes, no := true, false
	want := &File{
		Format: 1,
		Checks: []Check{
			{Address: "acme_server.tags", Use: &no},
			{Address: "acme_server.role", Use: &yes},
			{Address: "acme_server.owner", Kinds: []string{"acme_role.name", "acme_user.name"}},
			{Address: "acme_server.size", Severity: Error},
			{Address: "acme_server.zone", Severity: Warn},
		},
		Kinds: []Kind{
			{Address: "acme_network.name", String: "network", Int: "networkByNumber", Parents: []string{"zone"}},
			{Address: "acme_tag.name", Use: &no},
		},
	}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(Check{}, "At"), cmpopts.IgnoreFields(Kind{}, "At")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAddSeverityChangesNothingElse(t *testing.T) {
	before := string(readFormat1(t))
	for address, want := range map[string]string{
		"acme_server.tags":  before,
		"acme_server.zone":  before,
		"acme_server.role":  strings.Replace(before, "{ use = true }", "{\n  use = true\n  severity = \"error\"\n}", 1),
		"acme_server.owner": strings.Replace(before, "/* both */", "/* both */\n  severity = \"error\"", 1),
		"acme_server.image": before + "\ncheck \"acme_server.image\" {\n  severity = \"error\"\n}\n",
	} {
		got, added, err := AddSeverity("format1.hcl", []byte(before), address, Error)
		if err != nil || added != (want != before) {
			t.Errorf("%s: added is %t, with %v", address, added, err)
		}
		if diff := cmp.Diff(want, string(got)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", address, diff)
		}
		if _, err := Parse("format1.hcl", got); err != nil {
			t.Errorf("%s: %v", address, err)
		}
	}
}
