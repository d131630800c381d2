package server

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// importAndRead sends the requests of `terraform import`. Only a read that succeeds can say
// that there is no object.
func (s *Server5) importAndRead(ctx context.Context, typeName, id string) (found bool, err error) {
	imported, err := s.inner5.ImportResourceState(ctx, &tfprotov5.ImportResourceStateRequest{TypeName: typeName, ID: id})
	if err != nil {
		return false, err
	}
	if err := errorOf5(imported.Diagnostics); err != nil {
		return false, err
	}
	if imported.Deferred != nil {
		return false, errImportDeferred
	}

	// An importer may add resources of other types.
	i := slices.IndexFunc(imported.ImportedResources, func(r *tfprotov5.ImportedResource) bool {
		return r != nil && r.TypeName == typeName && !(*Encoded)(r.State).isNull()
	})
	if i < 0 {
		return false, errNothingImported
	}
	if err := ctx.Err(); err != nil {
		return false, err
	}

	stub := imported.ImportedResources[i]
	read, err := s.inner5.ReadResource(ctx, &tfprotov5.ReadResourceRequest{
		TypeName: typeName, CurrentState: stub.State, Private: stub.Private, CurrentIdentity: stub.Identity,
	})
	if err != nil {
		return false, err
	}
	// The Framework wants an identity even of an object that is gone, and an import by id has none.
	if read.NewState != nil && (*Encoded)(read.NewState).isNull() {
		read.Diagnostics = slices.DeleteFunc(read.Diagnostics, func(d *tfprotov5.Diagnostic) bool {
			return d != nil && d.Summary == "Missing Resource Identity After Read"
		})
	}
	if err := errorOf5(read.Diagnostics); err != nil {
		return false, err
	}
	switch {
	case read.Deferred != nil:
		return false, errImportDeferred
	case read.NewState == nil:
		return false, errNoReadState
	}
	return !(*Encoded)(read.NewState).isNull(), nil
}
