package cloud

import (
	"fmt"
	"maps"
	"slices"
)

// Answer carries out a request, or changes nothing and returns a [*Refusal].
func (s Store) Answer(req Request) (Response, error) {
	parentID := req.Parent
	if req.Parent != "" && s.Objects[req.Parent].Kind == "" {
		parentID = s.Find(s.parent(req.Kind).Kind, "", req.Parent)
	}
	switch req.Op {
	case Find:
		return s.found(req.Kind, parentID, req.Keys), nil
	case List:
		return s.found(req.Kind, parentID, s.names(req.Kind, parentID)), nil
	case Free:
		return Response{Free: s.Free()}, nil
	case Create, Validate:
		return s.write(req, "")
	}

	id := req.Key
	if s.Objects[id].Kind != req.Kind {
		id = s.Find(req.Kind, parentID, req.Key)
	}
	switch {
	case id == "":
		return Response{}, &Refusal{Reason: Gone, Kind: req.Kind, Key: req.Key}
	case req.Op == Get:
		return Response{ID: id, Found: []string{req.Key}, Objects: []Fields{s.Read(id)}}, nil
	case req.Op == Update:
		return s.write(req, id)
	case req.Op == Delete:
		return Response{ID: id}, s.delete(id)
	}
	return Response{}, fmt.Errorf("%q is not an operation", req.Op)
}

func (s Store) names(kind, parentID string) (names []string) {
	for _, o := range s.Objects {
		if o.Kind == kind && s.ParentID(o) == parentID {
			names = append(names, o.Fields["name"])
		}
	}
	slices.Sort(names)
	return names
}

func (s Store) found(kind, parentID string, keys []string) (resp Response) {
	for _, key := range keys {
		if id := s.Find(kind, parentID, key); id != "" {
			resp.Found, resp.Objects = append(resp.Found, key), append(resp.Objects, s.Read(id))
		}
	}
	return resp
}

func (s Store) enforces(r Reason) bool { return !slices.Contains(s.Allowed, r) }

// write creates an object if id is "". It checks only the references that the request sets.
func (s Store) write(req Request, id string) (Response, error) {
	old, o := s.Objects[id], Object{req.Kind, Fields{}}
	maps.Copy(o.Fields, old.Fields)
	maps.Copy(o.Fields, req.Fields)
	for _, r := range s.References[req.Kind] {
		key, parentID := req.Fields[r.Field], o.Fields[r.Within]
		if key == "" {
			continue
		}
		if target := s.Find(r.Kind, parentID, key); target != "" {
			o.Fields[r.Field] = target
		} else if s.enforces(Missing) {
			return Response{}, &Refusal{Reason: Missing, Kind: r.Kind, ParentID: parentID, Key: key, Field: r.Field}
		}
	}
	if req.Op == Validate {
		return Response{}, nil
	}

	name, parentID := o.Fields["name"], s.ParentID(o)
	if holder := s.Find(o.Kind, parentID, name); holder != "" && holder != id && s.enforces(Taken) {
		return Response{}, &Refusal{Reason: Taken, Kind: o.Kind, ParentID: parentID, Key: name, OtherID: holder}
	}
	if growth := o.Fields.Size() - old.Fields.Size(); growth > 0 && s.enforces(OverQuota) && growth > s.Free() {
		return Response{}, &Refusal{Reason: OverQuota, Kind: o.Kind, Key: name}
	}
	if id == "" {
		id = s.unusedID(o)
	}
	s.Objects[id] = o
	return Response{ID: id}, nil
}

func (s Store) delete(id string) error {
	if len(s.References) > 0 && s.enforces(InUse) {
		for _, other := range s.IDs() {
			for _, r := range s.References[s.Objects[other].Kind] {
				if s.Objects[other].Fields[r.Field] == id {
					return &Refusal{Reason: InUse, Kind: s.Objects[id].Kind, Key: id, OtherID: other, Field: r.Field}
				}
			}
		}
	}
	delete(s.Objects, id)
	return nil
}
