package host

import (
	"context"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/panics"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

// This file looks objects up for Kind.Import. Its requests go straight to the inner server, so
// neither the model nor Terraform learns of them.

// findByImport is the Import of a session.
func (h *Host) findByImport(ctx context.Context, typeName, id string) (bool, error) {
	ctx, _ = h.Enter(call.Detach(ctx))
	found, err := h.inner.Import(ctx, typeName, id)
	if err == nil {
		return found, nil
	}
	if mistake := h.mistakeBehind(ctx, typeName, err); mistake != nil {
		return false, outcome.Mistake(mistake)
	}
	return false, err
}

// verifyImport says what is wrong with importing a type. Only a request shows whether the type has an
// importer. That request's context has ended, and an importer that panics without a client exists.
func (h *Host) verifyImport(i check.Import) error {
	ctx, _ := h.Enter(context.Background())
	ended, cancel := context.WithCancel(ctx)
	cancel()
	var err error
	panics.Isolate(ctx, func() []outcome.Finding {
		_, err = h.inner.Import(ended, i.Type, "preflight-verify")
		return nil
	})()
	if err == nil {
		return nil
	}
	return h.mistakeBehind(ctx, i.Type, err)
}

// mistakeBehind returns the author's mistake that has made an import fail, if there is one.
func (h *Host) mistakeBehind(ctx context.Context, typeName string, err error) error {
	// The protocol has no flag for this, so we go by the words of the SDK and of the Framework.
	text := err.Error()
	if text == "resource "+typeName+" doesn't support import" || strings.HasPrefix(text, "Resource Import Not Implemented") {
		return check.NoImporter(typeName)
	}
	// The server is asked for its types only once, so no deadline may cut that short.
	ctx = context.WithoutCancel(ctx)
	if names, ok := h.provider.Names(ctx, settings.Resource); ok && !slices.Contains(names, typeName) {
		return check.NoSuchImport(typeName, near.Hint(near.Nearest(typeName, slices.Values(names))))
	}
	return nil
}
