package oracle_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
)

// refusalPrefix starts the summary of a diagnostic whose rest is a refusal, as JSON.
const refusalPrefix = "the API refused: "

// client is the API's URL.
type client string

func (c client) do(ctx context.Context, req request) (response, error) {
	body, err := json.Marshal(req)
	if err != nil {
		return response{}, err
	}
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, string(c), bytes.NewReader(body))
	if err != nil {
		return response{}, err
	}
	answer, err := http.DefaultClient.Do(post)
	if err != nil {
		return response{}, err
	}
	defer answer.Body.Close()
	var resp response
	if err := json.NewDecoder(answer.Body).Decode(&resp); err != nil || resp.Refusal == nil {
		return resp, err
	}
	reason, err := json.Marshal(resp.Refusal)
	if err != nil {
		return resp, err
	}
	return resp, fmt.Errorf("%s%s", refusalPrefix, reason)
}

// create does not read the object back, and neither does update: the state
// would then depend on whether a parent had been renamed yet.
func (c client) create(ctx context.Context, k kind, v values) (id string, _ error) {
	resp, err := c.do(ctx, request{write: write{Op: "create", Kind: k.name, Values: v}})
	return resp.ID, err
}

// read returns nil if the object is gone.
func (c client) read(ctx context.Context, id string) (values, error) {
	resp, err := c.do(ctx, request{write: write{Op: "read", ID: id}})
	return resp.Values, err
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
	_, err := c.do(ctx, request{write: write{Op: "update", Kind: k.name, ID: id, Values: changed}})
	return err
}

func (c client) delete(ctx context.Context, k kind, id string) error {
	resp, err := c.do(ctx, request{write: write{Op: "delete", Kind: k.name, ID: id}})
	if resp.Refusal != nil && resp.Refusal.Reason == "gone" {
		return nil
	}
	return err
}
