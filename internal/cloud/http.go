package cloud

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
)

// Handler serves a function such as [Cloud.Do] to a [Client].
type Handler func(context.Context, Request) (Response, error)

type reply struct {
	Response
	Refusal *Refusal
}

func (do Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var req Request
	var resp Response
	err := json.NewDecoder(r.Body).Decode(&req)
	if err == nil {
		resp, err = do(r.Context(), req)
	}
	var refusal *Refusal
	var status Status
	switch {
	case err == nil || errors.As(err, &refusal):
		_ = json.NewEncoder(w).Encode(reply{resp, refusal}) // The client reports a short answer.
	case errors.As(err, &status):
		w.WriteHeader(int(status))
	case errors.Is(err, ErrDropped):
		panic(http.ErrAbortHandler)
	default:
		w.WriteHeader(http.StatusBadRequest)
	}
}

// Client is the URL of a [Handler].
type Client string

// Do returns a [*Refusal] or a [Status] as the handler's function did.
func (c Client) Do(ctx context.Context, req Request) (Response, error) {
	body, err := json.Marshal(req)
	if err != nil {
		return Response{}, err
	}
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, string(c), bytes.NewReader(body))
	if err != nil {
		return Response{}, err
	}
	answer, err := http.DefaultClient.Do(post)
	if err != nil {
		return Response{}, err
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK {
		return Response{}, Status(answer.StatusCode)
	}
	var r reply
	if err := json.NewDecoder(answer.Body).Decode(&r); err != nil || r.Refusal == nil {
		return r.Response, err
	}
	return Response{}, r.Refusal
}
