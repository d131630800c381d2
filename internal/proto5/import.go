package proto5

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

var (
	errNothingImported = words.Errorf("the importer returned no resource of its own type")
	errNoReadState     = words.Errorf("the provider's read returned no state")
)

// Import sends the requests of `terraform import`. Only a read that succeeds can say
// that there is no object.
func (o ownRequests) Import(ctx context.Context, typeName, id string) (found bool, err error) {
	imported, err := o.inner.ImportResourceState(ctx, &tfprotov5.ImportResourceStateRequest{TypeName: typeName, ID: id})
	if err != nil {
		return false, err
	}
	if err := errorOf(imported.Diagnostics); err != nil {
		return false, err
	}
	if imported.Deferred != nil {
		return false, errDeferred
	}

	// An importer may add resources of other types.
	i := slices.IndexFunc(imported.ImportedResources, func(r *tfprotov5.ImportedResource) bool {
		return r != nil && r.TypeName == typeName && !(*wire.Encoded)(r.State).IsNull()
	})
	if i < 0 {
		return false, errNothingImported
	}
	if err := ctx.Err(); err != nil {
		return false, err
	}

	stub := imported.ImportedResources[i]
	read, err := o.inner.ReadResource(ctx, &tfprotov5.ReadResourceRequest{
		TypeName: typeName, CurrentState: stub.State, Private: stub.Private, CurrentIdentity: stub.Identity,
	})
	if err != nil {
		return false, err
	}
	// The Framework wants an identity even of an object that is gone, and an import by id has none.
	if read.NewState != nil && (*wire.Encoded)(read.NewState).IsNull() {
		read.Diagnostics = slices.DeleteFunc(read.Diagnostics, func(d *tfprotov5.Diagnostic) bool {
			return d != nil && d.Summary == "Missing Resource Identity After Read"
		})
	}
	if err := errorOf(read.Diagnostics); err != nil {
		return false, err
	}
	switch {
	case read.Deferred != nil:
		return false, errDeferred
	case read.NewState == nil:
		return false, errNoReadState
	}
	return !(*wire.Encoded)(read.NewState).IsNull(), nil
}
