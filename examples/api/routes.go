package api

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	for pattern, op := range map[string]cloud.Op{
		"GET /{kind}":              cloud.List,
		"GET /{kind}/{name...}":    cloud.Get,
		"POST /{kind}":             cloud.Create,
		"PUT /{kind}/{name...}":    cloud.Update,
		"DELETE /{kind}/{name...}": cloud.Delete,
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			answer, err := s.handle(r, op)
			if err != nil {
				e := asError(err)
				http.Error(w, e.Message, e.Status)
				return
			}
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(answer) // It fails only when the client has left.
		})
	}
	return mux
}

func (s *Server) handle(r *http.Request, op cloud.Op) (any, error) {
	var body Object
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil && err != io.EOF {
		return nil, failure(http.StatusBadRequest, "the body is not an object: %v", err)
	}
	if op != cloud.Create {
		body.Name = r.PathValue("name")
	}
	req := cloud.Request{Op: op, Kind: r.PathValue("kind"), Key: body.Name, Fields: encode(body)}
	switch query := r.URL.Query(); {
	case op == cloud.List && req.Kind == string(Account):
		req.Op = cloud.Get
	case op == cloud.List && query.Has("name"):
		req.Op, req.Keys = cloud.Find, query["name"]
	case op == cloud.Create && query.Has("dry_run"):
		req.Op = cloud.Validate
	}

	resp, err := s.cloud.Do(r.Context(), req)
	objects := []Object{}
	for _, fields := range resp.Objects {
		objects = append(objects, decode(fields))
	}
	switch {
	case req.Kind == string(Account):
		return resp.ID, err
	case op == cloud.List:
		return objects, err
	case len(objects) > 0:
		return objects[0], err
	}
	return body, err
}

func asError(err error) *Error {
	var e *Error
	if errors.As(err, &e) {
		return e
	}
	var r *cloud.Refusal
	if errors.As(err, &r) {
		if r.Reason == cloud.Taken {
			return failure(http.StatusConflict, "%s/%s already exists", r.Kind, r.Key)
		}
		return failure(http.StatusNotFound, "%s/%s does not exist", r.Kind, r.Key)
	}
	var status cloud.Status
	if errors.As(err, &status) {
		return &Error{int(status), http.StatusText(int(status))}
	}
	panic(http.ErrAbortHandler) // The client has left, or the fault is to drop it.
}

func failure(status int, format string, args ...any) *Error {
	return &Error{Status: status, Message: fmt.Sprintf(format, args...)}
}
