package customdiff

import "github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"

// Generate returns the chain that runs the checks in m. A [schema.Resource] gets
// that chain by itself, after its own CustomizeDiff, so Generate is needed only
// to run the checks at another point, or in a resource of the SDK's type. A
// check that both chains have makes one request, and its findings are shown once.
//
// The chain fails if a check blocks the plan.
func Generate(m map[string]*schema.Schema) schema.CustomizeDiffFunc {
	// Behind a SchemaFunc, even a schema without checks yields a function.
	return (&schema.Resource{SchemaFunc: func() map[string]*schema.Schema { return m }}).SDK().CustomizeDiff
}
