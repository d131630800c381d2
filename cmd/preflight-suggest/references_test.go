package main

import (
	"fmt"
	"strings"
	"testing"
)

// withReferences returns a fixture in which every resource's id is its name. Each setting has the
// form "acme_team.lead = acme_role.x.name".
func withReferences(types string, settings ...string) string {
	var b strings.Builder
	b.WriteString(types + "\n-- import.sh --\n")
	for line := range strings.Lines(types) {
		fmt.Fprintf(&b, "terraform import %s.x <name>\n", strings.Fields(line)[0])
	}
	b.WriteString("-- main.tf --\n")
	for _, setting := range settings {
		setting, isData := strings.CutPrefix(setting, "data.")
		typeName, body, _ := strings.Cut(setting, ".")
		fmt.Fprintf(&b, "%s %q \"x\" {\n%s\n}\n", map[bool]string{true: "data", false: "resource"}[isData], typeName, body)
	}
	return b.String()
}

func described(typeName, attribute, text string) string {
	return fmt.Sprintf("-- docs/resources/%s.md --\n* `%s` - (Optional) %s\n", typeName, attribute, text)
}

type draftCase struct {
	fixture string
	want    []string
}

func runCases(t *testing.T, cases map[string]draftCase) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) { want(t, c.fixture, c.want...) })
	}
}

func TestReferences(t *testing.T) {
	runCases(t, map[string]draftCase{
		"through another resource": {
			withReferences("acme_role name\nacme_a role\nacme_b role", "acme_a.role = acme_b.x.role", "acme_b.role = acme_role.x.name"),
			[]string{"live acme_a.role names acme_role.name\n"},
		},
		"a circle": {
			withReferences("acme_a first\nacme_b second", "acme_a.first = acme_b.x.second", "acme_b.second = acme_a.x.first"),
			[]string{"Checks (0)"},
		},
		"an id that is the name": {
			withReferences("acme_role name\nacme_a role", "acme_a.role = acme_role.x.id", "acme_a.role = data.acme_role.x.name"),
			[]string{"live acme_a.role names acme_role.name\n"},
		},
		"types whose names only end alike": {
			withReferences("acme_role name\nacme_db_role name\nacme_a role", "acme_a.role = acme_role.x.name", "acme_a.role = acme_db_role.x.name"),
			[]string{"AnyOf(kindDbRole.Exists(), kindRole.Exists())", `Provides: "db role"`, `Provides: "role"`},
		},
		"one target with no look-up": {
			withReferences("acme_role name arn:computed\nacme_a role", "acme_a.role = acme_role.x.name", "acme_a.role = acme_role.x.arn"),
			[]string{"blocked acme_a.role"},
		},
		"a data source's own key": {
			withReferences("acme_role name\nacme_zone name\ndata.acme_role name zone:required\ndata.acme_usage zone:required",
				"data.acme_role.name = acme_role.x.name", "data.acme_role.zone = acme_zone.x.name", "data.acme_usage.zone = acme_zone.x.name"),
			[]string{"!data.acme_role.name", "live data.acme_role.zone", "!data.acme_usage"},
		},
		"an id that is called after another type": {
			withReferences("acme_vm name\nacme_pod name\nacme_a pod_id", "acme_a.pod_id = acme_vm.x.id", "acme_a.pod_id = acme_vm.y.id"),
			[]string{"doubted acme_a.pod_id", "called after acme_pod"},
		},
		"a secret beside it": {
			withReferences("acme_client name\nacme_a client_id client_secret:secret", "acme_a.client_id = acme_client.x.id"),
			[]string{"doubted acme_a.client_id", "a secret beside it"},
		},
		"a filter": {
			withReferences("acme_role name\ndata.acme_roles name filter.values:list", "data.acme_roles.filter { values = [acme_role.x.name] }"),
			[]string{"!filter.values"},
		},
		"an ephemeral resource": {
			withReferences("acme_role name\nephemeral.acme_token role") + `ephemeral "acme_token" "t" { role = acme_role.x.name }`,
			[]string{"EphemeralResources:", `"ephemeral.acme_token.role",`},
		},
		"a secret": {
			withReferences("acme_role name key:secret\nacme_a role_key", "acme_a.role_key = acme_role.x.key"),
			[]string{"!role_key"},
		},
		"any text, any type and a single example": {
			withReferences("acme_role name\nacme_a description targets:list lead", "acme_a.description = acme_role.x.name",
				"acme_a.targets = [acme_role.x.name, acme_role.y.name]", "acme_a.lead = acme_role.x.name"),
			[]string{"doubted acme_a.description", "doubted acme_a.targets", "doubted acme_a.lead"},
		},
		"one of many sorts": {
			withReferences("acme_a_policy name\nacme_b_policy name\nacme_c_policy name\nacme_d_policy name\nacme_key policies:list", "acme_key.policies = [acme_a_policy.x.name]"),
			[]string{"doubted acme_key.policies", "may also name acme_b_policy"},
		},
		"what another attribute of that name takes": {
			withReferences("acme_role name\nacme_user name\nacme_a owner\nacme_b owner",
				"acme_a.owner = acme_role.x.name", "acme_a.owner = acme_user.x.name", "acme_b.owner = acme_role.x.name", "acme_b.owner = acme_role.y.name"),
			[]string{"live acme_b.owner names acme_role.name or acme_user.name"},
		},
		"a sibling that no example sets": {
			withReferences("acme_role name\nacme_a object_name object_type", "acme_a.object_name = acme_role.x.name"),
			[]string{"blocked acme_a.object_name", "may depend on object_type"},
		},
		"the sibling with the most values": {
			withReferences("acme_volume name\nacme_a disk.uuid disk.destination_type disk.source_type",
				"acme_a.disk {\nuuid = acme_volume.x.id\nsource_type = \"volume\"\ndestination_type = \"volume\"\n}", `acme_a.disk { source_type = "blank" }`),
			[]string{`live acme_a.disk.uuid names acme_volume.name if source_type is "volume"`},
		},
		"a type beside a name that says it all": {
			withReferences("acme_network_v2 name\nacme_a network_id network_type", "acme_a.network_id = acme_network_v2.x.id\nnetwork_type = \"flat\""),
			[]string{"live acme_a.network_id names acme_network_v2.name\n"},
		},
		"a type that is about something else": {
			withReferences("acme_zone name\nacme_record type value", "acme_record.value = acme_zone.x.name\ntype = \"CNAME\""),
			[]string{"blocked acme_record.value"},
		},
	})
}

func TestGuesses(t *testing.T) {
	const types = "acme_role name\nacme_tag name\nacme_port name\nacme_a role role_name tag port:number client_id client_secret\nacme_client name"
	runCases(t, map[string]draftCase{
		"a name alone":              {withReferences(types), []string{"doubted acme_a.role names acme_role.name", "doubted acme_a.role_name", "!live acme_a"}},
		"a description that agrees": {withReferences(types) + described("a", "role", "The name of a role."), []string{"live acme_a.role "}},
		"one that names no key":     {withReferences(types) + described("a", "tag", "The tag of the record."), []string{"doubted acme_a.tag"}},
		"a login elsewhere":         {withReferences(types) + described("a", "client_id", "The id of the client."), []string{"!acme_a.client_id"}},
		"a number that is no id":    {withReferences(types, "acme_a.port = 100") + described("a", "port", "The id of the port."), []string{"!live acme_a.port"}},
		"an id that an example makes up": {
			strings.Replace(withReferences("acme_job title\nacme_a after:number", "acme_a.after = acme_job.x.id", "acme_a.after = 12345", "acme_a.after = 12346"), "<name>", "5", 1),
			[]string{"live acme_a.after names acme_job.id"},
		},
		"another product's": {
			withReferences("acme_role name\nacme_a vault_role_name admin_role_name") + described("a", "vault_role_name", "The name of the Vault role.\n* `admin_role_name` - The name of the admin role."),
			[]string{"doubted acme_a.vault_role_name", `the word "Vault" suggests`, "live acme_a.admin_role_name"},
		},
		"a well-known system's": {
			withReferences("acme_role name\nacme_a saml.role_name other_role_name") + described("a", "role_name", "The name of the role.\n* `other_role_name` - The name of the AWS role."),
			[]string{"doubted acme_a.saml.role_name", "doubted acme_a.other_role_name"},
		},
		"a keyword in the description": {withReferences(types) + described("a", "role", "The name of a role, or `any`."), []string{`isNoKeyword("any")`}},
		"something within the type":    {withReferences(types) + described("a", "role", "The name of a step in the role."), []string{"doubted acme_a.role "}},
		"its own type, within a block": {
			withReferences("acme_role name sync.role_name") + described("role", "role_name", "The name of the role."),
			[]string{"doubted acme_role.sync.role_name"},
		},
		"one of its own blocks": {
			withReferences("acme_role name\nacme_a roles.name rule.role_name") + described("a", "role_name", "The name of the role."),
			[]string{"doubted acme_a.rule.role_name", "the resource's own blocks"},
		},
		"another family's": {
			withReferences("acme_pager_hook name\nacme_pager_route hook_name\nacme_pager_step hook_name\nacme_mail hook_name", "acme_pager_route.hook_name = acme_pager_hook.x.name") +
				described("mail", "hook_name", "The name of the hook.") + described("pager_step", "hook_name", "The name of the hook."),
			[]string{"doubted acme_mail.hook_name", "live acme_pager_step.hook_name"},
		},
		"what three other types do": {
			withReferences("acme_role name\nacme_a role_id\nacme_b role_id\nacme_c role_id\nacme_d role_id",
				"acme_a.role_id = acme_role.x.id", "acme_b.role_id = acme_role.x.id", "acme_c.role_id = acme_role.x.id"),
			[]string{"live acme_d.role_id"},
		},
		"a literal against three other types": {
			withReferences("acme_role name\nacme_a role\nacme_b role\nacme_c role\nacme_d role",
				"acme_a.role = acme_role.x.name", "acme_b.role = acme_role.x.name", "acme_c.role = acme_role.x.name", `acme_d.role = "my-role"`) +
				described("d", "role", "The name of the role."),
			[]string{"live acme_d.role"},
		},
		"what two other types do": {
			withReferences("acme_role name\nacme_a role_id\nacme_b role_id\nacme_d role_id", "acme_a.role_id = acme_role.x.id", "acme_b.role_id = acme_role.x.id"),
			[]string{"doubted acme_d.role_id"},
		},
		"people that the docs make up": {
			withReferences("acme_user name\nacme_a admin_usernames:list db_username", `acme_a.admin_usernames = ["alice"]`, `acme_a.db_username = "alice"`) +
				described("a", "admin_usernames", "Users who may merge.\n* `db_username` - The user."),
			[]string{"live acme_a.admin_usernames", "doubted acme_a.db_username"},
		},
		"a place that only a listing knows": {
			"acme_a zone\ndata.acme_zones zones:listed\n-- main.tf --\nresource \"acme_a\" \"x\" { zone = \"eu-1\" }\n" + described("a", "zone", "The zone."),
			[]string{"live acme_a.zone"},
		},
		"a document": {
			withReferences(types, "acme_a.role = jsonencode({})") + described("a", "role", "The name of a role."),
			[]string{"doubted acme_a.role ", "set to a document"},
		},
	})
}

func TestLiterals(t *testing.T) {
	const types, reference = "acme_tag name\nacme_a tags:list\nacme_b tags:list", "acme_a.tags = [acme_tag.x.name]"
	runCases(t, map[string]draftCase{
		"that nothing creates": {withReferences(types, reference, `acme_a.tags = ["a", "b"]`), []string{"doubted acme_a.tags", `set to "a" at main.tf:5`}},
		"that the file creates": {
			withReferences(types, reference, `acme_a.tags = ["a", "b"]`, `acme_tag.name = "a"`, `acme_tag.name = "b"`),
			[]string{"live acme_a.tags"},
		},
		"in other types": {withReferences(types, reference, `acme_b.tags = ["a", "b", "c", "d", "e"]`), []string{"blocked acme_a.tags", "most examples use names"}},
		"a keyword":      {withReferences(types, reference, `acme_a.tags = ["*"]`), []string{`When(isNoKeyword("*"), kindTag.Exists())`}},
	})
}

func TestCatalogues(t *testing.T) {
	const types = "acme_server size\nacme_pool size\nacme_db size\nacme_disk size:number\ndata.acme_sizes sizes.slug:computed filter.values:list"
	runCases(t, map[string]draftCase{
		"shared literals tie attributes to a listing": {
			withReferences(types, "acme_server.size = element(data.acme_sizes.x.sizes, 0).slug", `acme_server.size = "s-1"`, `acme_server.size = "1"`,
				`acme_pool.size = "s-1"`, `acme_db.size = "db-1"`, "acme_disk.size = 1"),
			[]string{"live acme_server.size", "live acme_pool.size", "doubted acme_db.size", "!live acme_disk", `Keys: "sizes.slug"`},
		},
		"a filter shows a value": {
			withReferences(types, `data.acme_sizes.filter { values = ["s-1"] }`, `acme_pool.size = "s-1"`),
			[]string{"live acme_pool.size", "doubted acme_server.size"},
		},
		"a data source for one object": {
			withReferences("acme_server image\ndata.acme_image name:required", `data.acme_image.name = "debian"`, `acme_server.image = "debian"`),
			[]string{"live acme_server.image names data.acme_image.name", `DataSource: "acme_image"`, `{"name": key}`, "NotFound: notFound()"},
		},
		"a plain list, and one of its elements": {
			withReferences("acme_cluster version\ndata.acme_versions valid_versions:listed latest_version:computed", "acme_cluster.version = data.acme_versions.x.latest_version"),
			[]string{"live acme_cluster.version names data.acme_versions.valid_versions", `Keys: "valid_versions"`},
		},
		"within a region": {
			withReferences("acme_server image region\ndata.acme_image name:required region:required", `data.acme_image.name = "debian"`, `acme_server.image = "debian"`),
			[]string{"live acme_server.image", `{"name": key, "region": parents[0]}`},
		},
		"the key that the name says": {
			withReferences("acme_a model_uuid\ndata.acme_models models.id:computed models.uuid:computed", `acme_a.model_uuid = "<uuid>"`) + described("a", "model_uuid", "The model."),
			[]string{"live acme_a.model_uuid names data.acme_models.models.uuid"},
		},
		"an id or a name": {
			withReferences("acme_server image\ndata.acme_images images.id:computed images.name:computed", "acme_server.image = data.acme_images.x.images[0].id") +
				described("server", "image", "The id or name of the image."),
			[]string{"live acme_server.image names data.acme_images.images.id or data.acme_images.images.name"},
		},
	})
}
