package acctest

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// listen5 returns a server that lets e hear the warnings of next, and that has
// just the optional interfaces that next has.
func listen5(next tfprotov5.ProviderServer, e *expectation) tfprotov5.ProviderServer {
	core := core5{next, e}
	l, hasLists := next.(tfprotov5.ListResourceServer)
	a, hasActions := next.(tfprotov5.ActionServer)
	lists, actions := lists5{l, e}, actions5{a, e}
	switch {
	case hasLists && hasActions:
		return struct {
			core5
			lists5
			actions5
		}{core, lists, actions}
	case hasLists:
		return struct {
			core5
			lists5
		}{core, lists}
	case hasActions:
		return struct {
			core5
			actions5
		}{core, actions}
	}
	return core
}

type lists5 struct {
	next tfprotov5.ListResourceServer
	e    *expectation
}

func (s lists5) ValidateListResourceConfig(ctx context.Context, req *tfprotov5.ValidateListResourceConfigRequest) (*tfprotov5.ValidateListResourceConfigResponse, error) {
	return relay(ctx, s.e, s.next.ValidateListResourceConfig, req)
}

func (s lists5) ListResource(ctx context.Context, req *tfprotov5.ListResourceRequest) (*tfprotov5.ListResourceServerStream, error) {
	stream, err := s.next.ListResource(ctx, req)
	if stream == nil {
		return nil, err
	}
	tapped := *stream
	tapped.Results = tap(stream.Results, func(item tfprotov5.ListResourceResult) { s.e.hear(item) })
	return &tapped, err
}

type actions5 struct {
	next tfprotov5.ActionServer
	e    *expectation
}

func (s actions5) ValidateActionConfig(ctx context.Context, req *tfprotov5.ValidateActionConfigRequest) (*tfprotov5.ValidateActionConfigResponse, error) {
	return relay(ctx, s.e, s.next.ValidateActionConfig, req)
}

func (s actions5) PlanAction(ctx context.Context, req *tfprotov5.PlanActionRequest) (*tfprotov5.PlanActionResponse, error) {
	return relay(ctx, s.e, s.next.PlanAction, req)
}

func (s actions5) InvokeAction(ctx context.Context, req *tfprotov5.InvokeActionRequest) (*tfprotov5.InvokeActionServerStream, error) {
	stream, err := s.next.InvokeAction(ctx, req)
	if stream == nil {
		return nil, err
	}
	tapped := *stream
	tapped.Events = tap(stream.Events, func(item tfprotov5.InvokeActionEvent) { s.e.hear(item.Type) })
	return &tapped, err
}
