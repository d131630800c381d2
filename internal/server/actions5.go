package server

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

// actions5 puts the host before the requests about Terraform's action blocks.
type actions5 struct {
	*Server5
	inner tfprotov5.ActionServer
}

// Actions returns the inner server's actions with their checks, or nil if it has none.
func (s *Server5) Actions() tfprotov5.ActionServer {
	if inner, ok := s.inner5.(tfprotov5.ActionServer); ok {
		return actions5{s, inner}
	}
	return nil
}

// ValidateActionConfig validates; it runs checks only if the user opts in.
func (s actions5) ValidateActionConfig(ctx context.Context, req *tfprotov5.ValidateActionConfigRequest) (*tfprotov5.ValidateActionConfigResponse, error) {
	defer s.host.activity.Begin()()
	ctx, joined := s.host.enter(ctx)
	if joined {
		return s.inner.ValidateActionConfig(ctx, req)
	}
	ctx, validators := s.host.watchValidators(ctx)
	resp, err := s.inner.ValidateActionConfig(ctx, req)
	s.provider.routed.Store(true)
	if err == nil && errorOf5(resp.Diagnostics) == nil {
		resp.Diagnostics = append5(resp.Diagnostics, validators.idle(ctx, req.ActionType, settings.Action))
		resp.Diagnostics = append5(resp.Diagnostics, s.host.validate(ctx, req.ActionType, settings.Action, (*Encoded)(req.Config), s.configureSelf))
	}
	return resp, err
}

// PlanAction plans, and adds the findings of the action's checks.
func (s actions5) PlanAction(ctx context.Context, req *tfprotov5.PlanActionRequest) (*tfprotov5.PlanActionResponse, error) {
	defer s.host.activity.Begin()()
	ctx, joined := s.host.enter(ctx)
	resp, err := s.inner.PlanAction(ctx, req)
	if !joined && err == nil && resp.Deferred == nil {
		_, diags := s.host.checkStateless(ctx, req.ActionType, settings.Action, (*Encoded)(req.Config))
		resp.Diagnostics = append5(resp.Diagnostics, diags)
	}
	return resp, err
}

// InvokeAction runs the checks, then the action. Terraform does not plan an action again at apply,
// so only this request has the values that were unknown.
func (s actions5) InvokeAction(ctx context.Context, req *tfprotov5.InvokeActionRequest) (*tfprotov5.InvokeActionServerStream, error) {
	defer s.host.activity.Begin()()
	ctx, joined := s.host.enter(ctx)
	if joined {
		return s.inner.InvokeAction(ctx, req)
	}
	_, diags := s.host.checkStateless(ctx, req.ActionType, settings.Action, (*Encoded)(req.Config))
	if hasError(diags) {
		failed := tfprotov5.InvokeActionEvent{Type: tfprotov5.CompletedInvokeActionEventType{Diagnostics: append5(nil, diags)}}
		return &tfprotov5.InvokeActionServerStream{Events: slices.Values([]tfprotov5.InvokeActionEvent{failed})}, nil
	}
	stream, err := s.inner.InvokeAction(ctx, req)
	if err != nil || stream == nil || stream.Events == nil {
		return stream, err
	}
	return &tfprotov5.InvokeActionServerStream{Events: func(yield func(tfprotov5.InvokeActionEvent) bool) {
		defer s.host.activity.Begin()() // the action runs while its events are read
		for event := range stream.Events {
			if completed, ok := event.Type.(tfprotov5.CompletedInvokeActionEventType); ok {
				completed.Diagnostics = append(append5(nil, diags), completed.Diagnostics...)
				event.Type = completed
			}
			if !yield(event) {
				return
			}
		}
	}}, nil
}
