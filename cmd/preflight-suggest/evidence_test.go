package main

import (
	"fmt"
	"strings"
	"testing"
)

// withRoles starts a fixture in which roles are found by name.
const withRoles = `
acme_role name tags:map
acme_team name lead members:list labels:map rule.holder
-- import.sh --
terraform import acme_role.x "<name>"
`

func TestExpressions(t *testing.T) {
	for expression, isReference := range map[string]bool{
		`[acme_role.a.name]`:                              true,
		`["${acme_role.a.name}", "other"]`:                true,
		`acme_role.a[*].name`:                             true,
		`acme_role.a.*.name`:                              true,
		`values(acme_role.a)[*].name`:                     true,
		`[acme_role.a[count.index].name]`:                 true,
		`[acme_role.a["x"].name]`:                         true,
		`[for r in acme_role.a : r.name]`:                 true,
		`toset(concat(["x"], (acme_role.a[*].name)))`:     true,
		`var.on ? [element(acme_role.a[*].name, 0)] : []`: true,
		`["${acme_role.a.name}-copy"]`:                    false,
		`[upper(acme_role.a.name)]`:                       false,
		`[for r in var.all : r.name]`:                     false,
		`[for acme_role in f(1) : acme_role.a.name]`:      false,
		`[element(var.all, acme_role.a.name)]`:            false,
		`[other_role.a.name, acme_role.a.none]`:           false,
		`["acme_role.a.name"]`:                            false,
		`[acme_role.a, acme_role, data]`:                  false,
	} {
		t.Run(expression, func(t *testing.T) {
			text := "acme_team.members names acme_role.name"
			if !isReference {
				text = "!" + text
			}
			want(t, withRoles+"-- main.tf --\nresource \"acme_team\" \"t\" {\n members = "+expression+"\n}", text, "do not parse (0)")
		})
	}
}

func TestLoopsMapsAndDeepNesting(t *testing.T) {
	const drafted = " names acme_role.name"
	for body, text := range map[string]string{
		"for_each = acme_role.a\nlead = each.value.name":                                                 "lead" + drafted,
		"dynamic \"rule\" {\nfor_each = acme_role.a\ncontent { holder = rule.value.name }\n}":            "rule.holder" + drafted,
		"dynamic \"rule\" {\nfor_each = acme_role.a\niterator = r\ncontent { holder = r.value.name }\n}": "rule.holder" + drafted,
		"for_each = var.all\nlead = each.value.name":                                                     "!lead" + drafted,
		"lead = acme_role.a.name\nlabels = { a = acme_role.a.name }":                                     "!labels",
		"lead = acme_role.a.name\nlabels = { for k, r in acme_role.a : k => r.name }":                    "!labels",
		"lead = " + strings.Repeat("(", 200_000):                                                         "main.tf:1: Brackets nest more than 1000 deep",
	} {
		t.Run(text, func(t *testing.T) {
			want(t, withRoles+"-- main.tf --\nresource \"acme_team\" \"t\" {\n"+body+"\n}", text)
		})
	}
}

func TestPlacesOfConfigurations(t *testing.T) {
	const team = "resource \"acme_team\" \"t\" {\n  lead = acme_role.a.name\n}\n"
	goFile := func(code string) string { return "-- a_test.go --\npackage a\n\nvar c = " + code + "\n" }
	for name, c := range map[string]struct{ file, at string }{
		"a fence":           {"-- a.md --\ntext\n\n```\n" + team + "```\n", "a.md:5"},
		"an indented fence": {"-- a.mdx --\n1. item\n   ~~~hcl title=\"x\"\n" + team + "   ~~~\n", "a.mdx:4"},
		"a longer fence":    {"-- a.markdown --\n````md\n```\n````\n```hcl\n" + team, "a.markdown:6"},
		"CRLF and a BOM":    {"-- a.md --\n\ufeff" + strings.ReplaceAll("```\n"+strings.Replace(team, "}", "  ...\n}", 1)+"```\n", "\n", "\r\n"), "a.md:3"},
		"a command in it":   {"-- a.md --\n```\n" + team + "terraform import acme_team.t 1:2\n```\n", "a.md:3"},
		"no-break spaces":   {"-- a.md --\n```\n" + strings.ReplaceAll(team, " ", "\u00a0") + "```\n", "a.md:3"},
		"a raw string":      {goFile("`\n" + team + "`"), "a_test.go:5"},
		"a quoted string":   {goFile(fmt.Sprintf("%q", team)), "a_test.go:3"},
		"a sum":             {goFile("base + `\nresource \"acme_team\" \"` + name + `\" {\n lead = acme_role.` + name + `.name\n}`"), "a_test.go:3"},
		"a call in a sum":   {goFile("base + fmt.Sprintf(`\n" + team + "`)"), "a_test.go:5"},
		"verbs":             {goFile("`%s%s\n%[1]sresource \"acme_team\" %[2]q {\n count = %d\n name = \"100%%-%03d\"\n members = %%s\n %v\n lead = acme_role.%s.name\n}`"), "a_test.go:9"},
		"named verbs":       {goFile("`resource \"acme_team\" \"t\" {\n name = \"a%{suffix}\"\n {{ if .X }}\n lead = acme_role.{{.Name}}.name\n {{ end }}\n}`"), "a_test.go:6"},
		"test data":         {"-- testdata/a.tf --\n" + team, "testdata/a.tf:2"},
		"docs come first":   {goFile("`"+team+"`") + "-- z.tf --\n" + team, "z.tf:2 (and 1 more)"},
	} {
		t.Run(name, func(t *testing.T) {
			want(t, withRoles+c.file, "set to acme_role.name at "+c.at+"\n", "do not parse (0)")
		})
	}

	t.Run("what is not the provider's", func(t *testing.T) {
		files := "-- vendor/a.tf --\n" + team + "-- .terraform/a.tf --\n" + team + "-- a.md --\n" + team + "-- a.txt --\n" + team
		want(t, withRoles+files, "!acme_team.lead")
	})
	t.Run("what does not parse", func(t *testing.T) {
		files := "-- a.go --\npackage a\nfunc {\n-- b.tf --\n" + team + "}\n-- c.tf --\n" + team
		want(t, withRoles+files, "do not parse (2)", "\na.go:2: ", "\nb.tf:4: ", "at c.tf:2\n")
	})
	t.Run("a step that expects an error", func(t *testing.T) {
		want(t, withRoles+goFile("Step{Config: `"+team+"`, ExpectError: e}"), "!acme_team.lead")
	})
	t.Run("a function that only such steps call", func(t *testing.T) {
		file := goFile("Step{Config: bad(), ExpectError: e}\nfunc bad() string { return `" + team + "` }")
		want(t, withRoles+file, "!acme_team.lead")
		want(t, withRoles+file+"var d = Step{Config: bad()}\n", "acme_team.lead")
	})
	t.Run("objects", func(t *testing.T) {
		file := "-- a.tf --\nresource \"acme_team\" \"t\" {\n rule = [{ \"holder\" = acme_role.a.name }]\n labels = { lead = acme_role.a.name }\n}"
		want(t, withRoles+file, "acme_team.rule.holder names", "!labels")
	})
}

func TestImportCommands(t *testing.T) {
	const archive, onShelf = "acme_disk name shelf\n-- a.md --\n", "unique within shelf\nthe id is made of it"
	for docs, text := range map[string]string{
		"$ terraform import acme_disk.d '<shelf>/<disk name>'":           onShelf,
		"terraform import acme_disk.<your label> <shelf>/<name>":         onShelf,
		"tofu import acme_disk.d my-disk@example_shelf":                  onShelf,
		"terraform import \\\n  acme_disk.d \\\r\n  {{shelf}}/{{name}}":  onShelf,
		"```\nimport {\n to = acme_disk.d\n id = \"shelf/name\"\n}\n```": onShelf,
		"terraform import acme_disk.d d-12345":                           "unique\nusers choose it",
		"terraform import acme_disk.d {disk_id}":                         "unique\nusers choose it",
	} {
		t.Run(docs, func(t *testing.T) { want(t, archive+docs+"\n", text) })
	}
}
