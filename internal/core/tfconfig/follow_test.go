package tfconfig_test

import (
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/tfconfig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

func TestExpressions(t *testing.T) {
	const declarations = `
variable "session" { ephemeral = true }
variable "open" { sensitive = false }
locals {
  mixed = { plain = var.plain, secret = var.customer, made = other_group.ops.name }
  rows  = [local.mixed, { plain = "p" }]
  named = { for row in local.rows : row.plain => row }
}
resource "acme_role" "app" {
  name  = var.customer
  title = var.plain
}
resource "acme_role" "many" {
  count = 2
  name  = var.customer
}
resource "acme_login" "admin" { user = "admin" }
resource "acme_limit" "more" {}
resource "other_group" "teams" { for_each = var.plain }
resource "terraform_data" "pass" { input = local.mixed }
resource "terraform_data" "script" {
  input = "x"
  provisioner "local-exec" { command = "true" }
}
data "other_user" "me" {}
data "acme_role" "found" { name = var.customer }
ephemeral "acme_token" "t" {}
`
	var cases []ownerCase
	for expression, want := range map[string]verdict{
		`"x"`:                                    plain,
		`var.plain`:                              plain,
		`var.open`:                               plain,
		`"${path.module}${terraform.workspace}"`: plain,
		`var.customer`:                           customer,
		`var.customer.name[0]`:                   customer,
		`"a-${lower(var.customer)}"`:             customer,
		`"%{ for c in [var.customer] }${c}%{ endfor }"`:     customer,
		`-(1 + var.customer)`:                               customer,
		`var.customer == "" ? "a" : "b"`:                    customer,
		`var.plain[var.customer]`:                           customer,
		`provider::acme::f(var.customer)`:                   customer,
		`var.session`:                                       {secret: "var.session"},
		`sensitive(var.plain)`:                              {secret: "sensitive()"},
		`nonsensitive(var.customer)`:                        plain,
		`nonsensitive(other_group.ops.name)`:                afterOps,
		`other_group.ops.name`:                              fromOps,
		`resource.other_group.ops.name`:                     fromOps,
		`keys(other_group.teams)[0]`:                        {doubt: "other_group.teams"},
		`local.mixed.plain`:                                 plain,
		`local.mixed["secret"]`:                             customer,
		`local.mixed.made`:                                  fromOps,
		`local.mixed[var.plain]`:                            fromOps,
		`jsonencode(local.mixed)`:                           fromOps,
		`local.rows[0].plain`:                               plain,
		`local.rows.0.secret`:                               customer,
		`local.rows[*].plain[0]`:                            plain,
		`one(local.rows[*].secret)`:                         customer,
		`one(local.mixed[*].secret)`:                        customer,
		`local.named[var.plain].plain`:                      plain,
		`local.named.a.secret`:                              customer,
		`keys(local.named)[0]`:                              plain,
		`values(local.named)[0].secret`:                     customer,
		`keys({ (var.customer) = 1 })[0]`:                   customer,
		`lookup(local.mixed, "plain", "")`:                  plain,
		`lookup(local.mixed, "a", var.customer)`:            customer,
		`merge(local.rows...).plain`:                        plain,
		`merge(local.rows...).secret`:                       customer,
		`flatten([[local.rows]])[0].plain`:                  plain,
		`flatten([[local.rows]])[0].secret`:                 customer,
		`try(local.mixed.plain, null)`:                      plain,
		`[for k, v in toset([var.customer]) : k][0]`:        customer,
		`[for v in var.plain : v if v == var.customer][0]`:  customer,
		`{ for r in local.rows : "k" => r... }.k[0].secret`: customer,
		`[for var in [{ customer = 1 }] : var.customer][0]`: plain,
		`acme_role.app.title`:                               plain,
		`acme_role.app.name`:                                customer,
		`acme_role.many[1].name`:                            customer,
		`acme_login.admin.user`:                             plain,
		`acme_login.admin.password`:                         {secret: "acme_login.admin.password"},
		`acme_limit.more.id`:                                {doubt: "acme_limit.more"},
		`terraform_data.pass.output.plain`:                  plain,
		`terraform_data.pass.input.made`:                    fromOps,
		`terraform_data.script.input`:                       {doubt: "terraform_data.script"},
		`data.other_user.me.name`:                           {secret: "data.other_user.me"},
		`data.acme_role.found.id`:                           customer,
		`ephemeral.acme_token.t.value`:                      {secret: "ephemeral.acme_token.t"},
		`local.nowhere`:                                     unread("local.nowhere is not declared"),
		`data`:                                              unread("data. is not declared"),
	} {
		cases = append(cases, ownerCase{expression, declarations + db("owner = "+expression), want})
	}
	checkOwners(t, cases)
}

func TestForEach(t *testing.T) {
	const each = `for_each = { a = { plain = "p", secret = var.customer } }`
	checkOwners(t, []ownerCase{
		{"plain part", db(each, `owner = each.value.plain`), plain},
		{"secret part", db(each, `owner = each.value.secret`), customer},
		{"key", db(each, `owner = each.key`), plain},
		{"key of a set", db(`for_each = toset([other_group.ops.name])`, `owner = each.key`), afterOps},
		{"plain variable", db(`for_each = var.plain`, `owner = each.value`), plain},
		{"count", db(`count = length(other_group.ops.name)`, `owner = "a${count.index}"`), plain},
	})
}

func TestDependsOn(t *testing.T) {
	after := func(targets string) string { return db(`owner = var.plain`, "depends_on = ["+targets+"]") }
	const role = "resource \"acme_role\" \"app\" {\n  depends_on = [other_group.ops]\n}\n"
	checkOwners(t, []ownerCase{
		{"another provider", after(`other_group.ops`), afterOps},
		{"an instance", after(`other_group.ops["a"]`), afterOps},
		{"in quotes", after(`"other_group.ops"`), afterOps},
		{"a chain", role + after(`acme_role.app`), afterOps},
		{"a value from what depends on it", role + db(`owner = acme_role.app.name`), afterOps},
		{"a local", `locals { first = other_group.ops.id }` + after(`local.first`), afterOps},
		{"a type that declares what it does", `resource "acme_role" "app" {}` + after(`acme_role.app`), plain},
		{"a type that declares nothing", `resource "acme_limit" "more" {}` + after(`acme_limit.more`), verdict{doubt: "acme_limit.more"}},
		{"a plain terraform_data", `resource "terraform_data" "d" {}` + after(`terraform_data.d`), plain},
		{"an input", `resource "terraform_data" "d" { input = other_group.ops.id }` + after(`terraform_data.d`), afterOps},
		{"a trigger", `resource "terraform_data" "d" { triggers_replace = [other_group.ops.id] }` + after(`terraform_data.d`), afterOps},
		{"two terraform_data", `resource "terraform_data" "c" { input = other_group.ops.id }
resource "terraform_data" "d" { input = terraform_data.c.id }` + after(`terraform_data.d`), afterOps},
		{"an argument of a data source", `data "other_user" "me" { in = other_group.ops.id }` + after(`data.other_user.me`), afterOps},
		{"a data source", `data "other_user" "me" {}` + after(`data.other_user.me`), plain},
		{"a provisioner", "resource \"acme_role\" \"app\" {\n provisioner \"local-exec\" {}\n}" + after(`acme_role.app`), verdict{doubt: "acme_role.app"}},
		{"a reference in another argument", db(`owner = var.plain`, `note = other_group.ops.name`), plain},
	})
}

func TestLocalNamesOfProviders(t *testing.T) {
	const required = `
terraform {
  required_providers {
    acme  = { source = "example/acme" }
    cloud = { source = "registry.example.com/Example/acme" }
    beta  = { source = "example/acme-beta" }
  }
}`
	role := func(provider string) string {
		return required + "\nresource \"acme_role\" \"app\" { provider = " + provider + " }" + db(`owner = acme_role.app.name`)
	}
	checkOwners(t, []ownerCase{
		{"ours", role(`cloud`), plain},
		{"an alias", role(`cloud.west`), plain},
		{"an instance of an alias", role(`cloud.by_region[var.plain]`), plain},
		{"another with the same types", role(`beta`), verdict{doubt: "acme_role.app"}},
	})
}

func TestAliases(t *testing.T) {
	team := func(lines string) string { return "\nresource \"acme_team\" \"t\" {\n" + lines + "\n}\n" }
	inModule := func(own, passed, lines string) string {
		return "\nmodule \"m\" {\nproviders = {" + passed + "}\n}\n" + db(own+"\nowner = module.m.name") +
			manifest("m=child") + "-- child/main.tf --\noutput \"name\" { value = acme_team.t.name }" + team(lines)
	}
	const west, owner = "provider = acme.west", "\nowner = acme_team.t.name"
	inChild := verdict{doubt: "module.m.acme_team.t"}
	checkOwners(t, []ownerCase{
		{"both default", team("provider = acme") + db(owner), plain},
		{"one alias", team(west) + db(west+owner), plain},
		{"from an alias", team(west) + db(owner), verdict{doubt: "acme_team.t"}},
		{"from the default", team("") + db(west+owner), verdict{doubt: "acme_team.t"}},
		{"another passed as the default", inModule("", "acme = acme.west", ""), inChild},
		{"the same passed as the default", inModule(west, "acme = acme.west", ""), plain},
		{"another passed as an alias", inModule(west, "acme.west = acme.east", west), inChild},
		{"the default passed as an alias", inModule("", "acme.west = acme", west), plain},
	})
}

func TestModules(t *testing.T) {
	call := func(lines string) string { return "\nmodule \"m\" {\n" + lines + "\n}\n" }
	child := manifest("m=child", "n=child", "m.inner=.terraform/modules/m.inner") + "-- child/main.tf --\nvariable \"in\" {}\n"
	const outputs = `
resource "other_group" "g" {}
output "made" { value = other_group.g.name }
output "same" { value = var.in }
output "fixed" { value = "f" }
output "hidden" {
  value     = "h"
  sensitive = true
}
output "late" {
  value      = "l"
  depends_on = [other_group.g]
}`
	const inner = `module "inner" { deep = var.in }
-- .terraform/modules/m.inner/main.tf --
variable "deep" {}`
	made := verdict{"module.m.other_group.g", "module.m.other_group.g"}
	checkOwners(t, []ownerCase{
		{"plain argument", call(`in = var.plain`) + child + db(`owner = var.in`), plain},
		{"secret argument", call(`in = { a = var.customer }`) + child + db(`owner = var.in.a`), customer},
		{"either call", call(`in = 1`) + `module "n" { in = var.customer }` + child + db(`owner = var.in`), customer},
		{"each of the call", call("for_each = { a = var.customer }\nin = each.value") + child + db(`owner = var.in`), customer},
		{"sensitive in the module", call(``) + child + `variable "s" { sensitive = true }` + db(`owner = var.s`), verdict{secret: "module.m.var.s"}},
		{"nested and remote", call(`in = other_group.ops.name`) + child + inner + db(`owner = var.deep`), fromOps},
		{"depends_on of an outer call", call(`depends_on = [other_group.ops]`) + child + inner + db(`owner = "x"`), afterOps},
		{"depends_on for a module", call(``) + db(`depends_on = [module.m]`) + child + outputs, verdict{doubt: made.doubt}},
		{"output", call(``) + db(`owner = module.m.made`) + child + outputs, made},
		{"plain output", call(`in = var.customer`) + db(`owner = module.m.fixed`) + child + outputs, plain},
		{"sensitive output", call(``) + db(`owner = module.m.hidden`) + child + outputs, verdict{secret: "module.m.hidden"}},
		{"output with depends_on", call(``) + db(`owner = module.m.late`) + child + outputs, verdict{doubt: made.doubt}},
		{"output of an instance", call(`count = 1`) + db(`owner = module.m[0].made`) + child + outputs, made},
		{"plain output of any instance", call(`for_each = var.plain`) + db(`owner = module.m[var.plain].fixed`) + child + outputs, plain},
		{"instance named like an output", call(`for_each = var.plain`) + db(`owner = module.m.fixed.made`) + child + outputs, made},
		{"calls that use each other", call(`in = module.n.same`) + `module "n" { in = module.m.fixed }` + db(`owner = module.m.same`) + child + outputs, plain},
		{"not installed", call(``), unread("module.m is not installed")},
		{"folder gone", call(``) + manifest("m=gone"), unread("gone cannot be read")},
		{"no longer called", child + db(`owner = other_group.g.name`) + outputs, plain},
	})
}

func TestADoubtSaysWhetherItIsOnlyOrder(t *testing.T) {
	const declarations = `
resource "acme_role" "app" { depends_on = [other_group.ops] }
resource "acme_limit" "more" {}
resource "other_group" "zoo" {}`
	for lines, want := range map[string]tfconfig.Doubt{
		`depends_on = [other_group.ops]`:                               {Name: "other_group.ops", OnlyOrder: true},
		`depends_on = [acme_limit.more]`:                               {Name: "acme_limit.more", OnlyOrder: true},
		`owner = acme_role.app.name`:                                   {Name: "other_group.ops", OnlyOrder: true},
		"owner = other_group.zoo.name\ndepends_on = [other_group.ops]": {Name: "other_group.zoo"},
		"owner = acme_limit.more.name\ndepends_on = [acme_limit.more]": {Name: "acme_limit.more"},
	} {
		config := map[string]any{"owner": "x"}
		owner, _ := value.Of("", config).Descend("owner")
		blocks := tfconfig.Open(write(t, common+declarations+db(lines)), schema).Candidates(settings.Resource, "acme_db", config)
		if got := blocks.Doubt([]*value.Value{owner}, opaque); got != want {
			t.Errorf("%s: got %+v, want %+v", lines, got, want)
		}
	}
}
