package tfconfig_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/tfconfig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// generated returns a chain of module calls with ten blocks each. Every call has a folder of its own,
// as a remote module does, and takes an output of the one before.
func generated(calls int) string {
	var root, folders strings.Builder
	var keys []string
	previous := `{ owner = var.customer, group = other_group.ops.name }`
	for i := range calls {
		fmt.Fprintf(&root, "module \"m%d\" {\n  in = %s\n}\n", i, previous)
		previous, keys = fmt.Sprintf("module.m%d.out", i), append(keys, fmt.Sprintf("m%d=m%[1]d", i))
		fmt.Fprintf(&folders, `-- m%d/main.tf --
variable "in" {}
variable "rules" {}
locals {
  rules = { for k, v in var.rules : k => merge(var.in, v) if try(v.enabled, true) }
}
output "out" { value = merge(var.in, { owner = acme_db.b9.owner }) }
`, i)
		for j := range 10 {
			fmt.Fprintf(&folders, `resource "acme_db" "b%d" {
  name  = "db-%d-%[1]d"
  owner = coalesce(var.in.owner, "${var.in.owner}-admin")
  dynamic "rule" {
    for_each = local.rules
    content {
      name  = rule.key
      group = lookup(rule.value, "group", null)
    }
  }
}
`, j, i)
		}
	}
	return common + root.String() + manifest(keys...) + folders.String()
}

// BenchmarkEveryBlock reads a configuration, and asks every question about each of its blocks.
func BenchmarkEveryBlock(b *testing.B) {
	for _, calls := range []int{100, 1000} {
		b.Run(fmt.Sprint("blocks=", 10*calls), func(b *testing.B) {
			dir := write(b, generated(calls))
			for b.Loop() {
				c := tfconfig.Open(dir, schema)
				for i := range 10 * calls {
					config := map[string]any{"name": fmt.Sprintf("db-%d-%d", i/10, i%10), "owner": "x", "rule": []any{map[string]any{"group": "g"}}}
					blocks := c.Candidates(settings.Resource, "acme_db", config)
					doubt := blocks.Doubt([]*value.Value{value.Of("", config)}, opaque)
					if doubt.Name != "other_group.ops" || blocks.Secrets(config, nil)["x"] != "var.customer" || blocks.CreateBeforeDestroy() {
						b.Fatalf("block %d: %+v", i, doubt)
					}
				}
			}
		})
	}
}
