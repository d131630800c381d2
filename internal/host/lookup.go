package host

import (
	"context"
	"errors"
	"maps"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/panics"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/lookup"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// reader is the eval.Reader of a session. Its requests go straight to the inner server, so neither the
// model nor Terraform learns of them.
type reader struct{ session *servedSession }

var (
	errNoArguments = words.Errorf("the kind's Arguments returned nil for the listing")
	errNoState     = words.Errorf("the provider's read returned no state")
	// The panic's value is left out, since it may quote a secret of a state that we never got.
	errPanicked = words.Errorf("the provider's read panicked; the log has the stack")
)

// Prepare leaves it to Read to report an error.
func (x reader) Prepare(r *check.Read) { _, _ = x.session.host.readableType(r) }

// Read marks every error as final. The protocol carries only its text, so nothing shows that it may pass.
func (x reader) Read(ctx context.Context, r *check.Read, parents []string, name string) (found []string, err error) {
	// A data source's own checks must not run, since one of them may be the check that asks.
	idle := call.Standalone(x.session.Settings, r.Type, r.DataSource, "the type is only read for a look-up")
	ctx, _ = x.session.host.Enter(idle.Attach(ctx))

	t, err := x.session.host.readableType(r)
	if err != nil {
		return nil, outcome.Final(err)
	}
	arguments := r.Arguments(parents, name)
	if arguments == nil {
		return nil, outcome.Final(errNoArguments)
	}
	if r.DataSource {
		found, err = x.readDataSource(ctx, r, t, arguments, name)
	} else {
		found, err = x.findResource(ctx, r, t, arguments, name)
	}
	return found, outcome.Final(err)
}

func (x reader) findResource(ctx context.Context, r *check.Read, t lookup.Type, arguments map[string]any, name string) ([]string, error) {
	if defaults := x.session.lookUp(r.Type, settings.Resource).defaults; defaults != nil {
		t.Defaults = defaults()
	}
	resp, err := x.readResource(ctx, r, t, arguments, name)

	// The SDK calls no Read for a state without an id, and says that the object is gone. But a Framework
	// type may need its id to be null, so the key is tried as the id only now.
	if err == nil && resp.Err == nil && resp.State.IsNull() && t.LacksID(arguments) {
		arguments = maps.Clone(arguments)
		arguments["id"] = name
		resp, err = x.readResource(ctx, r, t, arguments, name)
	}
	switch {
	case err != nil:
		return nil, err
	case resp.Err != nil:
		return nil, unlessNotFound(r, resp.Err)
	case resp.State.IsNull():
		return nil, nil
	}
	return []string{name}, nil
}

func (x reader) readResource(ctx context.Context, r *check.Read, t lookup.Type, arguments map[string]any, name string) (LookUpResponse, error) {
	state, identity, err := t.State(arguments, name)
	if err != nil {
		return LookUpResponse{}, wrongArguments(r, err)
	}
	for {
		resp, err := x.send(ctx, t, state, func(state *wire.Encoded) (LookUpResponse, error) {
			return x.session.host.inner.LookUpResource(ctx, r.Type, state, identity.Encoded())
		})
		// A Framework model may have a plain Go field for an attribute that is never null in a real state.
		// Each such attribute gets its zero value, and the others stay null as after an import.
		filled := false
		for _, path := range resp.Unconverted {
			filled = state.Fill(path) || identity.Fill(path) || filled
		}
		if !filled {
			return resp, err
		}
	}
}

func (x reader) readDataSource(ctx context.Context, r *check.Read, t lookup.Type, arguments map[string]any, name string) ([]string, error) {
	config, err := t.Config(arguments)
	if err != nil {
		return nil, wrongArguments(r, err)
	}
	resp, err := x.send(ctx, t, config, func(config *wire.Encoded) (LookUpResponse, error) {
		return x.session.host.inner.LookUpDataSource(ctx, r.Type, config)
	})
	switch {
	case err != nil:
		return nil, err
	case resp.Err != nil:
		return nil, unlessNotFound(r, resp.Err)
	case r.Keys == "" && lookup.IsNothing(resp.State):
		return nil, nil
	case lookup.IsNothing(resp.State) || lookup.IsUnanswered(t.Schema.Shape, config.Encoded(), resp.State):
		// To take this for an empty listing would reject every name.
		return nil, words.Errorf("the data source %s returned no result", words.Own(r.Type))
	case r.Keys != "":
		return lookup.Keys(t.Schema.Shape, r.Keys, resp.State), nil
	}
	return []string{name}, nil
}

// send makes one request, and notes the secrets on both sides of it. A Read that was never meant for a
// made-up state may panic or end its goroutine, and that is only a failure to answer.
func (x reader) send(ctx context.Context, t lookup.Type, object *lookup.Object, request func(*wire.Encoded) (LookUpResponse, error)) (resp LookUpResponse, err error) {
	sent := object.Encoded()
	x.session.Secrets.Add(lookup.Secrets(t.Schema.Shape, sent))

	// We wait even for a Read that never returns, since the limiter ends the request at its deadline.
	panicked := panics.Isolate(context.WithoutCancel(ctx), func() []outcome.Finding {
		resp, err = request(sent)
		return nil
	})()
	if panicked != nil {
		return resp, errPanicked
	}
	x.session.Secrets.Add(lookup.Secrets(t.Schema.Shape, resp.State))
	if err == nil && resp.Err == nil && resp.State == nil {
		return resp, errNoState
	}
	return resp, err
}

// unlessNotFound returns nil if the error of a read means that the object is missing.
func unlessNotFound(r *check.Read, err error) error {
	if r.NotFound != nil && r.NotFound(err) {
		return nil
	}
	return err
}

// wrongArguments blames the author, unless the user may have written what does not fit.
func wrongArguments(r *check.Read, err error) error {
	described := words.Errorf("Kind.Arguments for the %s: %s", placeOf(r), err)
	if errors.Is(err, lookup.ErrUnfit) {
		return described
	}
	return outcome.Mistake(described)
}
