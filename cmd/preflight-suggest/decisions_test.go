package main

import (
	"strings"
	"testing"
)

// In this fixture a network has no look-up, and acme_b.role is a guess.
var undecided = withReferences("acme_role name\nacme_a role network lead zone\nacme_b role network zone\nacme_network title zone",
	"acme_a.role = acme_role.x.name", "acme_a.network = acme_network.x.title", "acme_b.network = acme_network.x.title") +
	"-- internal/checks/kinds.go --\npackage checks\nvar network K\n-- internal/checks/checks.hcl --\n"

func TestDecisions(t *testing.T) {
	decided := func(text string, want ...string) draftCase {
		return draftCase{undecided + "format = 1\n" + text + "\n", want}
	}
	runCases(t, map[string]draftCase{
		"none":             decided("", `"resource.acme_a.role",`, "doubted acme_b.role", "blocked acme_a.network"),
		"leave out":        decided(`check "acme_a.role" { use = false }`, "Left out by you (1):\nacme_a.role", `!"acme_a"`),
		"leave out a kind": decided(`kind "acme_role.name" { use = false }`, "Checks (0)"),
		"accept":           decided(`check "acme_b.role" { use = true }`, `"resource.acme_b.role",`),
		"add":              decided(`check "acme_a.lead" { kinds = ["acme_role.id"] }`, "live acme_a.lead names acme_role.name", `"resource.acme_a.lead",`),
		"add a unique name": decided(`check "acme_network.title" { kinds = ["acme_network.title"] }`,
			"kindNetworkTitle.Available()", "map[string]any { return nil }"),
		"add a hand-written kind": decided(`check "acme_a.lead" { kinds = ["network"] }`,
			"live acme_a.lead names network", `"lead": {NetworkValidators: validators{network.Exists()}}`, "!Provides: network.Name"),
		"add one beside another": decided(`check "acme_a.lead" { kinds = ["network", "acme_role.name"] }`, "AnyOf(network.Exists(), kindRole.Exists())"),
		"an error":               decided(`check "acme_a.role" { severity = "error" }`, "live acme_a.role", `!"resource.acme_a.role",`, `"resource.acme_role.name",`),
		"a warning":              decided(`check "acme_a.role" { severity = "warn" }`, `"resource.acme_a.role",`),
		"mend a kind": decided("kind \"acme_network.title\" {\nstring = \"network\"\nparents = [\"zone\"]\n}",
			"live acme_a.network", "live acme_b.network", "network.Exists()", `Provides: network.Name, ProvidesIn: []string{"zone"}`),
	})
}

func TestAcceptingAKindSwitchesOnItsChecks(t *testing.T) {
	archive := withReferences("acme_tag name\nacme_a tags:list\nacme_b tags:list", "acme_a.tags = [acme_tag.x.name]", `acme_b.tags = ["a", "b", "c", "d", "e"]`)
	want(t, archive+"-- internal/checks/checks.hcl --\nformat = 1\nkind \"acme_tag.name\" { use = true }\n", "live acme_a.tags")
}

func TestDecisionsSurviveRegeneration(t *testing.T) {
	const name, decided = "internal/checks/checks.hcl", "format = 1\n# Sure of it.\ncheck \"acme_a.role\" { severity = \"error\" }\n"
	parseFixture(undecided + decided).checkout(t)
	suggestWith()
	write(t, "b.tf", []byte(`resource "acme_b" "b" { role = acme_role.r.name }`))
	got, source := suggestWith(), read(t, generated)
	if read(t, name) != decided || strings.Contains(source, `"resource.acme_a.role"`) || !strings.Contains(source, `"resource.acme_b.role"`) {
		t.Errorf("want the old check an error and the new one a warning, got %+v and\n%s", got, source)
	}
}

func TestAParentThatIsLeftOutStillHoldsItsChildren(t *testing.T) {
	archive := read(t, "testdata/acme.txtar") + "-- internal/checks/checks.hcl --\nformat = 1\ncheck \"acme_view.db\" { use = false }\n"
	want(t, archive, `within(kindSchema, "db").Exists()`, `!"resource.acme_view.db"`)
}

func TestBadDecisions(t *testing.T) {
	for text, message := range map[string]string{
		"":                                                   `checks.hcl: it needs the line "format = 1"`,
		"format = 2\nlater {}":                               "it has format 2",
		"check {":                                            "checks.hcl:2,",
		`check "acme_a.role" { level = 1 }`:                  `"level" is not expected`,
		`check "acme_a.rule" { use = false }`:                `checks.hcl:2: the provider has no attribute "acme_a.rule"`,
		`check "acme_gone.a" { use = false }`:                "has no attribute",
		`check "acme_a.lead" { use = false }`:                "the draft has no check of acme_a.lead",
		`check "acme_a.lead" { kinds = ["x"] }`:              "declares x",
		`check "acme_a.lead" { kinds = ["x.y"] }`:            `has no attribute "x.y"`,
		`check "acme_a.lead" { kinds = [] }`:                 "kinds is empty",
		`check "acme_a.role" { severity = "Error" }`:         `want "error" or "warn"`,
		`check "acme_b.role" { severity = "error" }`:         "to accept it, set use = true",
		`check "acme_a.network" { use = true }`:              "has no look-up",
		"check \"acme_a.role\" {}\ncheck \"acme_a.role\" {}": "checks.hcl:3: line 2 has the check",
		`kind "acme_a.lead" { use = false }`:                 "no check has the kind",
		`kind "acme_network.title" { use = true }`:           "cannot be used",
		`kind "acme_role.id" { use = true }` + "\n" + `kind "acme_role.name" { use = true }`: "join the two blocks",
		`kind "acme_network.title" { string = "gone" }`:                                      "declares gone",
		`kind "acme_network.title" { string = "f()" }`:                                       "not the name of a Go variable",
		`kind "acme_network.title" { parents = ["zone"] }`:                                   "only a hand-written kind",
		"kind \"acme_network.title\" {\nstring = \"network\"\nparents = [\"x\"]\n}":          `no attribute "x"`,
	} {
		t.Run(text, func(t *testing.T) {
			if strings.HasPrefix(text, "check") || strings.HasPrefix(text, "kind") {
				text = "format = 1\n" + text
			}
			parseFixture(undecided + text + "\n").checkout(t)
			if got := suggestWith(); got.status != exitProblem || !strings.Contains(got.stderr, message) {
				t.Errorf("got %+v", got)
			}
		})
	}
}
