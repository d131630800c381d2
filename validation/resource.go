package validation

import (
	"context"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/id"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/pattern"
)

// Resource returns a resource with which module authors write rules of their own.
// It manages nothing, and fails the plan when a rule fails. checks are those that
// a rule may name.
//
//	"example_validation": validation.Resource(map[string]validation.Check[string]{"image": imageExists}),
//
// Each rule block has a condition, a check with values, or a pattern with values,
// and may have a message and a severity:
//
//	resource "example_validation" "inputs" {
//	  rule {
//	    condition = var.min <= var.max
//	    message   = "min must not exceed max"
//	  }
//	  rule {
//	    check    = "image"
//	    values   = [var.image]
//	    severity = "warning"
//	  }
//	}
func Resource(checks map[string]Check[string]) *schema.Resource {
	rules := ruleBlocks{}
	for name, c := range checks {
		rules[name] = c.tree("Resource")
	}
	each := &check.Check{Op: check.OpExpand, Expand: rules.expand, Verify: rules.verify}
	return &schema.Resource{
		Description: "Fails the plan when one of its rules fails. It manages nothing.",
		CreateContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			d.SetId(id.UniqueId())
			return nil
		},
		ReadContext:   schema.NoopContext,
		UpdateContext: schema.NoopContext,
		DeleteContext: schema.NoopContext,
		// Users' states hold this schema. Only optional attributes may be added to it
		// without a state upgrader.
		Schema: map[string]*schema.Schema{
			"rule": {
				Type: schema.TypeList, Optional: true,
				Description:       "A rule. It has exactly one of `condition`, `check` and `pattern`.",
				NetworkValidators: []schema.NetworkValidator{Each(seal[any](each))},
				Elem:              &schema.Resource{Schema: ruleSchema(rules)},
			},
		},
	}
}

func ruleSchema(rules ruleBlocks) map[string]*schema.Schema {
	return map[string]*schema.Schema{
		"condition": {
			Type: schema.TypeBool, Optional: true,
			Description: "Must be true.",
		},
		"check": {
			Type: schema.TypeString, Optional: true,
			Description:      "The name of one of the provider's checks, which each of `values` must pass. " + rules.choices(),
			ValidateDiagFunc: early(func(name string) error { _, err := rules.named(name); return err }),
		},
		"pattern": {
			Type: schema.TypeString, Optional: true,
			Description: "An RE2 regular expression, which each of `values` must match. If it has a line break or " +
				"starts with `(?x)`, white space and `#` comments in it are ignored.",
			ValidateDiagFunc: early(func(text string) error { _, err := pattern.Compile(text); return err }),
		},
		"values": {
			Type: schema.TypeList, Optional: true, Elem: &schema.Schema{Type: schema.TypeString},
			Description: "The values for `check` or `pattern`. They are stored in the state.",
		},
		"message": {
			Type: schema.TypeString, Optional: true,
			Description: "What to say when the rule fails.",
		},
		"severity": {
			Type: schema.TypeString, Optional: true,
			Description:      "`error` (the default) or `warning`.",
			ValidateDiagFunc: early(func(text string) error { _, err := isWarning(text); return err }),
		},
	}
}

// early lets `terraform validate` find a malformed rule. The SDK skips this validator if any rule has
// an unknown value, so the plan checks each rule again.
func early(verify func(string) error) schema.SchemaValidateDiagFunc {
	return func(v any, _ cty.Path) diag.Diagnostics {
		text, _ := v.(string)
		return diag.FromErr(verify(text))
	}
}
