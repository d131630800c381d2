package plantest

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// resource plans one resource instance with a configured provider.
type resource struct {
	*session
	name   string
	schema *tfprotov6.Schema
	config object
}

func (r resource) plan(ctx context.Context, state *tfprotov6.RawState, replace bool) error {
	prior, err := r.upgrade(ctx, state)
	if err != nil {
		return err
	}
	if err := r.validate(ctx); err != nil {
		return err
	}
	first, err := r.planFrom(ctx, prior, nil)
	if err != nil {
		return err
	}
	if err := r.report(first.Diagnostics); err != nil || prior.IsNull() {
		return err
	}

	planned, err := first.PlannedState.Unmarshal(r.schema.ValueType())
	if err != nil {
		return err
	}
	changed := func(path *tftypes.AttributePath) bool { return !valueAt(prior, path).Equal(valueAt(planned, path)) }
	if !replace && !slices.ContainsFunc(first.RequiresReplace, changed) {
		return nil
	}
	second, err := r.planFrom(ctx, r.null(), first.PlannedPrivate)
	// Terraform drops this call's warnings unless it also has an error.
	if err != nil || !slices.ContainsFunc(second.Diagnostics, isError) {
		return err
	}
	return r.report(second.Diagnostics)
}

func (r resource) null() tftypes.Value { return tftypes.NewValue(r.schema.ValueType(), nil) }

func (r resource) upgrade(ctx context.Context, state *tfprotov6.RawState) (tftypes.Value, error) {
	if state == nil {
		return r.null(), nil
	}
	resp, err := r.server.UpgradeResourceState(ctx, &tfprotov6.UpgradeResourceStateRequest{
		TypeName: r.name,
		Version:  r.schema.Version,
		RawState: state,
	})
	if err != nil {
		return r.null(), err
	}
	if err := r.report(resp.Diagnostics); err != nil {
		return r.null(), err
	}
	return resp.UpgradedState.Unmarshal(r.schema.ValueType())
}

func (r resource) validate(ctx context.Context) error {
	resp, err := r.server.ValidateResourceConfig(ctx, &tfprotov6.ValidateResourceConfigRequest{
		TypeName:           r.name,
		Config:             r.config.encoded,
		ClientCapabilities: &tfprotov6.ValidateResourceConfigClientCapabilities{WriteOnlyAttributesAllowed: true},
	})
	if err != nil {
		return err
	}
	return r.report(resp.Diagnostics)
}

func (r resource) planFrom(ctx context.Context, prior tftypes.Value, private []byte) (*tfprotov6.PlanResourceChangeResponse, error) {
	priorState, err := encode(r.schema, prior)
	if err != nil {
		return nil, err
	}
	proposed, err := encode(r.schema, schemaOf(r.schema.Block).propose(prior, r.config.value))
	if err != nil {
		return nil, err
	}
	return r.server.PlanResourceChange(ctx, &tfprotov6.PlanResourceChangeRequest{
		TypeName:         r.name,
		Config:           r.config.encoded,
		PriorState:       priorState.encoded,
		ProposedNewState: proposed.encoded,
		PriorPrivate:     private,
	})
}

// valueAt returns the zero Value where the path leads nowhere.
func valueAt(root tftypes.Value, path *tftypes.AttributePath) tftypes.Value {
	found, _, err := tftypes.WalkAttributePath(root, path)
	if value, ok := found.(tftypes.Value); ok && err == nil {
		return value
	}
	return tftypes.Value{}
}
