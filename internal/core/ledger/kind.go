package ledger

import (
	"cmp"
	"container/list"
	"maps"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
)

// Status is how far this run has got with one of an object's names.
type Status uint8

const (
	Claimed   Status = iota + 1 // new, and a check has asked whether it is free
	Stored                      // in a state whose plan has not been seen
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
	at       flight.Tick
	status   Status
	provided bool
	isID     bool
	listed   *list.Element // in its kind's unsettled
}

type entries = map[*entry]bool

// kind indexes the entries of one kind of object.
type kind struct {
	normalize func(string) string
	parents   []*kind // outermost first, once a check has named them
	byName    map[key][]*entry
	// inAny has those of byName that are within a parent. It is apart so that thousands of
	// schemas named "public" cost no more than one.
	inAny     map[string]entries
	unnamed   entries
	unsettled list.List              // of the entries of names that are Stored or Releasing, oldest first
	byPart    map[string]entries     // new names, by what is left without a qualifier
	near      map[string]*near.Index // new names, by innermost parent
	named     map[string]int         // how many planned resources refer to a name
	releases  int
}

// key has a name and its innermost parent, in lower case.
type key struct{ text, parent string }

func innermost(parents []string) string {
	if len(parents) == 0 {
		return ""
	}
	return strings.ToLower(parents[len(parents)-1])
}

// kind returns the index of a kind. Provides does not know how names are compared, so
// what was entered before a check said so is entered again.
func (l *Ledger) kind(of Kind) *kind {
	k := l.kinds[of.Name]
	if k == nil {
		k = &kind{}
		l.kinds = with(l.kinds, of.Name, k)
	}
	if k.normalize == nil && of.Normalize != nil {
		all := slices.Concat(slices.Collect(maps.Values(k.byName))...)
		k.normalize, k.byName, k.inAny, k.byPart = of.Normalize, nil, nil, nil
		for _, e := range all {
			k.enter(e)
		}
	}
	return k
}

// normal returns the form in which the API compares a name.
func (k *kind) normal(text string) (normal string) {
	if k.normalize == nil {
		return text
	}
	defer func() {
		if recover() != nil { // the check reports that
			normal = text
		}
	}()
	return k.normalize(text)
}

func (k *kind) sameParents(a, b []string) bool {
	same := len(a) == len(b)
	for i := 0; same && i < len(a); i++ {
		same = a[i] == b[i] || i < len(k.parents) && k.parents[i].normal(a[i]) == k.parents[i].normal(b[i])
	}
	return same
}

func (k *kind) folded(text string) string { return strings.ToLower(k.normal(text)) }

// maxObjectsWithID keeps a resource with a long list of names from multiplying its ids.
const maxObjectsWithID = 4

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
	if status == Releasing {
		k.releases++
	}
	if len(facts.Objects) <= maxObjectsWithID {
		for _, id := range append([]string{facts.ID}, facts.Generated...) {
			if id != "" {
				enter(Name{Text: id}, true)
			}
		}
	}
}

func (e *entry) isNew() bool { return e.provided && !e.isID && e.status >= Planned }

func (k *kind) enter(e *entry) {
	if e.Text == "" {
		k.unnamed = with(k.unnamed, e, true)
		return
	}
	at := key{k.folded(e.Text), innermost(e.Parents)}
	k.byName = with(k.byName, at, append(k.byName[at], e))
	if at.parent != "" {
		k.inAny = with(k.inAny, at.text, with(k.inAny[at.text], e, true))
	}
	if !e.isID && (e.status == Stored || e.status == Releasing) && e.listed == nil {
		e.listed = k.unsettled.PushBack(e)
	}
	if e.isNew() {
		k.near = with(k.near, at.parent, cmp.Or(k.near[at.parent], &near.Index{}))
		k.near[at.parent].Add(e.Text)
		for _, part := range unqualified(at.text) {
			k.byPart = with(k.byPart, part, with(k.byPart[part], e, true))
		}
	}
}

func (e *entry) leave() {
	k := e.kind
	at := key{k.folded(e.Text), innermost(e.Parents)}
	if rest := slices.DeleteFunc(k.byName[at], func(other *entry) bool { return other == e }); len(rest) > 0 {
		k.byName[at] = rest
	} else {
		delete(k.byName, at)
	}
	delete(k.inAny[at.text], e)
	delete(k.unnamed, e)
	if e.listed != nil {
		k.unsettled.Remove(e.listed)
	}
	if e.isNew() {
		for _, part := range unqualified(at.text) {
			delete(k.byPart[part], e)
		}
	}
}

// withdraw removes all that is known of c but its claims.
func (c *Change) withdraw() {
	for _, e := range c.entries {
		e.leave()
	}
	for _, r := range c.references {
		r.counts[r.key]--
	}
	c.entries, c.references = nil, nil
	c.withdrawShares()
}

func (c *Change) withdrawClaims() {
	for _, e := range c.claims {
		e.leave()
	}
	c.claims = nil
}
