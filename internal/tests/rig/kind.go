package rig

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// Find is the type of a kind's Find.
type Find = func(ctx context.Context, meta any, names []string) (found []string, err error)

// Kind returns a kind that has only a name and a Find.
func Kind(name string, find Find) *validation.Kind[string] {
	return &validation.Kind[string]{Name: name, Find: find}
}
