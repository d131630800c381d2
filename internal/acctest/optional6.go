package acctest

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// listen6 returns a server that lets e hear the warnings of next, and that has
// just the optional interfaces that next has.
func listen6(next tfprotov6.ProviderServer, e *expectation) tfprotov6.ProviderServer {
	core := core6{next, e}
	l, hasLists := next.(tfprotov6.ListResourceServer)
	a, hasActions := next.(tfprotov6.ActionServer)
	s, hasStores := next.(tfprotov6.StateStoreServer)
	lists, actions, stores := lists6{l, e}, actions6{a, e}, stores6{s, e}
	switch {
	case hasLists && hasActions && hasStores:
		return struct {
			core6
			lists6
			actions6
			stores6
		}{core, lists, actions, stores}
	case hasLists && hasActions:
		return struct {
			core6
			lists6
			actions6
		}{core, lists, actions}
	case hasLists && hasStores:
		return struct {
			core6
			lists6
			stores6
		}{core, lists, stores}
	case hasActions && hasStores:
		return struct {
			core6
			actions6
			stores6
		}{core, actions, stores}
	case hasLists:
		return struct {
			core6
			lists6
		}{core, lists}
	case hasActions:
		return struct {
			core6
			actions6
		}{core, actions}
	case hasStores:
		return struct {
			core6
			stores6
		}{core, stores}
	}
	return core
}

type lists6 struct {
	next tfprotov6.ListResourceServer
	e    *expectation
}

func (s lists6) ValidateListResourceConfig(ctx context.Context, req *tfprotov6.ValidateListResourceConfigRequest) (*tfprotov6.ValidateListResourceConfigResponse, error) {
	return relay(ctx, s.e, s.next.ValidateListResourceConfig, req)
}

func (s lists6) ListResource(ctx context.Context, req *tfprotov6.ListResourceRequest) (*tfprotov6.ListResourceServerStream, error) {
	stream, err := s.next.ListResource(ctx, req)
	if stream == nil {
		return nil, err
	}
	tapped := *stream
	tapped.Results = tap(stream.Results, func(item tfprotov6.ListResourceResult) { s.e.hear(item) })
	return &tapped, err
}

type actions6 struct {
	next tfprotov6.ActionServer
	e    *expectation
}

func (s actions6) ValidateActionConfig(ctx context.Context, req *tfprotov6.ValidateActionConfigRequest) (*tfprotov6.ValidateActionConfigResponse, error) {
	return relay(ctx, s.e, s.next.ValidateActionConfig, req)
}

func (s actions6) PlanAction(ctx context.Context, req *tfprotov6.PlanActionRequest) (*tfprotov6.PlanActionResponse, error) {
	return relay(ctx, s.e, s.next.PlanAction, req)
}

func (s actions6) InvokeAction(ctx context.Context, req *tfprotov6.InvokeActionRequest) (*tfprotov6.InvokeActionServerStream, error) {
	stream, err := s.next.InvokeAction(ctx, req)
	if stream == nil {
		return nil, err
	}
	tapped := *stream
	tapped.Events = tap(stream.Events, func(item tfprotov6.InvokeActionEvent) { s.e.hear(item.Type) })
	return &tapped, err
}

type stores6 struct {
	next tfprotov6.StateStoreServer
	e    *expectation
}

func (s stores6) ValidateStateStoreConfig(ctx context.Context, req *tfprotov6.ValidateStateStoreConfigRequest) (*tfprotov6.ValidateStateStoreConfigResponse, error) {
	return relay(ctx, s.e, s.next.ValidateStateStoreConfig, req)
}

func (s stores6) ConfigureStateStore(ctx context.Context, req *tfprotov6.ConfigureStateStoreRequest) (*tfprotov6.ConfigureStateStoreResponse, error) {
	return relay(ctx, s.e, s.next.ConfigureStateStore, req)
}

func (s stores6) GetStates(ctx context.Context, req *tfprotov6.GetStatesRequest) (*tfprotov6.GetStatesResponse, error) {
	return relay(ctx, s.e, s.next.GetStates, req)
}

func (s stores6) DeleteState(ctx context.Context, req *tfprotov6.DeleteStateRequest) (*tfprotov6.DeleteStateResponse, error) {
	return relay(ctx, s.e, s.next.DeleteState, req)
}

func (s stores6) LockState(ctx context.Context, req *tfprotov6.LockStateRequest) (*tfprotov6.LockStateResponse, error) {
	return relay(ctx, s.e, s.next.LockState, req)
}

func (s stores6) UnlockState(ctx context.Context, req *tfprotov6.UnlockStateRequest) (*tfprotov6.UnlockStateResponse, error) {
	return relay(ctx, s.e, s.next.UnlockState, req)
}

func (s stores6) WriteStateBytes(ctx context.Context, req *tfprotov6.WriteStateBytesStream) (*tfprotov6.WriteStateBytesResponse, error) {
	return relay(ctx, s.e, s.next.WriteStateBytes, req)
}

func (s stores6) ReadStateBytes(ctx context.Context, req *tfprotov6.ReadStateBytesRequest) (*tfprotov6.ReadStateBytesStream, error) {
	stream, err := s.next.ReadStateBytes(ctx, req)
	if stream == nil {
		return nil, err
	}
	tapped := *stream
	tapped.Chunks = tap(stream.Chunks, func(item tfprotov6.ReadStateByteChunk) { s.e.hear(item) })
	return &tapped, err
}
