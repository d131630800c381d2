package cloud

import (
	"maps"
	"slices"
	"strconv"
)

// Fields are an object's values. The store gives meaning to "name", "size" and references.
type Fields map[string]string

// Size returns 0 if there is none.
func (f Fields) Size() int {
	size, _ := strconv.Atoi(f["size"])
	return size
}

// Object is never modified once it is stored. Its references are IDs, so they follow a rename.
type Object struct {
	Kind   string
	Fields Fields
}

// Reference is a field that names another object. It may be empty.
type Reference struct {
	Field, Kind string
	ByID        bool   // it is read as an ID, not as a name
	Parent      bool   // the object's own name is unique only within the target
	Within      string // an earlier reference, which names the target's parent
}

// Store is the content of the API, and its rules. Only Objects must be set.
type Store struct {
	Objects    map[string]Object      // by ID
	References map[string][]Reference // by kind; any other kind has none
	Quota      int                    // limits the sum of all sizes
	// Allowed lists which of Missing, Taken, InUse and OverQuota the API does not enforce.
	Allowed []Reason
	// NewID chooses the ID of a new object. The default is "kind/name". One that is in use gets a suffix.
	NewID func(kind, parentID, name string) string
	// NoRenames promises that every object keeps its default ID and name. Find then need not search for
	// an object that is missing.
	NoRenames bool
}

// Clone returns a store whose content changes independently.
func (s Store) Clone() Store {
	objects := make(map[string]Object, len(s.Objects))
	maps.Copy(objects, s.Objects)
	s.Objects = objects
	return s
}

// IDs returns those of all objects, sorted.
func (s Store) IDs() []string { return slices.Sorted(maps.Keys(s.Objects)) }

// Free returns what is left of the quota.
func (s Store) Free() int {
	free := s.Quota
	for _, o := range s.Objects {
		free -= o.Fields.Size()
	}
	return free
}

// parent returns the zero Reference if the kind's names are global.
func (s Store) parent(kind string) Reference {
	for _, r := range s.References[kind] {
		if r.Parent {
			return r
		}
	}
	return Reference{}
}

// ParentID returns "" if the object has no parent.
func (s Store) ParentID(o Object) string { return o.Fields[s.parent(o.Kind).Field] }

// Find returns the ID of the object that has this ID or name within the parent, or "".
func (s Store) Find(kind, parentID, key string) string {
	matches := func(id string, o Object) bool {
		return o.Kind == kind && (id == key || o.Fields["name"] == key) && s.ParentID(o) == parentID
	}
	// Most objects have the default ID, so try that before a search.
	if id := kind + "/" + key; matches(id, s.Objects[id]) {
		return id
	}
	if s.NoRenames {
		return ""
	}
	for id, o := range s.Objects {
		if matches(id, o) {
			return id
		}
	}
	return ""
}

// Read returns a copy of an object's fields, with references as a configuration spells them, or nil.
func (s Store) Read(id string) Fields {
	o := s.Objects[id]
	fields := maps.Clone(o.Fields)
	for _, r := range s.References[o.Kind] {
		if target, ok := s.Objects[fields[r.Field]]; ok && !r.ByID {
			fields[r.Field] = target.Fields["name"]
		}
	}
	return fields
}

// Put stores an object in place of any with its name, whatever the rules say, and returns its ID.
func (s Store) Put(o Object) string {
	id := s.Find(o.Kind, s.ParentID(o), o.Fields["name"])
	if id == "" {
		id = s.unusedID(o)
	}
	s.Objects[id] = o
	return id
}

func (s Store) unusedID(o Object) string {
	id := o.Kind + "/" + o.Fields["name"]
	if s.NewID != nil {
		id = s.NewID(o.Kind, s.ParentID(o), o.Fields["name"])
	}
	for s.Objects[id].Kind != "" {
		id += "+"
	}
	return id
}
