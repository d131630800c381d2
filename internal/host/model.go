package host

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// ModelReader decodes a resource's object, which is not null, into a Framework model. It makes the
// hidden values unknown.
type ModelReader func(ctx context.Context, object *wire.Encoded, hidden []*value.Value, target any) error

// modelWithout returns the ReadModelWithout of the change's event. That leaves the target as it is
// if there is no such object.
func (c change) modelWithout(read ModelReader) func(context.Context, bool, []*value.Value, any) error {
	if read == nil {
		return nil
	}
	return func(ctx context.Context, planned bool, hidden []*value.Value, target any) error {
		object := c.resp.Planned
		if !planned {
			object, hidden = c.prior, nil
		}
		if object.IsNull() {
			return nil
		}
		err := read(ctx, object, hidden, target)
		if err != nil && planned && (len(hidden) > 0 || !wire.WhollyKnown(c.config.Object(nil))) { // a field such as a Go slice cannot hold that
			return outcome.Postpone(words.Own("the model cannot hold a value that is not known yet"))
		}
		return err
	}
}
