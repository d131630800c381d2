package customdiff

import "github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"

// Generate returns a CustomizeDiff function that runs the checks in m. A [schema.Resource] already runs
// its checks after its own CustomizeDiff. So you need Generate only to run them at another point, or in
// a resource of the SDK's type. If a check runs in both places, it makes one request, and its findings
// are shown once.
//
// The function returns an error if a finding must fail the plan.
func Generate(m map[string]*schema.Schema) schema.CustomizeDiffFunc {
	// The SchemaFunc makes SDK return a CustomizeDiff even if m has no checks.
	return (&schema.Resource{SchemaFunc: func() map[string]*schema.Schema { return m }}).SDK().CustomizeDiff
}
