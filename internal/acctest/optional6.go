package acctest

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/proto6"
)

// listen6 returns a server that records the warnings of next in e. It has the same optional interfaces
// as next.
func listen6(next tfprotov6.ProviderServer, e *expectation) tfprotov6.ProviderServer {
	var lists tfprotov6.ListResourceServer
	var actions tfprotov6.ActionServer
	var stores tfprotov6.StateStoreServer
	if l, ok := next.(tfprotov6.ListResourceServer); ok {
		lists = lists6{l, e}
	}
	if a, ok := next.(tfprotov6.ActionServer); ok {
		actions = actions6{a, e}
	}
	if s, ok := next.(tfprotov6.StateStoreServer); ok {
		stores = stores6{s, e}
	}
	return proto6.With(core6{next, e}, lists, actions, stores)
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
	tapped.Chunks = tap(stream.Chunks, func(item tfprotov6.ReadStateByteChunk) { s.e.record(item) })
	return &tapped, err
}
