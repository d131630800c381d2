package oracle_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

// Two notes have a meaning.
const (
	protectedNote = "protected" // the guard refuses to delete the object, but the API does not
	invalidNote   = "invalid"   // the API refuses to create the object, and only a dry run can tell
)

var guard = schema.Rule{Name: "guard", On: schema.OnDelete | schema.OnReplace, Check: func(_ context.Context, in schema.RuleInput, _ any) error {
	if in.Prior("note") == protectedNote {
		return fmt.Errorf("%s is protected", in.ID())
	}
	return nil
}}

// dryRun sends what a create would. The API then judges the note and the references.
func (k kind) dryRun() schema.Rule {
	return schema.Rule{Name: "dry_run", On: schema.OnCreate | schema.OnReplace, Check: func(ctx context.Context, in schema.RuleInput, meta any) error {
		planned := values{}
		for _, name := range k.attributes() {
			v, _ := in.Planned(name)
			planned[name] = fmt.Sprint(v)
		}
		_, err := cloud.Client(meta.(client)).Do(ctx, cloud.Request{Op: cloud.Validate, Kind: k.name, Fields: planned})
		var r *refusal
		if errors.As(err, &r) {
			return fmt.Errorf("the dry run says that %w", r)
		}
		return schema.Unavailable(err)
	}}
}
