package main

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

var small = withReferences("acme_role name\nacme_team role", "acme_team.role = acme_role.x.name")

const generated = "internal/checks/checks.go"

func TestBadInput(t *testing.T) {
	const two = `{"format_version": "1.0", "provider_schemas": {"a/b/one": {}, "a/b/two": null}}`
	for _, c := range []struct{ args, stdin, want string }{
		{"-provider acme", "", "-provider needs -schema"},
		{"-schema schema.json -audit=", "", "-audit has an empty value"},
		{"-schema schema.json -o=", "", "-o has an empty value"},
		{"-schema=", "", "-schema has an empty value"},
		{"-check -explain", "", "-check goes with neither"},
		{"-schema schema.json a b", "", "give one checkout, not 2"},
		{". -schema schema.json", "", `"-schema" must come before the checkout`},
		{"-schema schema.json -o out", "", `-o "out" must name a .go file`},
		{"-schema none.json", "", "reading the schema: open none.json"},
		{"-schema schema.json none", "", "reading the checkout: "},
		{"-schema schema.json -o - main.tf", "", "the checkout main.tf is not a folder"},
		{"-schema - empty", string(parseFixture("acme_role title").schemaJSON(t)), "nothing could be drafted for acme from the 0 configurations in empty"},
		{"-schema schema.json -o broken/checks.go", "", "the draft's package does not parse"},
		{"-schema -", "", "the schema on standard input: line 1: unexpected end"},
		{"-schema -", "{\n\nWarning", "line 3: invalid character 'W'"},
		{"-schema -", "[]", "want the output of `terraform providers schema -json`"},
		{"-schema -", `{"format_version": "7.0"}`, "format version"},
		{"-schema -", `{"format_version": "1.0"}`, "it has no provider"},
		{"-schema -", two, `it has the providers ["a/b/one" "a/b/two"]; choose one with -provider`},
		{"-schema - -provider three", two, `it has no provider "three"`},
		{"-schema - -provider two", two, `the provider "a/b/two" has no resources`},
	} {
		t.Run(c.want, func(t *testing.T) {
			parseFixture(small + "-- empty/a.txt --\n-- broken/a.go --\nfunc").checkout(t)
			got := command([]byte(c.stdin), strings.Fields(c.args)...)
			if got.status != exitProblem || got.stdout != "" || !strings.Contains(got.stderr, c.want) {
				t.Errorf("got %+v", got)
			}
			if _, err := os.Stat("internal"); err == nil {
				t.Error("a folder was made")
			}
		})
	}
}

func TestAFileOfTheAuthorIsNeverOverwritten(t *testing.T) {
	const old = "// This file began as a draft by preflight-suggest. It is yours to edit, and is never rewritten.\n\npackage checks\n"
	parseFixture(small + "-- " + generated + " --\n" + old).checkout(t)
	for _, args := range [][]string{nil, {"-check"}} {
		if got := suggestWith(args...); got.status != exitProblem || !strings.Contains(got.stderr, "it is yours") || read(t, generated) != old {
			t.Errorf("got %+v", got)
		}
	}
}

func TestCheckNoticesANewType(t *testing.T) {
	parseFixture(small).checkout(t)
	if got := suggestWith("-check"); got.status != exitStale {
		t.Fatalf("with no file, got %+v", got)
	}
	suggestWith()
	first := read(t, generated)

	// Neither moved lines nor Windows line ends make it stale.
	write(t, "main.tf", []byte("\n\n"+read(t, "main.tf")))
	write(t, generated, []byte(strings.ReplaceAll(first, "\n", "\r\n")))
	if got := suggestWith("-check"); got != (result{}) {
		t.Fatalf("got %+v", got)
	}

	write(t, generated, []byte(first))
	write(t, "schema.json", parseFixture("acme_grant role\n"+small).schemaJSON(t))
	write(t, "grant.tf", []byte(`resource "acme_grant" "g" { role = acme_role.r.name }`))
	got := suggestWith("-check")
	if got.status != exitStale || !strings.Contains(got.stdout, `"resource.acme_grant.role",`) || read(t, generated) != first {
		t.Fatalf("got %+v", got)
	}
	suggestWith()
	if got := suggestWith("-check"); got.status != exitOK || !strings.Contains(read(t, generated), "acme_grant") {
		t.Errorf("got %+v", got)
	}
}

// The provider in testdata imports a generated package that does not exist.
func TestTheSchemaComesFromTheCheckout(t *testing.T) {
	if _, err := findCLI(); err != nil || testing.Short() {
		t.Skip("it needs a CLI, and builds a provider")
	}
	t.Setenv("TF_CLI_ARGS", "-not-a-flag")
	got := command(nil, "-o", "-", "testdata/provider")
	if got.status != exitOK || !strings.Contains(got.stdout, `"resource.acme_role.name",`) {
		t.Errorf("got %+v", got)
	}
	got = command(nil, "-o", "-", "testdata")
	if got.status != exitProblem || !strings.Contains(got.stderr, "no Go files") || !strings.Contains(got.stderr, "give the schema with -schema") {
		t.Errorf("got %+v", got)
	}
}

func TestTheDraftFitsIntoAPackage(t *testing.T) {
	parseFixture(small + `-- my-provider/a.go --
package acme
type Config struct{}
var kindRole, validators int
-- my-provider/a_test.go --
package acme_test
-- my-provider/gen.go --
package main
`).checkout(t)
	got := command(nil, "-schema", "schema.json", "-o", "my-provider/checks.go")
	for _, want := range []string{"package acme\n", "var PreflightConfig =", "validators2{kindRole2.Exists()}"} {
		if !strings.Contains(read(t, "my-provider/checks.go"), want) {
			t.Errorf("the draft lacks %q; %+v", want, got)
		}
	}
}

func TestASchemaFromPowerShell(t *testing.T) {
	f := parseFixture(small)
	f.checkout(t)
	encoded, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(f.schemaJSON(t))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := command(encoded, "-schema", "-", "-o", "-"), command(nil, "-schema", "schema.json", "-o", "-"); got != want || got.status != exitOK {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTextStaysText(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no file can have such a name")
	}
	parseFixture(small).checkout(t)
	if err := os.Rename("main.tf", "a\nfunc init() {}\x1b.tf"); err != nil {
		t.Fatal(err)
	}
	write(t, "b\x1b.tf", []byte(`resource "acme_role" "x" {`))
	got := suggestWith("-explain")
	if !strings.Contains(got.stdout, `a\nfunc init() {}\x1b.tf`) || strings.Contains(got.stdout, "\x1b") {
		t.Errorf("got %+v", got)
	}
}

func TestTheOutputIsAlwaysTheSame(t *testing.T) {
	parseFixture(read(t, "testdata/acme.txtar")).checkout(t)
	first := command(nil, "-schema", "schema.json", "-o", "-")
	for range 20 {
		if got := command(nil, "-schema", "schema.json", "-o", "-"); got != first {
			t.Fatalf("got %+v, but before %+v", got, first)
		}
	}
}

// BenchmarkLargeProvider drafts for 1,000 types of 40 attributes. Each has a page, 300 lines of
// code, and ten configurations in its tests.
func BenchmarkLargeProvider(b *testing.B) {
	const types = 1000
	var schema, files strings.Builder
	for i := range types {
		name := fmt.Sprintf("acme_s%d_thing%d", i%50, i)
		config := fmt.Sprintf("resource %q \"x\" {\n  name = \"x\"\n  ref%d = acme_s%d_thing%[2]d.x.name\n", name, i/2, i/2%50)
		fmt.Fprintf(&schema, "%s name ref%d ref%d", name, i/2, i/3)
		for j := range 37 {
			fmt.Fprintf(&schema, " field%d", j)
			if j < 12 {
				config += fmt.Sprintf("  field%d = \"value\"\n", j)
			}
		}
		schema.WriteString("\n")
		config += "}\n"
		fmt.Fprintf(&files, "-- docs/%s.md --\n```\n%s```\n%sterraform import %[1]s.x <name>\n", name, config, strings.Repeat("* `field` - Some words about it.\n", 100))
		fmt.Fprintf(&files, "-- p/t%d.go --\npackage p\nfunc f%[1]d() {\n%s}\n", i, strings.Repeat("\tif err := d.Set(\"field\", out.Field); err != nil { return err }\n", 300))
		fmt.Fprintf(&files, "-- p/t%d_test.go --\npackage p\n%s", i, strings.Repeat("var _ = fmt.Sprintf(`\n%s\n"+config+config+"`)\n", 10))
	}
	parseFixture(schema.String() + files.String()).checkout(b)
	for b.Loop() {
		if got := command(nil, "-schema", "schema.json", "-o", "-"); got.status != exitOK {
			b.Fatal(got.stderr)
		}
	}
}

func TestTheLinesToPasteQualifyOnlyAnotherPackage(t *testing.T) {
	for name, c := range map[string]struct{ files, inMain, inTests string }{
		"tests in the package": {"-- p/a.go --\npackage p\nvar Config int\n-- p/a_test.go --\npackage p\n", "p.PreflightConfig", "PreflightConfig"},
		"external tests":       {"-- p/a.go --\npackage p\nvar Config int\n-- p/a_test.go --\npackage p_test\n", "p.PreflightConfig", "p.PreflightConfig"},
		"all in main":          {"-- p/a.go --\npackage main\nvar Config int\n-- p/a_test.go --\npackage main\n", "PreflightConfig", "PreflightConfig"},
	} {
		t.Run(name, func(t *testing.T) {
			parseFixture(small + c.files).checkout(t)
			got := command(nil, "-schema", "schema.json", "-o", "p/checks.go").stderr
			if !strings.Contains(got, "Wrap5(server, "+c.inMain+")") || !strings.Contains(got, `"acme", `+c.inTests+")") {
				t.Errorf("want %s in main and %s in tests, got\n%s", c.inMain, c.inTests, got)
			}
		})
	}
}
