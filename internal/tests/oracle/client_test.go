package oracle_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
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
