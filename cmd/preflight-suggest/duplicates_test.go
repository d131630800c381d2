package main

import (
	"strings"
	"testing"
)

func TestNamesThatUsersChoose(t *testing.T) {
	const accepted = "\n-- internal/checks/checks.hcl --\nformat = 1\ncheck \"acme_disk.name\" { use = true }\n"
	const scoped = "acme_pool name\nacme_disk disk_name pool rack_id backup_region time_zone type:required body:required size"
	runCases(t, map[string]draftCase{
		"with no evidence": {"acme_disk name", []string{"doubted acme_disk.name is unique\n", "nothing shows that two objects cannot share it"}},
		"accepted":         {"acme_disk name" + accepted, []string{"live acme_disk.name is unique\n", `"resource.acme_disk.name",`, "map[string]any { return nil }"}},
		"by another name":  {"acme_disk disk_name\nacme_server label", []string{"doubted acme_disk.disk_name", "doubted acme_server.label"}},
		"not chosen":       {"acme_disk name:computed\nacme_key name:secret\nacme_credential username", []string{"!is unique"}},
		"the scope": {
			withReferences(scoped, "acme_disk.pool = acme_pool.x.name"),
			[]string{"acme_disk.disk_name is unique within pool, backup_region, rack_id, type\n"},
		},
	})
}

func TestEvidenceThatANameIsUnique(t *testing.T) {
	const live, doubted = "live acme_disk.name is unique", "doubted acme_disk.name is unique"
	withCode := func(fields string) string {
		return `acme_disk name:required
data.acme_disk name
acme_server disk note
-- p.go --
package p
var all = M{"acme_disk": &schema.Resource{Read: func(d *schema.ResourceData) { get(d.Id()) }, ` + fields + `}}
func create() {}
`
	}
	withSource := func(read string) string {
		return withCode("Create: create") + `var sources = M{"acme_disk": &schema.Resource{Read: func(d *schema.ResourceData) { ` + read + " }}}\n"
	}
	setting := func(attribute string) string {
		return "-- main.tf --\nresource \"acme_server\" \"x\" { " + attribute + " = acme_disk.x.name }\n"
	}
	const several = `diag.Errorf("The query returned " + "more than one disk")`
	unique := described("disk", "name", "It is unique within the account.")
	for name, c := range map[string]struct{ fixture, want string }{
		"a description":               {withCode("Create: create") + unique, live},
		"a loose description":         {withCode("Create: create") + described("disk", "name", "A unique name."), doubted},
		"a slug":                      {"acme_disk name slug", "live acme_disk.slug is unique"},
		"a login":                     {"acme_user name login", "live acme_user.login is unique"},
		"an error of Create":          {withCode(`Create: func() { fmt.Errorf("a disk with the name %s already exists", n) }`), live},
		"another error of Create":     {withCode(`Create: func() { fmt.Errorf("the link already exists") }`), doubted},
		"a reference":                 {withCode("Create: create") + setting("disk"), live},
		"a value that is passed on":   {withCode("Create: create") + setting("note"), doubted},
		"a reference against several": {withSource(several) + setting("disk"), doubted},
		"a data source that gets":     {withSource(`client.Disks.GetByName(d.Get("name"))`), live},
		"one that may find several":   {withSource(`client.Disks.GetByName(d.Get("name")); ` + several), doubted},
		"several for a selector":      {withSource(`client.Disks.GetByName(d.Get("name")); errors.New("more than one disk for selector")`), live},
		"one that takes the first":    {withSource(`client.Disks.List(d.Get("name"))`), doubted},
		"a Delete that deletes":       {withCode(`Create: create, Delete: func() { drop() }`) + "func drop() { do(http.MethodDelete) }\n" + unique, live},
		"a Delete that only resets":   {withCode(`Create: create, Delete: func() { log.Print("deleting"); client.Reset() }`) + unique, "Delete removes nothing"},
	} {
		t.Run(name, func(t *testing.T) { want(t, c.fixture, c.want) })
	}
}

func TestALookUpMustKeepWithinTheScope(t *testing.T) {
	const archive = `acme_disk name:required region:required
acme_server disk
data.acme_disks disks.name:computed
-- main.tf --
resource "acme_server" "x" { disk = acme_disk.x.name }
`
	runCases(t, map[string]draftCase{
		"it does": {strings.Replace(archive, " region:required", "", 1), []string{"kindDisk.Available()", `Keys: "disks.name"`, "!return nil"}},
		"it does not": {archive, []string{
			"kindDisk.Exists()", "kindDiskName.Available()", "live acme_disk.name is unique within region", "data.acme_disks does not take its region",
		}},
	})
}

func TestEvidenceThatNamesAreShared(t *testing.T) {
	const types, live = "acme_disk name region\n", "live acme_disk.name"
	const shared, open = "two objects in one scope", "nothing shows that two objects cannot share it"
	disks := func(bodies ...string) (text string) {
		for i, body := range bodies {
			text += `resource "acme_disk" "` + string(rune('a'+i)) + "\" {\n" + strings.ReplaceAll(body, ";", "\n") + "\n}\n"
		}
		return text
	}
	example := func(bodies ...string) string { return types + "-- main.tf --\n" + disks(bodies...) }
	test := func(bodies ...string) string {
		return types + "-- a_test.go --\npackage a\nvar c = `" + disks(bodies...) + "`\n"
	}
	const x, imported = `name = "x"`, "-- import.sh --\nterraform import acme_disk.x <name>\n"
	for name, c := range map[string]struct{ fixture, want string }{
		"two":                      {example(x, x), "the same name at main.tf:4"},
		"in two regions":           {example(x+`;region = "eu"`, x+`;region = "us"`), open},
		"in two aliases":           {example(x+";provider = acme.eu", x), open},
		"in two files":             {example(x) + "-- b.tf --\n" + disks(`name = "y"`, x), open},
		"with no name":             {example("", ""), open},
		"variants of one block":    {example(x) + disks(x), open},
		"a count":                  {example(x + ";count = 2"), shared},
		"a count and its index":    {example(`name = "x${count.index}";count = 2`), open},
		"a count of regions":       {example(x + ";count = 2;region = var.all[count.index]"), open},
		"one or the other":         {example(x+";count = var.a ? 1 : 0", x+";count = var.a ? 0 : 1"), open},
		"one argument of a format": {test("name = %[1]q", "name = %[1]q"), shared},
		"two arguments":            {test("name = %q", "name = %q"), open},
		"an example against an id": {example(x, x) + imported, live},
		"a test against an id":     {test(x, x) + imported, shared},
		"the docs":                 {types + described("disk", "name", "Its name. It does not have to be unique."), "need not be unique"},
		"accepted":                 {example(x, x) + "-- internal/checks/checks.hcl --\nformat = 1\ncheck \"acme_disk.name\" { use = true }\n", live},
	} {
		t.Run(name, func(t *testing.T) { want(t, c.fixture, c.want) })
	}
}
