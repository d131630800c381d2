package main

import (
	"fmt"
	"strings"
	"testing"
)

// withReferences returns a fixture in which every type is imported by its name. Each reference
// has the form "acme_team.lead = acme_role.x.name".
func withReferences(types string, references ...string) string {
	var b strings.Builder
	b.WriteString(types + "\n-- import.sh --\n")
	for line := range strings.Lines(types) {
		fmt.Fprintf(&b, "terraform import %s.x <name>\n", strings.Fields(line)[0])
	}
	b.WriteString("-- main.tf --\n")
	for _, reference := range references {
		typeName, rest, _ := strings.Cut(reference, ".")
		fmt.Fprintf(&b, "resource %q \"x\" {\n%s\n}\n", typeName, rest)
	}
	return b.String()
}

func TestLinks(t *testing.T) {
	for name, c := range map[string]struct {
		fixture string
		want    []string
	}{
		"through two other resources": {
			withReferences("acme_role name\nacme_a first\nacme_b second\nacme_c third",
				"acme_a.first = acme_b.x.second", "acme_b.second = acme_c.x.third", "acme_c.third = acme_role.x.name"),
			[]string{`^"first": {NetworkValidators: validators{roleKind.Exists()}}`, "1 kind and 3 references"},
		},
		"the key by which a data source reads the object": {
			withReferences("acme_role name\nacme_user name\nacme_a first second\ndata.acme_role name:required\ndata.acme_user name",
				"acme_a.first = acme_role.x.name", "acme_a.second = acme_user.x.name"),
			[]string{"Guessed: it is required, and acme_role.name names the object.\n^\"name\": {NetworkValidators: validators{roleKind.Exists()}}", "Guessed from a name alone: 1"},
		},
		"a circle": {
			withReferences("acme_a first\nacme_b second", "acme_a.first = acme_b.x.second", "acme_b.second = acme_a.x.first"),
			[]string{"acme_a.first: it is set to acme_b.second at main.tf:2, but that leads back to itself"},
		},
		"a vague name is not extended": {
			withReferences("acme_role name\nacme_a target\nacme_b target", "acme_a.target = acme_role.x.name"),
			[]string{"1 reference from", `!"acme_b"`},
		},
		"a name with two meanings is extended only within its family": {
			withReferences("acme_role name\nacme_user name\nacme_db_a owner\nacme_db_b owner\nacme_web_a owner\nacme_other owner",
				"acme_db_a.owner = acme_role.x.name", "acme_web_a.owner = acme_user.x.name"),
			[]string{"Guessed: it has the name of acme_db_a.owner.\n^\"owner\": {NetworkValidators: validators{roleKind.", `"acme_db_b"`, `!"acme_other"`},
		},
		"a name after a kind of the family": {
			withReferences("acme_acl_policy name\nacme_key_policy name\nacme_a first second\nacme_acl_token policies:list\nacme_b policies:list",
				"acme_a.first = acme_acl_policy.x.name", "acme_a.second = acme_key_policy.x.name"),
			[]string{"named after acme_acl_policy", "Guessed from a name alone: 1", `!"acme_b"`},
		},
		"a document is no name": {
			withReferences("acme_policy name\nacme_a policy\nacme_b policy", "acme_a.policy = acme_policy.x.name", "acme_b.policy = jsonencode({})"),
			[]string{"acme_b.policy: it has the name of acme_a.policy, but is set to a document at main.tf:5", `!"acme_b"`},
		},
		"a type's own name is not extended": {
			withReferences("acme_cluster name\nacme_a cluster_name\nacme_db_cluster cluster_name", "acme_a.cluster_name = acme_cluster.x.name"),
			[]string{"1 reference from", `!"acme_db_cluster"`},
		},
		"aliases provide one kind": {
			withReferences("acme_lb name\nacme_alb name\nacme_a front", "acme_a.front = acme_lb.x.name") + `-- p.go --
package p
var all = M{"acme_lb": lb(), "acme_alb": lb()}
func lb() R { return schema.Resource{Create: c, Importer: i} }`,
			[]string{"acme_alb provides it too: both are built at p.go:3", "1 kind and"},
		},
		"one doubtful kind makes a choice doubtful": {
			withReferences("acme_role name\nacme_user name email\nacme_a who", "acme_a.who = acme_role.x.name", "acme_a.who = acme_user.x.email"),
			[]string{`^// "who": {NetworkValidators: validators{validation.AnyOf(roleKind.Exists(), userEmailKind.Exists())}}`},
		},
		"kinds that Verify would take for one": {
			withReferences("acme_setting name\nacme_settings name\nacme_a first second", "acme_a.first = acme_setting.x.name", "acme_a.second = acme_settings.x.name"),
			[]string{`Name: "setting",`, `Name: "settings name",`},
		},
		"a type that starts with a digit": {
			withReferences("acme_3d_model name\nacme_a shape", "acme_a.shape = acme_3d_model.x.name"),
			[]string{"^var a3dModelKind = "},
		},
		"a doubtful parent is still provided": {
			"acme_db name\nacme_table name db\nacme_a db table\n-- main.tf --\nresource \"acme_a\" \"x\" {\ndb = acme_db.x.name\ntable = acme_table.x.name\n}\n" +
				"-- a.sh --\nterraform import acme_table.x db:name\n",
			[]string{"^// var dbKind", `^"name": {Provides: "db"},`, `^"table": {`},
		},
	} {
		t.Run(name, func(t *testing.T) { wantInDraft(t, c.fixture, c.want...) })
	}
}

func TestEphemeralResources(t *testing.T) {
	wantInDraft(t, `
acme_role name
acme_team lead
ephemeral.acme_role name
ephemeral.acme_token holder role
-- import.sh --
terraform import acme_role.x "<name>"
-- a.tf --
ephemeral "acme_token" "t" { holder = acme_role.a.name }
-- b.tf --
resource "acme_team" "t" { lead = ephemeral.acme_role.a.name }
`,
		"^EphemeralResources: map[string]preflight.Checks{\n^\"acme_token\": {",
		`^"holder": {NetworkValidators: validators{roleKind.Exists()}}`,
		`^"role": {NetworkValidators: validators{roleKind.Exists()}}`,
		"Set to ephemeral.acme_role.name at b.tf:1.", `^"acme_token",`, "1 kind and 3 references", "!DataSources")
}
