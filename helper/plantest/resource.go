package plantest

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
)

// resource plans one resource instance, or runs a case of another class.
type resource struct {
	*session
	Case
	name     string
	schema   *tfprotov6.Schema
	config   object
	state    *tfprotov6.RawState
	prior    tftypes.Value
	rejected bool
}

// prepare converts the i-th case's values.
func (r *resource) prepare(schemas *tfprotov6.GetProviderSchemaResponse, i int) (err error) {
	field, name, types := "Resource", r.Resource, schemas.ResourceSchemas
	switch {
	case r.DataSource != "":
		field, name, types = "DataSource", r.DataSource, schemas.DataSourceSchemas
	case r.EphemeralResource != "":
		field, name, types = "EphemeralResource", r.EphemeralResource, schemas.EphemeralResourceSchemas
	case r.Action != "":
		field, name, types = "Action", r.Action, actionSchemas(schemas)
	}
	r.name, r.schema = name, types[name]
	if r.schema == nil {
		return fmt.Errorf("%s: the provider has no %q%s", field, name, near.Hint(near.Nearest(name, maps.Keys(types))))
	}
	if r.Delete {
		r.config, err = encode(r.schema, r.null())
	} else {
		r.config, err = newObject("Config", r.schema, r.Config)
	}
	if err == nil {
		r.state, err = newState(r.schema, r.State, strings.TrimSuffix(fmt.Sprint("plantest-", i), "-0"))
	}
	return err
}

func (r *resource) plan(ctx context.Context) error {
	prior := r.prior
	switch {
	case r.DataSource != "":
		return r.read(ctx, r.name, r.config)
	case r.EphemeralResource != "":
		return r.open(ctx, r.name, r.config)
	case r.Action != "":
		return r.planAction(ctx, r.name, r.config)
	}
	if err := r.validateConfig(ctx); err != nil {
		return err
	}
	first, err := r.planFrom(ctx, prior, nil)
	if err != nil {
		return err
	}
	if err := r.report(first.Diagnostics); err != nil || prior.IsNull() || r.Delete {
		return err
	}

	planned, err := first.PlannedState.Unmarshal(r.schema.ValueType())
	if err != nil {
		return err
	}
	changed := func(path *tftypes.AttributePath) bool { return !valueAt(prior, path).Equal(valueAt(planned, path)) }
	if !r.Replace && !slices.ContainsFunc(first.RequiresReplace, changed) {
		return nil
	}
	second, err := r.planFrom(ctx, r.null(), first.PlannedPrivate)
	// Terraform drops this call's warnings unless it also has an error.
	if err != nil || !slices.ContainsFunc(second.Diagnostics, isError) {
		return err
	}
	return r.report(second.Diagnostics)
}

func (r *resource) null() tftypes.Value { return tftypes.NewValue(r.schema.ValueType(), nil) }

func (r *resource) upgrade(ctx context.Context) error {
	r.prior = r.null()
	if r.state == nil {
		return nil
	}
	resp, err := r.server.UpgradeResourceState(ctx, &tfprotov6.UpgradeResourceStateRequest{
		TypeName: r.name,
		Version:  r.schema.Version,
		RawState: r.state,
	})
	if err == nil {
		err = r.report(resp.Diagnostics)
	}
	if err == nil {
		r.prior, err = resp.UpgradedState.Unmarshal(r.schema.ValueType())
	}
	return err
}

func (r *resource) validateConfig(ctx context.Context) error {
	if r.Delete {
		return nil
	}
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

func (r *resource) planFrom(ctx context.Context, prior tftypes.Value, private []byte) (*tfprotov6.PlanResourceChangeResponse, error) {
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
