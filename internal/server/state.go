package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/engine"
)

// The requests in this file run no checks, but tell the ledger what exists.

func (s *Server) noteState(typeName string, state *tfprotov5.DynamicValue, kept bool) {
	if !isNull(state) && s.target.Resource(typeName).checked() {
		s.session().Ledger.NoteState(typeName, state.MsgPack, kept)
	}
}

// UpgradeResourceState sees every stored state, even with -refresh=false.
func (s *Server) UpgradeResourceState(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	resp, err := s.protocol.UpgradeResourceState(ctx, req)
	if err == nil {
		s.noteState(req.TypeName, resp.UpgradedState, false)
	}
	return resp, err
}

// ReadResource sees refreshed and imported states.
func (s *Server) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	resp, err := s.protocol.ReadResource(ctx, req)
	if err == nil {
		s.noteState(req.TypeName, resp.NewState, false)
	}
	return resp, err
}

// ApplyResourceChange applies, and drops the answers that this may outdate.
func (s *Server) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	current := s.session()
	defer current.Forget()
	resp, err := s.protocol.ApplyResourceChange(ctx, req)
	if err != nil || HasError(resp.Diagnostics) {
		return resp, err
	}
	if isNull(req.PlannedState) {
		current.Ledger.NoteDelete(req.TypeName)
		return resp, nil
	}
	if isNull(req.PriorState) {
		current.Ledger.NoteCreate(req.TypeName)
	}
	if t := s.target.Resource(req.TypeName); t.Program != nil && t.Program.Provides && !isNull(resp.NewState) {
		valueType := t.valueType()
		planned, _ := engine.Decode(t.Program, valueType, req.PlannedState.MsgPack)
		applied, _ := engine.Decode(t.Program, valueType, resp.NewState.MsgPack)
		current.Secrets.Add(applied.Secrets())
		current.NoteApply(t.Program.Root, planned, applied)
	}
	return resp, nil
}
