package oracle_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

// refusalPrefix starts the summary of a diagnostic whose rest is a refusal, as JSON.
const refusalPrefix = "the API refused: "

// client is the API's URL.
type client string

// do takes it for no error if an object to read or delete is gone.
func (c client) do(ctx context.Context, req cloud.Request) (cloud.Response, error) {
	resp, err := cloud.Client(c).Do(ctx, req)
	var r *refusal
	if !errors.As(err, &r) {
		return resp, err
	}
	if r.Reason == cloud.Gone && req.Op != cloud.Update {
		return resp, nil
	}
	reason, _ := json.Marshal(r) // Strings always encode.
	return resp, fmt.Errorf("%s%s", refusalPrefix, reason)
}

// create does not read the object back, and neither does update: the state
// would then depend on whether a parent had been renamed yet.
func (c client) create(ctx context.Context, k kind, v values) (id string, _ error) {
	resp, err := c.do(ctx, write{Op: cloud.Create, Kind: k.name, Fields: v})
	return resp.ID, err
}

// read returns nil if the object is gone.
func (c client) read(ctx context.Context, k kind, id string) (values, error) {
	resp, err := c.do(ctx, cloud.Request{Op: cloud.Get, Kind: k.name, Key: id})
	if resp.Objects == nil {
		return nil, err
	}
	return resp.Objects[0], nil
}

// update sends the values that change, and any name whose parent does.
func (c client) update(ctx context.Context, k kind, id string, prior, planned values) error {
	changed := maps.Clone(planned)
	maps.DeleteFunc(changed, func(name, value string) bool { return prior[name] == value })
	for _, r := range k.references {
		if prior[r.within] != planned[r.within] {
			changed[r.attribute] = planned[r.attribute]
		}
	}
	_, err := c.do(ctx, write{Op: cloud.Update, Kind: k.name, Key: id, Fields: changed})
	return err
}

func (c client) delete(ctx context.Context, k kind, id string) error {
	_, err := c.do(ctx, write{Op: cloud.Delete, Kind: k.name, Key: id})
	return err
}
