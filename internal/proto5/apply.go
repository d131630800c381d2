package proto5

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/host"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// ApplyResourceChange applies, unless a check objects.
func (s *Server) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	return serve(ctx, s, req, s.ProviderServer.ApplyResourceChange, s.apply)
}

func (s *Server) apply(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	applying := s.host.BeginApply(ctx, host.ApplyRequest{
		Type:         req.TypeName,
		Config:       (*wire.Encoded)(req.Config),
		Prior:        (*wire.Encoded)(req.PriorState),
		Planned:      (*wire.Encoded)(req.PlannedState),
		Identity:     identityOf(req.PlannedIdentity),
		ProviderMeta: (*wire.Encoded)(req.ProviderMeta),
		Private:      req.PlannedPrivate,
	})
	if !applying.Proceed {
		// With an error, a null state makes Terraform keep the resource just as it was. Without one, the
		// object is gone.
		return &tfprotov5.ApplyResourceChangeResponse{NewState: (*tfprotov5.DynamicValue)(wire.Null), Diagnostics: appendTo(nil, applying.Diagnostics)}, nil
	}
	unmarked := *req
	unmarked.PlannedPrivate = applying.Private
	resp, err := s.ProviderServer.ApplyResourceChange(ctx, &unmarked)
	if err != nil {
		s.host.EndApply(ctx, applying, nil, true)
		return resp, err
	}
	diags := s.host.EndApply(ctx, applying, (*wire.Encoded)(resp.NewState), errorOf(resp.Diagnostics) != nil)
	resp.Diagnostics = appendTo(resp.Diagnostics, append(applying.Diagnostics, diags...))
	return resp, nil
}
