package proto5

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/host"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// PlanResourceChange plans, and adds the findings of the resource's checks.
func (s *Server) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	return serve(ctx, s, req, s.ProviderServer.PlanResourceChange, s.plan)
}

func (s *Server) plan(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	innerCtx, planning := s.host.BeginPlan(ctx, host.PlanRequest{
		Type:         req.TypeName,
		Config:       (*wire.Encoded)(req.Config),
		Prior:        (*wire.Encoded)(req.PriorState),
		Proposed:     (*wire.Encoded)(req.ProposedNewState),
		Identity:     identityOf(req.PriorIdentity),
		ProviderMeta: (*wire.Encoded)(req.ProviderMeta),
		Private:      req.PriorPrivate,
		MayDefer:     req.ClientCapabilities != nil && req.ClientCapabilities.DeferralAllowed,
	})
	unmarked := *req
	unmarked.PriorPrivate = planning.Private
	resp, err := s.innerPlan(innerCtx, &unmarked)
	private, diags := s.host.EndPlan(ctx, planning, planResponse(resp, err))
	if err == nil {
		resp.PlannedPrivate, resp.Diagnostics = private, appendTo(withoutCollected(resp.Diagnostics), diags)
	}
	return resp, err
}

func (s *Server) innerPlan(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	if (*wire.Encoded)(req.ProposedNewState).IsNull() && s.host.AnswersDeletePlans(ctx) {
		return &tfprotov5.PlanResourceChangeResponse{PlannedState: req.ProposedNewState, PlannedPrivate: req.PriorPrivate, PlannedIdentity: req.PriorIdentity}, nil
	}
	return s.ProviderServer.PlanResourceChange(ctx, req)
}

func planResponse(resp *tfprotov5.PlanResourceChangeResponse, err error) host.PlanResponse {
	if err != nil {
		return host.PlanResponse{Failed: true}
	}
	return host.PlanResponse{
		Planned:         (*wire.Encoded)(resp.PlannedState),
		Private:         resp.PlannedPrivate,
		RequiresReplace: resp.RequiresReplace,
		Legacy:          resp.UnsafeToUseLegacyTypeSystem, //nolint:staticcheck // only read
		Failed:          errorOf(resp.Diagnostics) != nil,
		Deferred:        resp.Deferred != nil,
	}
}
