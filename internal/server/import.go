package server

import (
	"context"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/gate"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// importer looks objects up for Kind.Import. Its requests go straight to the inner server, so
// neither the model nor Terraform learns of them.
type importer struct {
	provider *Description
	// send imports an id and reads the result.
	send func(ctx context.Context, typeName, id string) (found bool, err error)
	// enter makes a host within the inner server pass the requests on unseen.
	enter func(context.Context) (context.Context, bool)
}

var (
	errImportDeferred  = words.Errorf("the provider deferred the request")
	errNothingImported = words.Errorf("the importer returned no resource of its own type")
	errNoReadState     = words.Errorf("the provider's read returned no state")
)

// find is the Import of a session.
func (im importer) find(ctx context.Context, typeName, id string) (bool, error) {
	ctx, _ = im.enter(context.WithValue(ctx, callKey{}, nil))
	found, err := im.send(ctx, typeName, id)
	if err == nil {
		return found, nil
	}
	if mistake := im.mistakeBehind(ctx, typeName, err); mistake != nil {
		return false, outcome.Mistake(mistake)
	}
	return false, err
}

// verify says what is wrong with importing a type. Only a request shows whether the type has an
// importer. That request's context has ended, and an importer that panics without a client exists.
func (im importer) verify(i check.Import) error {
	ctx, _ := im.enter(context.Background())
	ended, cancel := context.WithCancel(ctx)
	cancel()
	var err error
	gate.Isolate(ctx, func() []outcome.Finding {
		_, err = im.send(ended, i.Type, "preflight-verify")
		return nil
	})()
	if err == nil {
		return nil
	}
	return im.mistakeBehind(ctx, i.Type, err)
}

// mistakeBehind returns the author's mistake that has made an import fail, if there is one.
func (im importer) mistakeBehind(ctx context.Context, typeName string, err error) error {
	// The protocol has no flag for this, so we go by the words of the SDK and of the Framework.
	text := err.Error()
	if text == "resource "+typeName+" doesn't support import" || strings.HasPrefix(text, "Resource Import Not Implemented") {
		return check.NoImporter(typeName)
	}
	// The server is asked for its types only once, so no deadline may cut that short.
	ctx = context.WithoutCancel(ctx)
	if names, ok := im.provider.Names(ctx, settings.Resource); ok && !slices.Contains(names, typeName) {
		return check.NoSuchImport(typeName, near.Hint(near.Nearest(typeName, slices.Values(names))))
	}
	return nil
}
