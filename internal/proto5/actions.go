package proto5

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// actions puts the host before the requests about Terraform's action blocks.
type actions struct {
	*Server
	inner tfprotov5.ActionServer
}

// Actions returns the inner server's actions with their checks, or nil if it has none.
func (s *Server) Actions() tfprotov5.ActionServer {
	if inner, ok := s.ProviderServer.(tfprotov5.ActionServer); ok {
		return actions{s, inner}
	}
	return nil
}

// ValidateActionConfig validates; it runs checks only if the user opts in.
func (s actions) ValidateActionConfig(ctx context.Context, req *tfprotov5.ValidateActionConfigRequest) (*tfprotov5.ValidateActionConfigResponse, error) {
	return serve(ctx, s.Server, req, s.inner.ValidateActionConfig, s.validateAction)
}

func (s actions) validateAction(ctx context.Context, req *tfprotov5.ValidateActionConfigRequest) (*tfprotov5.ValidateActionConfigResponse, error) {
	ctx, validating := s.host.BeginValidate(ctx)
	resp, err := s.inner.ValidateActionConfig(ctx, req)
	if err != nil {
		return resp, err
	}
	diags := s.host.EndValidate(ctx, validating, req.ActionType, settings.Action, (*wire.Encoded)(req.Config), errorOf(resp.Diagnostics) != nil)
	resp.Diagnostics = appendTo(resp.Diagnostics, diags)
	return resp, nil
}

// PlanAction plans, and adds the findings of the action's checks.
func (s actions) PlanAction(ctx context.Context, req *tfprotov5.PlanActionRequest) (*tfprotov5.PlanActionResponse, error) {
	return serve(ctx, s.Server, req, s.inner.PlanAction, s.planAction)
}

func (s actions) planAction(ctx context.Context, req *tfprotov5.PlanActionRequest) (*tfprotov5.PlanActionResponse, error) {
	resp, err := s.inner.PlanAction(ctx, req)
	if err == nil && resp.Deferred == nil {
		_, diags := s.host.CheckStateless(ctx, req.ActionType, settings.Action, (*wire.Encoded)(req.Config))
		resp.Diagnostics = appendTo(resp.Diagnostics, diags)
	}
	return resp, err
}

// InvokeAction runs the checks, then the action. Terraform does not plan an action again at apply,
// so only this request has the values that were unknown.
func (s actions) InvokeAction(ctx context.Context, req *tfprotov5.InvokeActionRequest) (*tfprotov5.InvokeActionServerStream, error) {
	return serve(ctx, s.Server, req, s.inner.InvokeAction, s.invokeAction)
}

func (s actions) invokeAction(ctx context.Context, req *tfprotov5.InvokeActionRequest) (*tfprotov5.InvokeActionServerStream, error) {
	checked, diags := s.host.CheckInvocation(ctx, req.ActionType, (*wire.Encoded)(req.Config))
	if report.HasError(diags) {
		failed := tfprotov5.InvokeActionEvent{Type: tfprotov5.CompletedInvokeActionEventType{Diagnostics: appendTo(nil, diags)}}
		return &tfprotov5.InvokeActionServerStream{Events: slices.Values([]tfprotov5.InvokeActionEvent{failed})}, nil
	}
	stream, err := s.inner.InvokeAction(ctx, req)
	if err != nil || stream == nil || stream.Events == nil {
		return stream, err
	}
	return &tfprotov5.InvokeActionServerStream{Events: func(yield func(tfprotov5.InvokeActionEvent) bool) {
		defer s.host.Activity.Begin()() // the action runs while its events are read
		for event := range stream.Events {
			if completed, ok := event.Type.(tfprotov5.CompletedInvokeActionEventType); ok {
				diags = append(diags, s.host.EndStateless(checked, (*wire.Encoded)(req.Config), errorOf(completed.Diagnostics) != nil)...)
				completed.Diagnostics = append(appendTo(nil, diags), completed.Diagnostics...)
				event.Type = completed
			}
			if !yield(event) {
				return
			}
		}
	}}, nil
}
