package eval

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/panics"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// Reader looks names up through the provider's own resources and data sources.
type Reader interface {
	// Prepare gets the schemas that a read needs. It can be slow the first time, and does not ask the API.
	Prepare(r *check.Read)
	// Read returns the name if its object exists. For a listing, it returns all names.
	Read(ctx context.Context, r *check.Read, parents []string, name string) (found []string, err error)
}

var (
	errNotServed = outcome.Final(words.Errorf("a Kind with a Resource or DataSource works only behind one of Preflight's servers"))
	noLookUp     = reason{outcome.NoLookUp, "its kind does not look it up"}.findings()
)

// Read calls the Reader of the provider that runs the check in ctx.
func Read(ctx context.Context, meta any, r *check.Read, parents []string, name string) (found []string, err error) {
	reader := callerOf(ctx, meta).shared.Reader
	if reader == nil {
		return nil, errNotServed
	}
	return reader.Read(ctx, r, parents, name)
}

// prepareRead returns findings if the kind's read is not to be asked about the name. Otherwise it gets
// the schemas, so that a large provider's take nothing from the time-out of a request.
func (sc scope) prepareRead(ctx context.Context, n *check.Names, parents []string, name string) []outcome.Finding {
	if n.Reads() != nil && sc.subject.Type == settings.ProviderType {
		return outcome.Of(outcome.Mistake(check.ErrReadInBlock))
	}
	judge := n.FindBy
	if n.Find == nil {
		judge = n.ListBy
	}
	if judge == nil {
		return nil
	}
	return panics.Isolate(ctx, func() []outcome.Finding {
		if judge.Arguments(parents, name) == nil {
			return noLookUp
		}
		if sc.shared.Reader != nil {
			sc.shared.Reader.Prepare(judge)
		}
		return nil
	})()
}
