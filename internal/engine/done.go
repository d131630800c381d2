package engine

import (
	"fmt"
	"slices"
	"strings"

	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/funcs"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// done holds the checks that chains have run on one diff, so that a chain which
// the author placed by hand and the generated one do not both run them.
type done struct {
	diff  *sdk.ResourceDiff
	parts map[string]bool
}

type doneKey struct{}

// rest returns the parts of tree that have not run yet, and records them.
func (seen *done) rest(tree *check.Check, root *value.Value) *check.Check {
	if seen == nil {
		return tree
	}
	if seen.parts == nil {
		seen.parts = map[string]bool{}
	}
	rest := *tree
	rest.Parts = slices.DeleteFunc(slices.Clone(tree.Parts), func(part *check.Check) bool {
		key := fingerprint(part)
		if v := root.Child(part.Name); v != nil { // SetNew may have changed it since
			key += v.Identity()
		}
		again := seen.parts[key]
		seen.parts[key] = true
		return again
	})
	return &rest
}

// fingerprint is equal for trees that were built by the same code. Closures
// cannot be compared, since a SchemaFunc makes new ones on each call.
func fingerprint(tree *check.Check) string {
	var b strings.Builder
	for c := range tree.All() {
		fmt.Fprintf(&b, "%d %q %d ", c.Op, c.Name, len(c.Parts))
		if c.Func != nil {
			b.WriteString(funcs.Origin(c.Func.Code))
		}
	}
	return b.String()
}
