package acceptance_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

var storage = &validation.Quota{Name: "storage in GB", Free: func(ctx context.Context, meta any) (int64, error) {
	resp, err := meta.(client).do(ctx, request{Op: "free", Kind: "volume"})
	return int64(resp.Free), err
}}

// dryRun objects as the API would: to a name that is taken, and to a net that is not there.
var dryRun = schema.Rule{Name: "dry_run", On: schema.OnCreate, Check: func(ctx context.Context, in schema.RuleInput, meta any) error {
	for kind, path := range map[string]string{"cluster": "name", "net": "net"} {
		name, _ := in.Planned(path)
		if name == "" {
			continue
		}
		resp, err := meta.(client).do(ctx, request{Op: "validate", Kind: kind, Keys: []string{name.(string)}})
		if err != nil {
			return err
		}
		if found := resp.Found != nil; found != (kind == "net") {
			return fmt.Errorf("the dry run objects to the %s", path)
		}
	}
	if label, _ := in.Planned("label"); label == "forbidden" {
		return in.Blame("label", errors.New("the dry run objects to the label"))
	}
	return nil
}}

var noDowngrade = schema.Rule{Name: "no_downgrade", On: schema.OnUpdate, Inputs: []string{"engine"}, Check: func(_ context.Context, in schema.RuleInput, _ any) error {
	if old := in.Prior("engine").(int); in.Get("engine").(int) < old {
		return fmt.Errorf("engine %d cannot be downgraded", old)
	}
	return nil
}}

var protected = schema.Rule{Name: "protected", On: schema.OnDelete | schema.OnReplace, Check: func(_ context.Context, in schema.RuleInput, _ any) error {
	if in.Prior("protected").(bool) {
		return fmt.Errorf("%s is protected", in.ID())
	}
	return nil
}}

var keptForEver = schema.Rule{Name: "kept", On: schema.OnDelete, Check: func(_ context.Context, in schema.RuleInput, _ any) error {
	if in.Prior("label") == "kept" {
		return fmt.Errorf("%s is kept for ever", in.ID())
	}
	return nil
}}

var neverReplaced = schema.Rule{Name: "never_replaced", On: schema.OnReplace, Check: func(_ context.Context, in schema.RuleInput, _ any) error {
	if in.Prior("label") == "never replaced" {
		return fmt.Errorf("%s is never replaced", in.ID())
	}
	return nil
}}

// imageFitsType lets a cluster keep an image that has been retired.
var imageFitsType = schema.Rule{
	Name: "image_fits_type", On: schema.OnCreate | schema.OnUpdate | schema.OnReplace, Inputs: []string{"image", "type"},
	Check: func(ctx context.Context, in schema.RuleInput, meta any) error {
		found, err := meta.(client).find(ctx, "image", in.Get("image").(string))
		if kept := in.Action() == schema.OnUpdate && in.Prior("image") == in.Get("image"); err == nil && found == nil && !kept {
			return fmt.Errorf("no image %q for the type", in.Get("image"))
		}
		return err
	},
}
