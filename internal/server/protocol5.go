package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

//go:generate go run ../tools/genproto6 protocol5.go diagnostics5.go describe5.go annotate5.go requests5.go import5.go ephemeral5.go actions5.go lists5.go

// Server5 puts a host before a server of protocol 5. Requests that do not concern
// checks go straight through.
type Server5 struct {
	inner5
	host     *Host
	provider *Description
}

type inner5 = tfprotov5.ProviderServer

// New5 returns a server that has only the methods of a ProviderServer. front is given
// the inner server's description.
func New5(inner tfprotov5.ProviderServer, front func(*Description) Front) *Server5 {
	s := &Server5{inner5: inner}
	s.provider = s.describe()
	s.host = NewHost(front(s.provider))
	s.host.importer = importer{provider: s.provider, send: s.importAndRead, enter: s.host.enter}
	return s
}

// PrepareProviderConfig validates the provider block, and remembers it.
func (s *Server5) PrepareProviderConfig(ctx context.Context, req *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	defer s.host.activity.Begin()()
	ctx, joined := s.host.enter(ctx)
	if joined {
		return s.inner5.PrepareProviderConfig(ctx, req)
	}
	s.host.validation.block.Store((*Encoded)(req.Config))
	inner := *req
	inner.Config = s.innerBlock(req.Config)
	ctx, validators := s.host.watchValidators(ctx)
	resp, err := s.inner5.PrepareProviderConfig(ctx, &inner)
	if err == nil && errorOf5(resp.Diagnostics) == nil {
		resp.Diagnostics = append5(resp.Diagnostics, validators.idle(ctx, settings.ProviderType, settings.Provider))
	}
	if err == nil && inner.Config != req.Config {
		resp.PreparedConfig = req.Config // it must have the type that Terraform knows
		resp.Diagnostics = append5(resp.Diagnostics, s.host.validateBlock((*Encoded)(req.Config)))
	}
	return resp, err
}

func (s *Server5) innerBlock(block *tfprotov5.DynamicValue) *tfprotov5.DynamicValue {
	return (*tfprotov5.DynamicValue)(s.host.innerBlock((*Encoded)(block)))
}

// ConfigureProvider starts a new session, configures the provider, and checks its block.
func (s *Server5) ConfigureProvider(ctx context.Context, req *tfprotov5.ConfigureProviderRequest) (resp *tfprotov5.ConfigureProviderResponse, err error) {
	defer s.host.activity.Begin()()
	ctx, joined := s.host.enter(ctx)
	if joined {
		return s.inner5.ConfigureProvider(ctx, req)
	}
	diags := s.host.configure(ctx, (*Encoded)(req.Config), req.TerraformVersion, func(ctx context.Context) error {
		inner := *req
		inner.Config = s.innerBlock(req.Config)
		if resp, err = s.inner5.ConfigureProvider(ctx, &inner); err != nil {
			return err
		}
		return errorOf5(resp.Diagnostics)
	})
	if err == nil {
		resp.Diagnostics = append5(resp.Diagnostics, diags)
	}
	return resp, err
}

func (s *Server5) configureSelf(ctx context.Context, block *Encoded) error {
	config := s.innerBlock((*tfprotov5.DynamicValue)(block))
	validated, err := s.inner5.PrepareProviderConfig(ctx, &tfprotov5.PrepareProviderConfigRequest{Config: config})
	if err == nil {
		err = errorOf5(validated.Diagnostics)
	}
	if err != nil {
		return err
	}
	configured, err := s.inner5.ConfigureProvider(ctx, &tfprotov5.ConfigureProviderRequest{Config: config})
	if err != nil {
		return err
	}
	return errorOf5(configured.Diagnostics)
}

// ValidateResourceTypeConfig validates; it runs checks only if the user opts in.
func (s *Server5) ValidateResourceTypeConfig(ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	defer s.host.activity.Begin()()
	ctx, joined := s.host.enter(ctx)
	if joined {
		return s.inner5.ValidateResourceTypeConfig(ctx, req)
	}
	ctx, validators := s.host.watchValidators(ctx)
	resp, err := s.inner5.ValidateResourceTypeConfig(ctx, req)
	s.provider.routed.Store(true)
	if err == nil && errorOf5(resp.Diagnostics) == nil {
		resp.Diagnostics = append5(resp.Diagnostics, validators.idle(ctx, req.TypeName, settings.Resource))
		resp.Diagnostics = append5(resp.Diagnostics, s.host.validate(ctx, req.TypeName, settings.Resource, (*Encoded)(req.Config), s.configureSelf))
	}
	return resp, err
}

// ValidateDataSourceConfig validates; it runs checks only if the user opts in.
func (s *Server5) ValidateDataSourceConfig(ctx context.Context, req *tfprotov5.ValidateDataSourceConfigRequest) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	defer s.host.activity.Begin()()
	ctx, joined := s.host.enter(ctx)
	if joined {
		return s.inner5.ValidateDataSourceConfig(ctx, req)
	}
	ctx, validators := s.host.watchValidators(ctx)
	resp, err := s.inner5.ValidateDataSourceConfig(ctx, req)
	s.provider.routed.Store(true)
	if err == nil && errorOf5(resp.Diagnostics) == nil {
		resp.Diagnostics = append5(resp.Diagnostics, validators.idle(ctx, req.TypeName, settings.DataSource))
		resp.Diagnostics = append5(resp.Diagnostics, s.host.validate(ctx, req.TypeName, settings.DataSource, (*Encoded)(req.Config), s.configureSelf))
	}
	return resp, err
}

// UpgradeResourceState sees every stored state, even with -refresh=false.
func (s *Server5) UpgradeResourceState(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	defer s.host.activity.Begin()()
	ctx, joined := s.host.enter(ctx)
	if joined {
		return s.inner5.UpgradeResourceState(ctx, req)
	}
	resp, err := s.inner5.UpgradeResourceState(ctx, req)
	s.provider.routed.Store(true)
	if err == nil {
		s.host.stateSeen(ctx, req.TypeName, (*Encoded)(resp.UpgradedState), (*model.Model).StateSeen)
	}
	return resp, err
}

// MoveResourceState sees a state that comes from another type.
func (s *Server5) MoveResourceState(ctx context.Context, req *tfprotov5.MoveResourceStateRequest) (*tfprotov5.MoveResourceStateResponse, error) {
	defer s.host.activity.Begin()()
	ctx, joined := s.host.enter(ctx)
	resp, err := s.inner5.MoveResourceState(ctx, req)
	if !joined && err == nil && errorOf5(resp.Diagnostics) == nil {
		s.host.stateSeen(ctx, req.TargetTypeName, (*Encoded)(resp.TargetState), (*model.Model).Moved)
	}
	return resp, err
}

// ReadResource sees refreshed and imported states.
func (s *Server5) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (resp *tfprotov5.ReadResourceResponse, err error) {
	defer s.host.activity.Begin()()
	ctx, joined := s.host.enter(ctx)
	if joined {
		return s.inner5.ReadResource(ctx, req)
	}
	diags := s.host.read(ctx, req.TypeName, (*Encoded)(req.CurrentState), func(ctx context.Context, _ *Encoded) (*Encoded, bool) {
		resp, err = s.inner5.ReadResource(ctx, req)
		return stateRead5(resp, err)
	})
	if err == nil {
		resp.Diagnostics = append5(resp.Diagnostics, diags)
	}
	return resp, err
}

func stateRead5(resp *tfprotov5.ReadResourceResponse, err error) (*Encoded, bool) {
	if err != nil || resp.Deferred != nil || errorOf5(resp.Diagnostics) != nil {
		return nil, false
	}
	return (*Encoded)(resp.NewState), true
}

// reader returns one that sends req, with the state that it is given. Terraform never sees the response.
func (s *Server5) reader(req tfprotov5.ReadResourceRequest) reader {
	return func(ctx context.Context, state *Encoded) (*Encoded, bool) {
		req.CurrentState = (*tfprotov5.DynamicValue)(state)
		return stateRead5(s.inner5.ReadResource(ctx, &req))
	}
}

// PlanResourceChange plans, and adds the findings of the resource's checks.
func (s *Server5) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (resp *tfprotov5.PlanResourceChangeResponse, err error) {
	defer s.host.activity.Begin()()
	ctx, joined := s.host.enter(ctx)
	if joined {
		return s.inner5.PlanResourceChange(ctx, req)
	}
	inner := planner{
		plan: func(ctx context.Context, r planRequest) planResponse {
			got, failure := s.planUnmarked(ctx, *req, r)
			if !r.Extra {
				resp, err = got, failure
			}
			if failure != nil {
				return planResponse{Failed: true}
			}
			return planResponse{
				Planned: (*Encoded)(got.PlannedState), Private: got.PlannedPrivate, RequiresReplace: got.RequiresReplace,
				Legacy: got.UnsafeToUseLegacyTypeSystem, Failed: errorOf5(got.Diagnostics) != nil, Deferred: got.Deferred != nil, //nolint:staticcheck // only read
			}
		},
		read: s.reader(tfprotov5.ReadResourceRequest{TypeName: req.TypeName, Private: req.PriorPrivate, ProviderMeta: req.ProviderMeta, CurrentIdentity: req.PriorIdentity}),
	}
	private, diags := s.host.plan(ctx, planRequest{
		Type: req.TypeName, Private: req.PriorPrivate, MayDefer: req.ClientCapabilities != nil && req.ClientCapabilities.DeferralAllowed,
		Config: (*Encoded)(req.Config), Prior: (*Encoded)(req.PriorState), Proposed: (*Encoded)(req.ProposedNewState),
	}, inner)
	if err == nil {
		resp.PlannedPrivate, resp.Diagnostics = private, append5(withoutCollected5(resp.Diagnostics), diags)
	}
	return resp, err
}

func (s *Server5) planUnmarked(ctx context.Context, req tfprotov5.PlanResourceChangeRequest, r planRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	// The SDK's own server answers the plan of a delete, although it does not offer to.
	if r.Proposed.isNull() && s.host.own.ByPath() && s.host.mayCheck() && !s.provider.plansDeletes(ctx) {
		return &tfprotov5.PlanResourceChangeResponse{PlannedState: req.ProposedNewState, PlannedPrivate: r.Private, PlannedIdentity: req.PriorIdentity}, nil
	}
	req.PriorPrivate, req.PriorState, req.ProposedNewState = r.Private, (*tfprotov5.DynamicValue)(r.Prior), (*tfprotov5.DynamicValue)(r.Proposed)
	if r.Extra {
		req.PriorIdentity = nil
	}
	return s.inner5.PlanResourceChange(ctx, &req)
}

// ApplyResourceChange applies, unless a rule objects to a delete.
func (s *Server5) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (resp *tfprotov5.ApplyResourceChangeResponse, err error) {
	defer s.host.activity.Begin()()
	ctx, joined := s.host.enter(ctx)
	if joined {
		return s.inner5.ApplyResourceChange(ctx, req)
	}
	// With an error and no state, Terraform keeps the resource just as it was.
	resp = &tfprotov5.ApplyResourceChangeResponse{NewState: req.PlannedState}
	diags := s.host.apply(ctx, applyRequest{
		Type: req.TypeName, Private: req.PlannedPrivate,
		Config: (*Encoded)(req.Config), Prior: (*Encoded)(req.PriorState), Planned: (*Encoded)(req.PlannedState),
	}, applier{
		apply: func(private []byte) (*Encoded, bool) {
			unmarked := *req
			unmarked.PlannedPrivate = private
			if resp, err = s.inner5.ApplyResourceChange(ctx, &unmarked); err != nil {
				return nil, true
			}
			return (*Encoded)(resp.NewState), errorOf5(resp.Diagnostics) != nil
		},
		read: func(private []byte) reader {
			return s.reader(tfprotov5.ReadResourceRequest{TypeName: req.TypeName, Private: private, ProviderMeta: req.ProviderMeta})
		},
	})
	if err == nil {
		resp.Diagnostics = append5(resp.Diagnostics, diags)
	}
	return resp, err
}

// ReadDataSource reads; the data source's checks run first.
func (s *Server5) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	defer s.host.activity.Begin()()
	ctx, joined := s.host.enter(ctx)
	if joined {
		return s.inner5.ReadDataSource(ctx, req)
	}
	ctx, diags := s.host.checkStateless(ctx, req.TypeName, settings.DataSource, (*Encoded)(req.Config))
	findings := append5(nil, diags)
	if errorOf5(findings) != nil {
		return &tfprotov5.ReadDataSourceResponse{Diagnostics: findings}, nil
	}
	resp, err := s.inner5.ReadDataSource(ctx, req)
	if err == nil && findings != nil {
		resp.Diagnostics = append(findings, resp.Diagnostics...)
	}
	return resp, err
}

// StopProvider ends the waiting of all checks, then stops the inner server.
func (s *Server5) StopProvider(ctx context.Context, req *tfprotov5.StopProviderRequest) (*tfprotov5.StopProviderResponse, error) {
	defer s.host.activity.Begin()()
	ctx, joined := s.host.enter(ctx)
	if joined {
		return s.inner5.StopProvider(ctx, req)
	}
	s.host.session().Interrupt()
	return s.inner5.StopProvider(ctx, req)
}
