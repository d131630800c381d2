package sample

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// network is the hand-written kind that the sample's decisions name.
var network = &validation.Kind[string]{
	Name: "network",
	List: func(context.Context, any) ([]string, error) { return []string{"backbone"}, nil },
}
