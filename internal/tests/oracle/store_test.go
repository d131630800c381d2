package oracle_test

import (
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// values holds attributes by name.
type values map[string]string

// size returns 0 if there is none.
func (v values) size() int {
	size, _ := strconv.Atoi(v["size"])
	return size
}

// An object is never modified once it is stored. Its references are ids.
type object struct {
	Kind   string
	Values values
}

func (o object) parentID() string { return o.Values[kindNamed(o.Kind).parent().attribute] }

// A store is the content of the API, by id.
type store map[string]object

func (s store) ids() []string { return slices.Sorted(maps.Keys(s)) }

// quota limits the sum of all sizes.
const quota = 100

func (s store) free() int {
	free := quota
	for _, o := range s {
		free -= o.Values.size()
	}
	return free
}

// find returns the id of the object with this name or id, or "".
func (s store) find(kind, parentID, key string) string {
	for id, o := range s {
		if o.Kind == kind && o.parentID() == parentID && (id == key || o.Values["name"] == key) {
			return id
		}
	}
	return ""
}

// read returns an object's values as a configuration spells them, or nil.
func (s store) read(id string) values {
	o, ok := s[id]
	if !ok {
		return nil
	}
	v := maps.Clone(o.Values)
	for _, r := range kindNamed(o.Kind).references {
		if !r.byID {
			v[r.attribute] = s[v[r.attribute]].Values["name"]
		}
	}
	return v
}

// A write is a request to create, update or delete.
type write struct {
	Op, Kind, ID string
	Values       values // of an update, those that change
}

func (w write) String() string { return fmt.Sprint(w.Op, " ", w.Kind, " ", w.ID, " ", w.Values) }

// A refusal is the API's reason for failing a write.
type refusal struct {
	Reason    string // "taken", "missing", "in use", "over quota" or "gone"
	Kind      string // of the name that is taken or missing
	ParentID  string // where it is taken or missing
	Key       string // the name or id
	OtherID   string // what has the name, or uses the object
	Attribute string // of the reference that is missing, or by which the object is used
}

// apply carries out w, unless it returns a refusal. A new id depends on epoch
// and on the name but not on the order of writes, so two applies that end the
// same give the same ids.
func (s store) apply(w write, epoch int) (id string, _ *refusal) {
	old, exists := s[w.ID]
	switch {
	case w.Op != "create" && !exists:
		return "", &refusal{Reason: "gone", Kind: w.Kind, Key: w.ID}
	case w.Op == "delete":
		return w.ID, s.delete(w.ID)
	}
	o := object{w.Kind, values{}}
	maps.Copy(o.Values, old.Values)
	maps.Copy(o.Values, w.Values)
	for _, r := range kindNamed(w.Kind).references {
		if key, sent := w.Values[r.attribute]; sent {
			if o.Values[r.attribute] = s.find(r.target, o.Values[r.within], key); o.Values[r.attribute] == "" {
				return "", &refusal{Reason: "missing", Kind: r.target, ParentID: o.Values[r.within], Key: key, Attribute: r.attribute}
			}
		}
	}
	name := o.Values["name"]
	if holder := s.find(w.Kind, o.parentID(), name); holder != "" && holder != w.ID {
		return "", &refusal{Reason: "taken", Kind: w.Kind, ParentID: o.parentID(), Key: name, OtherID: holder}
	}
	if o.Values.size()-old.Values.size() > s.free() {
		return "", &refusal{Reason: "over quota", Kind: w.Kind, Key: name}
	}
	if id = w.ID; w.Op == "create" {
		id = fmt.Sprintf("%s-%08x", w.Kind, crc32.ChecksumIEEE(fmt.Append(nil, epoch, "/", o.parentID(), "/", name)))
	}
	s[id] = o
	return id, nil
}

func (s store) delete(id string) *refusal {
	for _, other := range s.ids() {
		for _, r := range kindNamed(s[other].Kind).references {
			if s[other].Values[r.attribute] == id {
				return &refusal{Reason: "in use", Kind: s[id].Kind, Key: id, OtherID: other, Attribute: r.attribute}
			}
		}
	}
	delete(s, id)
	return nil
}

func (s store) String() string {
	var b strings.Builder
	for _, id := range s.ids() {
		fmt.Fprintln(&b, id, s.read(id))
	}
	return b.String()
}
