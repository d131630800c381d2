package ledger

import (
	"cmp"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
)

// Status is how far this run has got with one of an object's names.
type Status uint8

const (
	Stored    Status = iota + 1 // in a state whose plan has not been seen
	Kept                        // in a state, and it stays
	Releasing                   // in a state, and the plan gives it up
	Gone                        // given up
	Replaced                    // in a state, and a new object is to have it
	Planned                     // new, and not applied yet
	Created                     // new, and applied
)

// entry is one name or id of an object.
type entry struct {
	Name
	kind     *kind
	change   *Change
	status   Status
	at       flight.Tick
	provided bool
	isID     bool
	keys     []key
}

// kind indexes the entries of one kind of object.
type kind struct {
	entries map[key]map[*entry]bool
	unnamed map[*entry]bool
	// unsettled are the names that are Stored or Releasing.
	unsettled map[*entry]bool
	near      map[string]*near.Index // of new names, by innermost parent
}

// key has a name and its innermost parent, in lower case. Each entry is also under
// anyParent, so that thousands of schemas named "public" cost no more than one.
type key struct{ text, parent string }

const anyParent = "\x00"

func innermost(parents []string) string {
	if len(parents) == 0 {
		return ""
	}
	return strings.ToLower(parents[len(parents)-1])
}

func (l *Ledger) kind(name string) *kind {
	if l.kinds[name] == nil {
		l.kinds = with(l.kinds, name, &kind{})
	}
	return l.kinds[name]
}

// add enters an object's names, and the ids in facts.
func (l *Ledger) add(c *Change, o Object, status Status, facts Facts) {
	k := l.kind(o.Kind)
	enter := func(name Name, isID bool) {
		e := &entry{Name: name, kind: k, change: c, status: status, at: flight.Now(), provided: o.Provided, isID: isID}
		c.entries = append(c.entries, e)
		k.enter(e)
	}
	for _, name := range o.Names {
		enter(name, false)
	}
	if o.Names == nil && o.Provided && status == Planned {
		enter(Name{}, false)
	}
	if len(facts.Objects) <= maxObjectsWithID {
		for _, id := range append([]string{facts.ID}, facts.Generated...) {
			if id != "" {
				enter(Name{Text: id}, true)
			}
		}
	}
}

// maxObjectsWithID keeps a resource with a long list of names from multiplying its ids.
const maxObjectsWithID = 4

func (k *kind) enter(e *entry) {
	if e.Text == "" {
		k.unnamed = with(k.unnamed, e, true)
		return
	}
	switch parent := innermost(e.Parents); {
	case e.isID:
	case e.status == Stored || e.status == Releasing:
		k.unsettled = with(k.unsettled, e, true)
	case e.provided && e.status >= Planned:
		k.near = with(k.near, parent, cmp.Or(k.near[parent], &near.Index{}))
		k.near[parent].Add(e.Text)
	}
	text := strings.ToLower(e.Text)
	if e.keys = []key{{text, innermost(e.Parents)}}; e.keys[0].parent != "" {
		e.keys = append(e.keys, key{text, anyParent})
	}
	for _, key := range e.keys {
		k.entries = with(k.entries, key, with(k.entries[key], e, true))
	}
}

// withdraw removes all that is known of c.
func (l *Ledger) withdraw(c *Change) {
	for _, e := range c.entries {
		delete(e.kind.unnamed, e)
		delete(e.kind.unsettled, e)
		for _, key := range e.keys {
			if delete(e.kind.entries[key], e); len(e.kind.entries[key]) == 0 {
				delete(e.kind.entries, key)
			}
		}
	}
	c.entries = nil
}
