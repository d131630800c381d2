package api

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
)

type request struct {
	Endpoint
	names []string // one, except for Find and List
	body  Object
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	for pattern, operation := range map[string]Operation{
		"GET /{kind}":              List,
		"GET /{kind}/{name...}":    Get,
		"POST /{kind}":             Create,
		"PUT /{kind}/{name...}":    Update,
		"DELETE /{kind}/{name...}": Delete,
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			answer, err := s.handle(r, operation)
			if err != nil {
				http.Error(w, err.Message, err.Status)
				return
			}
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(answer) // It fails only when the client has left.
		})
	}
	return mux
}

func (s *Server) handle(r *http.Request, operation Operation) (any, *Error) {
	req := request{Endpoint: Endpoint{Kind(r.PathValue("kind")), operation}, names: []string{r.PathValue("name")}}
	if err := json.NewDecoder(r.Body).Decode(&req.body); err != nil && err != io.EOF {
		return nil, failure(http.StatusBadRequest, "the body is not an object: %v", err)
	}
	switch query := r.URL.Query(); {
	case operation == List && req.Kind == Account:
		req.Operation = Get
	case operation == List && query.Has("name"):
		req.Operation, req.names = Find, query["name"]
	case operation == Create && query.Has("dry_run"):
		req.Operation, req.names = Validate, []string{req.body.Name}
	case operation == Create:
		req.names = []string{req.body.Name}
	}
	if err := s.arrive(req.Endpoint).suffer(r.Context()); err != nil {
		return nil, err
	}
	return s.answer(req)
}

func (s *Server) answer(req request) (any, *Error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if req.Endpoint == (Endpoint{Account, Get}) {
		return s.platform, nil
	}
	objects, ok := s.objects[req.Kind]
	if !ok {
		return nil, failure(http.StatusBadRequest, "%q is not a collection", req.Kind)
	}

	name := req.names[0]
	old, exists := objects[name]
	switch {
	case req.Operation == List:
		return pick(objects, slices.Sorted(maps.Keys(objects))), nil
	case req.Operation == Find:
		return pick(objects, req.names), nil
	case req.Operation == Validate:
		old = Object{}
	case req.Operation == Create && exists:
		return nil, failure(http.StatusConflict, "%s/%s already exists", req.Kind, name)
	case req.Operation != Create && !exists:
		return nil, failure(http.StatusNotFound, "%s/%s does not exist", req.Kind, name)
	case req.Operation == Get:
		return old, nil
	case req.Operation == Delete:
		delete(objects, name)
		return old, nil
	}

	req.body.Name = name
	if err := s.admit(req.Kind, old, req.body); err != nil {
		return nil, failure(http.StatusUnprocessableEntity, "%v", err)
	}
	if req.Operation != Validate {
		objects[name] = req.body
	}
	return req.body, nil
}

func pick(objects map[string]Object, names []string) []Object {
	found := []Object{}
	for _, name := range names {
		if object, ok := objects[name]; ok {
			found = append(found, object)
		}
	}
	return found
}

func failure(status int, format string, args ...any) *Error {
	return &Error{Status: status, Message: fmt.Sprintf(format, args...)}
}
