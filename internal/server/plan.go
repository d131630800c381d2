package server

import (
	"context"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/engine"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/generate"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// PlanResourceChange plans, and adds the findings of the resource's checks.
func (s *Server) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	current, t := s.session(), s.target.Resource(req.TypeName)
	plain := current.Settings.ValidateKnownElements
	if t.Resource == nil || t.CustomizeDiff == nil && !plain || isNull(req.ProposedNewState) {
		return s.protocol.PlanResourceChange(ctx, req)
	}
	creating := isNull(req.PriorState)
	call := s.call(current, req.TypeName)
	// Only the second plan of a replacement has private data but no prior state.
	call.Replacing = creating && len(req.PriorPrivate) > 0
	s.noteState(req.TypeName, req.PriorState, false)

	resp, err := s.protocol.PlanResourceChange(call.Attach(ctx), req)
	if err != nil {
		return resp, err
	}
	switch {
	case creating || HasError(resp.Diagnostics):
	case len(resp.RequiresReplace) > 0:
		if call.Diagnostics().HasError() && t.replaced(req, resp) {
			call.DropErrors()
		}
		call.WarnOfUnchanged(ctx)
	case len(resp.PlannedPrivate) > 0: // or else a -replace could not be told from a create
		s.noteState(req.TypeName, resp.PlannedState, true)
	}
	diags := call.Diagnostics()
	if plain {
		diags = append(diags, current.validateKnownElements(ctx, call, t, req)...)
	}
	if call.Replacing && (diags.HasError() || HasError(resp.Diagnostics)) { // Terraform would repeat the first plan's warnings
		diags = slices.DeleteFunc(diags, func(d diag.Diagnostic) bool { return d.Severity == diag.Warning })
	}
	resp.Diagnostics = append(withoutCollected(resp.Diagnostics), toProto(diags...)...)
	return resp, nil
}

// replaced reports whether Terraform will plan again, from scratch. It ignores a
// path that requires replacement if the value there stays the same.
func (t Type) replaced(req *tfprotov5.PlanResourceChangeRequest, resp *tfprotov5.PlanResourceChangeResponse) bool {
	prior, planned := decode(req.PriorState, t.valueType()), decode(resp.PlannedState, t.valueType())
	return slices.ContainsFunc(resp.RequiresReplace, func(path *tftypes.AttributePath) bool {
		was := valueAt(prior, path)
		return !was.RawEquals(valueAt(planned, path)) && !was.RawEquals(valueAt(decode(req.ProposedNewState, t.valueType()), path))
	})
}

// validateKnownElements runs the plain validators that the SDK skipped. It
// belongs to the plan, not to validation, which also runs beforehand with all
// variables unknown and would report twice.
func (current *session) validateKnownElements(ctx context.Context, call *engine.Call, t Type, req *tfprotov5.PlanResourceChangeRequest) diag.Diagnostics {
	cached, ok := current.plain.Load(req.TypeName)
	if !ok {
		cached, _ = current.plain.LoadOrStore(req.TypeName, generate.Plain(t.SchemaMap()))
	}
	p, _ := cached.(*generate.Program)
	if p == nil || !call.Active(ctx) {
		return nil
	}
	job := engine.Job{Call: call, Program: p, Creating: isNull(req.PriorState)}
	return job.Check(ctx, func() *value.Value { return reify.Config(p.Shape, p.Reads, decode(req.Config, t.valueType())) })
}

// ReadDataSource reads; the data source's checks run first.
func (s *Server) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	if t := s.target.DataSource(req.TypeName); t.checked() {
		call := s.call(s.session(), req.TypeName)
		call.Config = func() cty.Value { return decode(req.Config, t.valueType()) }
		ctx = call.Attach(ctx)
	}
	return s.protocol.ReadDataSource(ctx, req)
}
