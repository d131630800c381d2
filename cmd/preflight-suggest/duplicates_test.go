package main

import (
	"strings"
	"testing"
)

func TestNamesThatUsersChoose(t *testing.T) {
	runCases(t, map[string]draftCase{
		"with no evidence": {"acme_disk name", []string{"live acme_disk.name is unique\n", `"resource.acme_disk.name",`, "map[string]any { return nil }"}},
		"by another name":  {"acme_disk disk_name\nacme_user login", []string{"live acme_disk.disk_name", "live acme_user.login"}},
		"not chosen":       {"acme_disk name:computed\nacme_key name:secret\nacme_credential username", []string{"Checks (0)"}},
		"the scope": {
			withReferences("acme_pool name\nacme_disk disk_name pool rack_id backup_region type:required size", "acme_disk.pool = acme_pool.x.name"),
			[]string{"live acme_disk.disk_name is unique within pool, backup_region, rack_id, type\n"},
		},
	})
}

func TestALookUpMustKeepWithinTheScope(t *testing.T) {
	const archive = `acme_disk name region
acme_server disk
data.acme_disks disks.name:computed
-- main.tf --
resource "acme_server" "x" { disk = acme_disk.x.name }
`
	runCases(t, map[string]draftCase{
		"it does": {strings.Replace(archive, " region", "", 1), []string{"kindDisk.Available()", `Keys: "disks.name"`, "!return nil"}},
		"it does not": {archive, []string{
			"kindDisk.Exists()", "kindDiskName.Available()", "live acme_disk.name is unique within region", "data.acme_disks does not take its region",
		}},
	})
}

func TestEvidenceThatNamesAreShared(t *testing.T) {
	const types, live, doubted = "acme_disk name region\n", "live acme_disk.name", "doubted acme_disk.name"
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
		"in two regions":           {example(x+`;region = "eu"`, x+`;region = "us"`), live},
		"in two aliases":           {example(x+";provider = acme.eu", x), live},
		"in two files":             {example(x) + "-- b.tf --\n" + disks(`name = "y"`, x), live},
		"with no name":             {example("", ""), live},
		"variants of one block":    {example(x) + disks(x), live},
		"a count":                  {example(x + ";count = 2"), doubted},
		"a count and its index":    {example(`name = "x${count.index}";count = 2`), live},
		"a count of regions":       {example(x + ";count = 2;region = var.all[count.index]"), live},
		"one or the other":         {example(x+";count = var.a ? 1 : 0", x+";count = var.a ? 0 : 1"), live},
		"one argument of a format": {test("name = %[1]q", "name = %[1]q"), doubted},
		"two arguments":            {test("name = %q", "name = %q"), live},
		"an example against an id": {example(x, x) + imported, live},
		"a test against an id":     {test(x, x) + imported, doubted},
		"the docs":                 {types + described("disk", "name", "Its name. It does not have to be unique."), doubted},
		"accepted":                 {example(x, x) + "-- internal/checks/checks.hcl --\nformat = 1\ncheck \"acme_disk.name\" { use = true }\n", live},
	} {
		t.Run(name, func(t *testing.T) { want(t, c.fixture, c.want) })
	}
}
