package main

import (
	"fmt"
	"strings"
	"testing"
)

// withRoles starts a fixture in which roles can be imported by name.
const withRoles = `
acme_role name tags:map
acme_team name lead members:list labels:map rule.holder
-- import.sh --
terraform import acme_role.x "<name>"
`

// wantInDraft checks the draft and the summary, with their spaces collapsed. A text that starts
// with ! must be in neither, and one that starts with ^ must start a line.
func wantInDraft(t *testing.T, archive string, texts ...string) {
	t.Helper()
	parseFixture(archive).checkout(t)
	r := command(nil, "-schema", "schema.json", "-o", "-")
	var got strings.Builder
	for line := range strings.Lines(r.stdout + r.stderr) {
		got.WriteString("^" + strings.Join(strings.Fields(line), " ") + "\n")
	}
	for _, text := range texts {
		text, unwanted := strings.CutPrefix(text, "!")
		if strings.Contains(got.String(), text) == unwanted {
			t.Errorf("has %q: %t, in\n%s%s", text, unwanted, r.stdout, r.stderr)
		}
	}
}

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
			want := `^"members": {NetworkValidators: validators{validation.Each(roleKind.Exists())}}`
			if !isReference {
				want = "found no reference to draft in 1 configuration"
			}
			wantInDraft(t, withRoles+"-- main.tf --\nresource \"acme_team\" \"t\" {\n members = "+expression+"\n}", want, "!Passed over")
		})
	}
}

func TestLoopsMapsAndDeepNesting(t *testing.T) {
	const drafted, leftOut = `": {NetworkValidators: validators{roleKind.Exists()}}`, "acme_team.labels: it is set to acme_role.name at main.tf:3, but it is no string"
	for body, want := range map[string]string{
		"for_each = acme_role.a\nlead = each.value.name":                                                 `^"lead` + drafted,
		"dynamic \"rule\" {\nfor_each = acme_role.a\ncontent { holder = rule.value.name }\n}":            `^"rule.holder` + drafted,
		"dynamic \"rule\" {\nfor_each = acme_role.a\niterator = r\ncontent { holder = r.value.name }\n}": `^"rule.holder` + drafted,
		"for_each = var.all\nlead = each.value.name":                                                     "found no reference",
		"lead = acme_role.a.name\nlabels = { a = acme_role.a.name }":                                     leftOut,
		"lead = acme_role.a.name\nlabels = { for k, r in acme_role.a : k => r.name }":                    leftOut,
		"lead = " + strings.Repeat("(", 200_000):                                                         "main.tf:1: Brackets nest more than 1000 deep",
	} {
		t.Run(want, func(t *testing.T) {
			wantInDraft(t, withRoles+"-- main.tf --\nresource \"acme_team\" \"t\" {\n"+body+"\n}", want)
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
			wantInDraft(t, withRoles+c.file, "Set to acme_role.name at "+c.at+".", `^"lead": {`, "!Passed over")
		})
	}

	t.Run("what is not the provider's", func(t *testing.T) {
		files := "-- vendor/a.tf --\n" + team + "-- .terraform/a.tf --\n" + team + "-- a.md --\n" + team + "-- a.txt --\n" + team
		wantInDraft(t, withRoles+files, "in 0 configurations")
	})
	t.Run("what does not parse", func(t *testing.T) {
		files := "-- a.go --\npackage a\nfunc {\n-- b.tf --\n" + team + "}\n-- c.tf --\n" + team
		wantInDraft(t, withRoles+files, "do not parse (2)", "^a.go:2: ", "^b.tf:4: ", "at c.tf:2.", "from 2 configurations")
	})
	t.Run("objects", func(t *testing.T) {
		file := "-- a.tf --\nresource \"acme_team\" \"t\" {\n rule = [{ \"holder\" = acme_role.a.name }]\n labels = { lead = acme_role.a.name }\n}"
		wantInDraft(t, withRoles+file, `^"rule.holder": {`, `!"labels"`)
	})
}

func TestImportIDs(t *testing.T) {
	const types = "acme_zone name\nacme_disk name zone size\nacme_server disk zone\n"
	const config = `-- main.tf --
resource "acme_disk" "d" {
  name = "data.v1"
  size = "large"
}
resource "acme_server" "s" {
  disk = acme_disk.d.name
}
`
	const (
		byName   = `^var diskKind = &validation.Kind[string]{Name: "disk", Resource: "acme_disk"}`
		inZone   = `^return map[string]any{"id": parents[0] + "/" + key}`
		doubtful = `^// var diskKind`
	)
	docs := func(id string) string { return "-- a.md --\n    $ terraform import acme_disk.d " + id + "\n" }
	sdk := func(importer, create string) string {
		return `-- provider.go --
package p
var all = []registration{{TypeName: "acme_disk", Factory: disks.Resource}}
-- disks/names.go --
package disks
const nameAttr = "name"
-- disks/disk.go --
package disks
func Resource() *schema.Resource { return &schema.Resource{Create: wrap(create), ` + importer + `} }
func create(d *schema.ResourceData) { ` + create + " }\n"
	}
	const passThrough = "Importer: &schema.ResourceImporter{State: schema.ImportStatePassthrough}"
	framework := func(rest string) string {
		return "-- a.go --\npackage p\nfunc (*disk) Metadata(_ C, _ resource.MetadataRequest, r *R) { r.TypeName = \"acme_disk\" }\n-- b.go --\npackage p\n" + rest + "\n"
	}
	const importState = "func (disk) ImportState(ctx C, req resource.ImportStateRequest, resp *R) "

	for name, c := range map[string]struct {
		files string
		want  []string
	}{
		"nothing":                  {"", []string{doubtful, "no code, test or doc shows", `^// "disk": {`, `!terraform-plugin-preflight/validation`}},
		"the example's name":       {docs("data.v1"), []string{byName}},
		"placeholders":             {docs("'<zone>/<disk name>'"), []string{inZone, `{Kind: "zone", Attribute: "zone"}`, `ProvidesIn: []string{"zone"}`}},
		"fillers":                  {docs("my-disk@example_zone"), []string{`^return map[string]any{"id": key + "@" + parents[0]}`}},
		"an opaque id":             {docs("d-12345"), []string{doubtful, `"d-12345" at a.md:1`, "nothing shows what its import id is made of"}},
		"another attribute":        {docs("large"), []string{doubtful, "imported by {size}, not by its name"}},
		"an id":                    {docs("{disk_id}"), []string{doubtful, "imported by {id}"}},
		"a constant":               {sdk(passThrough, `name := d.Get(nameAttr).(string); d.SetId(name); d.SetId("")`), []string{byName}},
		"a field":                  {sdk(passThrough, `d.SetId(aws.ToString(out.Disk.Name))`), []string{byName}},
		"a format":                 {sdk(passThrough, `d.SetId(fmt.Sprintf("%s/%s", d.Get("zone"), *disk.Name))`), []string{inZone}},
		"a sum":                    {sdk(passThrough, `d.SetId(disk.Zone + "/" + disk.Name)`), []string{inZone}},
		"the API's id":             {sdk(passThrough, `d.SetId(disk.ID)`), []string{doubtful, "Its id is disk.ID at disks/disk.go:3"}},
		"two ids":                  {sdk(passThrough, `d.SetId(disk.Name); d.SetId(disk.UUID)`), []string{doubtful}},
		"a variable that changes":  {sdk(passThrough, `id := disk.Name; id += "x"; d.SetId(id)`), []string{doubtful}},
		"variables in a circle":    {sdk(passThrough, `a := b + b; b := a + a; d.SetId(a)`), []string{doubtful}},
		"code before docs":         {sdk(passThrough, `d.SetId(disk.Name)`) + docs("<zone>/<name>"), []string{byName}},
		"an importer of its own":   {sdk("Importer: importer()", `d.SetId(disk.Name)`), []string{doubtful}},
		"that, with docs":          {sdk("Importer: importer()", `d.SetId(disk.Name)`) + docs("<zone>/<name>"), []string{inZone}},
		"docs without an importer": {sdk("", `d.SetId(disk.Name)`) + docs("<name>"), []string{doubtful, "has no importer"}},
		"the Framework":            {framework(importState + `{ resource.ImportStatePassthroughID(ctx, path.Root("name"), req, resp) }`), []string{byName}},
		"its own ImportState":      {framework(importState + `{ req.ID += "x"; resource.ImportStatePassthroughID(ctx, path.Root("name"), req, resp) }`), []string{doubtful}},
		"no ImportState":           {framework("type disk struct{ c *Client }") + docs("<name>"), []string{doubtful, "has no importer"}},
		"an embedded one":          {framework("type disk struct{ base }") + docs("<name>"), []string{byName}},
	} {
		t.Run(name, func(t *testing.T) { wantInDraft(t, types+config+c.files, c.want...) })
	}
}

func TestAReadThatIgnoresTheID(t *testing.T) {
	const archive = `
acme_disk name zone
acme_server disk zone
-- main.tf --
resource "acme_server" "s" { disk = acme_disk.d.name }
-- disk.go --
package p
var types = M{"acme_disk": disk()}
func disk() R { return &schema.Resource{Create: create, Read: wrap(read), Importer: &I{State: schema.ImportStatePassthrough}} }
func create(d *schema.ResourceData) { d.SetId(disk.Zone + "/" + disk.Name) }
func read(d *schema.ResourceData) { BODY }
-- helpers.go --
package p
func byName(data *schema.ResourceData) { get(data.Get("name")); read(data) }
func byID(data *schema.ResourceData) { get(data.Id()) }
`
	// The commented kind keeps its import id, so that it works once Read is mended.
	ignores := []string{"which its Read never asks for", "^// var diskKind", `^// return map[string]any{"id": parents[0] + "/" + key}`, "0 kinds"}
	works := []string{"^var diskKind", "1 kind"}
	for body, want := range map[string][]string{
		`get(d.Get("name")); d.SetId("")`: ignores,
		`byName(d)`:                       ignores,
		`get(d.Id())`:                     works,
		`get(d.Get("id"))`:                works,
		`byName(d); byID(d)`:              works,
		`notInThePackage(d)`:              works,
		`other.Read(d)`:                   works,
		`r := reader{d}; r.run()`:         works,
	} {
		t.Run(body, func(t *testing.T) { wantInDraft(t, strings.Replace(archive, "BODY", body, 1), want...) })
	}
}
