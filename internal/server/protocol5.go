package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

//go:generate go run ../tools/genproto6 protocol5.go diagnostics5.go describe5.go annotate5.go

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
	return s
}

// PrepareProviderConfig validates the provider block, and remembers it.
func (s *Server5) PrepareProviderConfig(ctx context.Context, req *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	ctx, joined := s.host.enter(ctx)
	if joined {
		return s.inner5.PrepareProviderConfig(ctx, req)
	}
	s.host.validation.block.Store((*Encoded)(req.Config))
	inner := *req
	inner.Config = s.innerBlock(req.Config)
	resp, err := s.inner5.PrepareProviderConfig(ctx, &inner)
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
	ctx, joined := s.host.enter(ctx)
	if joined {
		return s.inner5.ValidateResourceTypeConfig(ctx, req)
	}
	resp, err := s.inner5.ValidateResourceTypeConfig(ctx, req)
	s.provider.routed.Store(true)
	if err == nil && errorOf5(resp.Diagnostics) == nil {
		resp.Diagnostics = append5(resp.Diagnostics, s.host.validate(ctx, req.TypeName, false, (*Encoded)(req.Config), s.configureSelf))
	}
	return resp, err
}

// ValidateDataSourceConfig validates; it runs checks only if the user opts in.
func (s *Server5) ValidateDataSourceConfig(ctx context.Context, req *tfprotov5.ValidateDataSourceConfigRequest) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	ctx, joined := s.host.enter(ctx)
	if joined {
		return s.inner5.ValidateDataSourceConfig(ctx, req)
	}
	resp, err := s.inner5.ValidateDataSourceConfig(ctx, req)
	s.provider.routed.Store(true)
	if err == nil && errorOf5(resp.Diagnostics) == nil {
		resp.Diagnostics = append5(resp.Diagnostics, s.host.validate(ctx, req.TypeName, true, (*Encoded)(req.Config), s.configureSelf))
	}
	return resp, err
}

// UpgradeResourceState sees every stored state, even with -refresh=false.
func (s *Server5) UpgradeResourceState(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	ctx, joined := s.host.enter(ctx)
	if joined {
		return s.inner5.UpgradeResourceState(ctx, req)
	}
	defer s.host.activity.begin()()
	resp, err := s.inner5.UpgradeResourceState(ctx, req)
	s.provider.routed.Store(true)
	if err == nil {
		s.host.restate(ctx, req.TypeName, nil, (*Encoded)(resp.UpgradedState))
	}
	return resp, err
}

// ReadResource sees refreshed and imported states.
func (s *Server5) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	ctx, joined := s.host.enter(ctx)
	if joined {
		return s.inner5.ReadResource(ctx, req)
	}
	defer s.host.activity.begin()()
	resp, err := s.inner5.ReadResource(ctx, req)
	if err == nil && errorOf5(resp.Diagnostics) == nil {
		s.host.restate(ctx, req.TypeName, (*Encoded)(req.CurrentState), (*Encoded)(resp.NewState))
	}
	return resp, err
}

// PlanResourceChange plans, and adds the findings of the resource's checks.
func (s *Server5) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (resp *tfprotov5.PlanResourceChangeResponse, err error) {
	ctx, joined := s.host.enter(ctx)
	if joined {
		return s.inner5.PlanResourceChange(ctx, req)
	}
	private, diags := s.host.plan(ctx, planRequest{
		Type: req.TypeName, Private: req.PriorPrivate,
		Config: (*Encoded)(req.Config), Prior: (*Encoded)(req.PriorState), Proposed: (*Encoded)(req.ProposedNewState),
	}, func(ctx context.Context, r planRequest) planResponse {
		// The SDK's own server answers this, although it does not offer to.
		if r.Proposed.isNull() && s.host.own.ByPath() && s.host.mayCheck() && !s.provider.plansDeletes(ctx) {
			resp = &tfprotov5.PlanResourceChangeResponse{PlannedState: req.ProposedNewState, PlannedPrivate: r.Private, PlannedIdentity: req.PriorIdentity}
			return planResponse{Private: r.Private}
		}
		unmarked := *req
		unmarked.PriorPrivate, unmarked.PriorState, unmarked.ProposedNewState = r.Private, (*tfprotov5.DynamicValue)(r.Prior), (*tfprotov5.DynamicValue)(r.Proposed)
		if r.Extra {
			unmarked.PriorIdentity = nil
		}
		got, failure := s.inner5.PlanResourceChange(ctx, &unmarked)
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
	})
	if err == nil {
		resp.PlannedPrivate, resp.Diagnostics = private, append5(withoutCollected5(resp.Diagnostics), diags)
	}
	return resp, err
}

// ApplyResourceChange applies, and tells the ledger.
func (s *Server5) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (resp *tfprotov5.ApplyResourceChangeResponse, err error) {
	ctx, joined := s.host.enter(ctx)
	if joined {
		return s.inner5.ApplyResourceChange(ctx, req)
	}
	s.host.apply(ctx, applyRequest{
		Type: req.TypeName, Private: req.PlannedPrivate,
		Config: (*Encoded)(req.Config), Prior: (*Encoded)(req.PriorState), Planned: (*Encoded)(req.PlannedState),
	}, func(private []byte) (*Encoded, bool) {
		unmarked := *req
		unmarked.PlannedPrivate = private
		if resp, err = s.inner5.ApplyResourceChange(ctx, &unmarked); err != nil {
			return nil, true
		}
		return (*Encoded)(resp.NewState), errorOf5(resp.Diagnostics) != nil
	})
	return resp, err
}

// ReadDataSource reads; the data source's checks run first.
func (s *Server5) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	ctx, joined := s.host.enter(ctx)
	if joined {
		return s.inner5.ReadDataSource(ctx, req)
	}
	defer s.host.activity.begin()()
	ctx, diags := s.host.read(ctx, req.TypeName, (*Encoded)(req.Config))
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
	ctx, joined := s.host.enter(ctx)
	if joined {
		return s.inner5.StopProvider(ctx, req)
	}
	s.host.session().Interrupt()
	return s.inner5.StopProvider(ctx, req)
}
