package tfconfig_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/tfconfig"
)

func jsonDB(arguments string) string {
	return "\n-- db.tf.json --\n" + `{"resource": {"acme_db": {"main": {` + arguments + "}}}}\n"
}

func TestKindsOfFiles(t *testing.T) {
	secretDB, plainDB := db(`owner = var.customer`), db(`owner = var.plain`)
	checkOwners(t, []ownerCase{
		{"no block", ``, plain},
		{"byte-order mark and CRLF", "-- db.tf --\n\uFEFF" + strings.ReplaceAll(secretDB, "\n", "\r\n"), customer},
		{"JSON", jsonDB(`"//": "${", "owner": "${var.customer}"`), customer},
		{"JSON with a byte-order mark", strings.Replace(jsonDB(`"owner": "a${var.customer}"`), "{", "\uFEFF{", 1), customer},
		{"JSON literal", jsonDB(`"owner": "y", "depends_on": ["other_group.ops"]`), plain},
		{"JSON depends_on", jsonDB(`"owner": "x", "depends_on": ["other_group.ops[0]"]`), afterOps},
		{"JSON with lists and repeated keys", `-- a.tf.json --
{"locals": [{"a": "${local.b}"}], "locals": {"b": "${var.s}"}, "variable": [{"s": [{"sensitive": true, "description": "${"}]}]}` + "\n-- db.tf --" + db(`owner = local.a`), verdict{secret: "var.s"}},
		{"JSON string that does not parse", jsonDB(`"owner": "${"`), unread("an expression does not parse")},
		{"tofu", "-- db.tofu --" + secretDB, customer},
		{"tofu JSON", strings.Replace(jsonDB(`"owner": "${var.customer}"`), ".tf.", ".tofu.", 1), customer},
		{"tofu in place of tf", "-- db.tf --" + plainDB + "-- db.tofu --" + secretDB, customer},
		{"tf beside tofu", "-- db.tf --" + secretDB + "-- db.tofu --" + plainDB, customer},
		{"override adds a secret", plainDB + "-- a_override.tf --" + secretDB, customer},
		{"override removes a secret", secretDB + "-- override.tf --" + plainDB, plain},
		{"override of a literal", db(`owner = "y"`, `depends_on = [other_group.ops]`) + "-- override.tf --" + db(`owner = "x"`), afterOps},
		{"override of a variable", plainDB + "-- override.tf.json --\n" + `{"variable": {"plain": {"sensitive": true}}}`, verdict{secret: "var.plain"}},
		{"override of a local", db(`owner = local.a`) + "locals { a = 1 }\n-- override.tf --\nlocals { a = var.customer }", customer},
		{"override that only OpenTofu reads", secretDB + "-- override.tofu --" + plainDB, customer},
		{"files that Terraform ignores", "-- .#db.tf --" + secretDB + "-- db.tf~ --" + secretDB + "-- a.tfvars --" + secretDB + "-- a.tf/b.tf --" + secretDB, plain},
	})
}

func TestDataFolder(t *testing.T) {
	dir := write(t, common+`module "m" { in = var.customer }`+strings.Replace(manifest("m=child"), ".terraform", "data", 1)+
		"-- child/main.tf --\nvariable \"in\" {}"+db(`owner = var.in`))
	for _, dataDir := range []string{"data", filepath.Join(dir, "data")} {
		t.Setenv("TF_DATA_DIR", dataDir)
		if got := ownerIn(t, dir); got != customer {
			t.Errorf("with %s: got %+v", dataDir, got)
		}
	}
}

func TestFilesAreReadOnceAndLate(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "root")
	if got := ownerIn(t, dir); got != plain {
		t.Errorf("without a folder: got %+v", got)
	}
	config := tfconfig.Open(dir, schema)
	if err := os.Rename(write(t, common+db(`owner = var.customer`)), dir); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if got := ask(t, config, `{"owner": "x"}`); got != customer {
			t.Errorf("got %+v", got)
		}
		if err := os.RemoveAll(dir); err != nil {
			t.Fatal(err)
		}
	}
}

func TestWhatCannotBeRead(t *testing.T) {
	// bad returns a file with the local value that the block uses.
	bad := func(expression string) string {
		return db(`owner = local.a`) + "-- bad.tf --\nlocals {\na = " + expression + "\n}"
	}
	deep := unread("bad.tf is nested more than 1000 deep")
	broken := unread("bad.tf does not parse")
	const n = 20_000
	var chain, doubling strings.Builder
	for i := range n {
		fmt.Fprintf(&chain, "a%d = local.a%d\n", i, i+1)
	}
	for i := range 200 {
		fmt.Fprintf(&doubling, "a%d = var.plain ? { l = local.a%d } : { r = local.a%[2]d, l = local.a%[2]d.r }\n", i, i+1)
	}
	checkOwners(t, []ownerCase{
		{"syntax", bad(`1 +`), broken},
		{"a block of the type in it", "-- bad.tf --\nresource \"acme_db\" \"a\" {", broken},
		{"nothing that matters in it", db(`owner = var.plain`) + "-- bad.tf --\noutput \"a\" { value = var.plain", plain},
		{"a broken override", db(`owner = var.plain`) + "-- override.tf --\nvariable \"plain\" {", unread("override.tf does not parse")},
		{"broken JSON", jsonDB(`"owner"`), unread("db.tf.json does not parse")},
		{"broken manifest", "module \"m\" {}\n-- .terraform/modules/modules.json --\n{", unread("module.m is not installed")},
		{"large", bad(`"` + strings.Repeat("x", 4<<20) + `"`), unread("bad.tf is larger than 4 MiB")},
		{"brackets", bad(strings.Repeat("[", n) + strings.Repeat("]", n)), deep},
		{"brackets that do not match", bad(strings.Repeat("[)", n)), broken},
		{"blocks", bad("1\n" + strings.Repeat("b {\n", n)), deep},
		{"negations", bad(strings.Repeat("!", n) + "true"), deep},
		{"conditionals", bad("(" + strings.Repeat("true ? 1 :\n", n) + "1)"), deep},
		{"splats", bad("var.plain" + strings.Repeat("[*]", n)), deep},
		{"splats by dots", bad("var.plain" + strings.Repeat(".*.a[0]", n)), deep},
		{"templates", bad(strings.Repeat(`"${`, n)), deep},
		{"directives", bad(`"` + strings.Repeat("%{ if true }", n) + `"`), deep},
		{"deep JSON", jsonDB(`"owner": ` + strings.Repeat("[", n)), unread("db.tf.json is nested more than 1000 deep")},
		{"deep string in JSON", jsonDB(`"owner": "${` + strings.Repeat("(", n) + `"`), unread("an expression does not parse")},
		{"within the limit", bad(strings.Repeat("(", 990) + "var.customer" + strings.Repeat(")", 990)), customer},
		{"long but flat", bad("[" + strings.Repeat("-1, [!true], ", 2000) + "var.customer]"), customer},
		{"a long sum", bad(strings.Repeat("1 + ", n) + "1"), unread("an expression is too long to follow")},
		{"a cycle", bad("local.b\nb = local.a"), unread("local.a refers to itself")},
		{"a cycle of depends_on", db(`depends_on = [acme_db.main]`), verdict{doubt: "acme_db.main refers to itself"}},
		{"a module that calls itself", `module "m" {}` + manifest("m=.", "m.m=."), unread("module.m.module.m.module.m is not installed")},
		{"a long chain", bad("local.a0\n" + chain.String()), unread("local.a4999 is too far to follow")},
		{"a value that doubles", bad("local.a0\n" + doubling.String() + "a200 = var.customer"), customer},
	})
}

// Whatever is done to a file, a block that is still there in full keeps its secret.
func TestDamagedFiles(t *testing.T) {
	const intact = `
locals {
  a = { for k, v in local.b : k => v[*].c if !v.d }
  b = merge({ x = [lookup(var.plain, "k", null)] }, "%{ if true }${module.m.o}%{ endif }"...)
}
resource "acme_db" "other" {
  for_each   = local.a
  depends_on = [data.acme_db.d, "x.y"]
  dynamic "rule" {
    for_each = each.value
    content { a = rule.key }
  }
  lifecycle { ignore_changes = [a] }
}`
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	dir := write(t, common+db(`owner = var.customer`))
	rapid.Check(t, func(rt *rapid.T) {
		text := intact
		for range rapid.IntRange(1, 3).Draw(rt, "cuts") {
			from := rapid.IntRange(0, len(text)).Draw(rt, "from")
			to := rapid.IntRange(from, min(from+12, len(text))).Draw(rt, "to")
			text = text[:from] + rapid.SampledFrom([]string{"", "", "null", "[]", "\xff", ".", "\""}).Draw(rt, "filler") + text[to:]
		}
		if err := os.WriteFile(filepath.Join(dir, "other.tf"), []byte(text), 0o600); err != nil {
			rt.Fatal(err)
		}
		if got := ownerIn(t, dir); got.secret == "" {
			rt.Fatalf("got %+v for %s", got, text)
		}
	})
}
