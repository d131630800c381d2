package describe

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// Schema has what it takes to make up a value of a type.
type Schema struct {
	Type  tftypes.Type
	Shape *value.Shape
}

// Readable returns the schema of a resource or data source, wanted or not. It returns nil if the provider
// has no such type. The first call may make the server build all its schemas.
func (d *Provider) Readable(name string, class settings.Class) (*Schema, error) {
	if err := d.askOnce(); err != nil {
		return nil, err
	}
	all := d.readable.Load()
	if all == nil || (*all)[Key{name, class}] == nil {
		return nil, nil
	}
	return (*all)[Key{name, class}](), nil
}

// KeepReadable makes Readable use the next response with all schemas, and so spares the server another
// request.
func (d *Provider) KeepReadable() { d.keepReadable.Store(true) }

// askOnce is the only way in which we ask for all schemas.
func (d *Provider) askOnce() error {
	d.asking.Do(func() {
		if d.readable.Load() == nil {
			d.KeepReadable()
			d.askErr = d.AskSchemas()
		}
	})
	return d.askErr
}
