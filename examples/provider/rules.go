package provider

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/api"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// dryRun sends the API what Create would. It waits until the whole instance is known.
var dryRun = schema.Rule{
	Name:        "dry_run",
	Description: "The API validates a new instance.",
	On:          schema.OnCreate | schema.OnReplace,
	Check: func(ctx context.Context, in schema.RuleInput, meta any) error {
		err := meta.(*api.Client).Validate(ctx, api.Instances, expand(in.Data(), "name"))
		if !api.IsInvalid(err) {
			return schema.Unavailable(err)
		}
		return err
	},
}

// typeOfferedInZone waits until both inputs are known, and runs again when either changes.
var typeOfferedInZone = schema.Rule{
	Name:   "type_offered_in_zone",
	Inputs: []string{"type", "zone"},
	Check: func(ctx context.Context, in schema.RuleInput, meta any) error {
		instanceType, zone := in.Get("type").(string), in.Get("zone").(string)
		offered, ok, err := offerings.Get(ctx, meta, zone)
		// A zone that does not exist is for the attribute's own check to report.
		if err != nil || !ok || slices.Contains(offered, instanceType) {
			return err
		}
		return in.Blame("type", fmt.Errorf("zone %q does not offer %q, only %s", zone, instanceType, strings.Join(offered, ", ")))
	},
}

// offerings maps a zone to its instance types. Preflight batches and caches it.
var offerings = validation.Lookup[string, []string]{
	Fetch: func(ctx context.Context, meta any, names []string) (map[string][]string, error) {
		found, err := meta.(*api.Client).Find(ctx, api.Zones, names)
		types := map[string][]string{}
		for _, zone := range found {
			types[zone.Name] = zone.InstanceTypes
		}
		return types, err
	},
}

// onlyOn allows an attribute on one platform. It asks only whether the attribute
// is set, so it need not wait for IDs that are known only after apply.
func onlyOn(platform api.Platform, attribute, instead string) schema.Rule {
	return schema.Rule{
		Name:    string(platform) + "_only",
		Present: []string{attribute},
		Check: func(ctx context.Context, in schema.RuleInput, meta any) error {
			if !in.IsSet(attribute) {
				return nil
			}
			actual, err := meta.(*api.Client).Platform(ctx)
			if err != nil {
				return schema.Unavailable(err)
			}
			if actual != platform {
				return in.Blame(attribute, fmt.Errorf("this account is on the %s platform; use %s", actual, instead))
			}
			return nil
		},
	}
}
