// Package ledger knows what one run of Terraform does to the objects of one provider,
// which the API cannot know yet. It is fed one change for each resource, and keeps
// names and ids by kind of object, never whole states.
package ledger

import (
	"slices"
	"sync"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
)

// Change is what becomes of one resource. Its fields belong to the ledger's lock.
type Change struct {
	action Action
	prior  Facts
	order  flight.Tick // of its first record
	epoch  int

	entries, claims []*entry
	references      []reference
	shares          []share
}

// Ledger is safe for concurrent use. The zero value is empty.
type Ledger struct {
	mu           sync.Mutex
	kinds        map[string]*kind
	stored       map[string]map[string][]*Change // not planned yet; by type and facts
	unapplied    map[*Change]bool
	ids          map[string]bool // created by resources that provide no kind
	epoch        int
	applying     bool
	replacements replacements
	demand       demand
}

// Store records a state that has not been planned yet. If it never is, the resource
// is tainted, or being forgotten.
func (l *Ledger) Store(typeName string, state Facts) {
	l.mu.Lock()
	defer l.mu.Unlock()
	c := &Change{prior: state, epoch: l.epoch}
	for _, o := range state.Objects {
		l.add(c, o, Stored, state)
	}
	l.use(c, state.Uses, -1)
	if l.stored[typeName] == nil {
		l.stored = with(l.stored, typeName, map[string][]*Change{})
	}
	l.stored[typeName][state.key()] = append(l.stored[typeName][state.key()], c)
}

// Unstore takes back a state that a newer one, or a change, supersedes.
func (l *Ledger) Unstore(typeName string, state Facts) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.unstore(typeName, state)
}

func (l *Ledger) unstore(typeName string, state Facts) {
	byFacts, key := l.stored[typeName], state.key()
	if same := byFacts[key]; len(same) > 0 {
		same[len(same)-1].withdraw()
		if byFacts[key] = same[:len(same)-1]; len(same) == 1 {
			delete(byFacts, key)
		}
	}
}

// HasStored reports whether the type has a state that has not been planned.
func (l *Ledger) HasStored(typeName string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.stored[typeName]) > 0
}

// Begin returns the change of a resource. prior is nil if it has no state. Until the
// change is planned, its objects count as stored.
func (l *Ledger) Begin(typeName string, prior *Facts) *Change {
	l.mu.Lock()
	defer l.mu.Unlock()
	c := &Change{order: flight.Now(), epoch: l.epoch}
	if prior != nil {
		c.prior = *prior
		l.unstore(typeName, *prior)
		for _, o := range prior.Objects {
			l.add(c, o, Stored, *prior)
		}
		l.use(c, prior.Uses, -1)
	}
	return c
}

// Expect records the new objects of a change whose plan is still being made.
func (l *Ledger) Expect(c *Change, proposed Facts) {
	l.mu.Lock()
	defer l.mu.Unlock()
	c.withdrawClaims() // those of a replacement's first plan
	before := index(c.prior.Objects)
	for _, o := range proposed.Objects {
		if o.Names != nil && !before.has(o) {
			l.add(c, o, Planned, Facts{})
		}
	}
}

// Plan records what the change is to do, in place of all that was known of it. It
// returns the objects that are new, and what that means for changes planned earlier.
func (l *Ledger) Plan(c *Change, action Action, planned Facts) ([]Object, []Conflict) {
	l.mu.Lock()
	defer l.mu.Unlock()
	c.action = action
	l.record(c, planned, Planned, Kept, Releasing)
	l.use(c, c.prior.Uses, -1)
	l.use(c, planned.Uses, 1)
	if action != 0 {
		l.unapplied = with(l.unapplied, c, true)
	}
	return slices.DeleteFunc(slices.Clone(planned.Objects), index(c.prior.Objects).has), l.conflicts(c, planned)
}

// StartApply records that the change is being made. The API may count its share of a
// quota from now on, so the ledger no longer does.
func (l *Ledger) StartApply(c *Change) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if c.action != 0 {
		c.withdrawShares()
	}
	delete(l.unapplied, c)
	if !l.applying { // what an earlier walk planned is planned again before it is applied
		for earlier := range l.unapplied {
			if earlier.epoch < l.epoch {
				earlier.withdraw()
				delete(l.unapplied, earlier)
			}
		}
	}
	l.applying = true
}

// Apply records that the change has been made, with this result.
func (l *Ledger) Apply(c *Change, result Facts) {
	l.mu.Lock()
	defer l.mu.Unlock()
	c.action = 0
	c.withdrawClaims()
	l.record(c, result, Created, Kept, Gone)
	if len(result.Objects) == 0 && result.ID != c.prior.ID && result.ID != "" {
		l.ids = with(l.ids, result.ID, true)
	}
}

func (l *Ledger) record(c *Change, next Facts, added, kept, released Status) {
	c.withdraw()
	before, after := index(c.prior.Objects), index(next.Objects)
	for _, o := range next.Objects {
		if before.has(o) {
			l.add(c, o, kept, next)
		} else {
			l.add(c, o, added, next)
		}
	}
	for _, o := range c.prior.Objects {
		switch {
		case after.has(o):
		case after.unnamed[o.Kind.Name]: // the name may turn out the same
			l.add(c, o, Stored, c.prior)
		case next.ID == c.prior.ID: // renamed, so the id still holds
			l.add(c, o, released, Facts{})
		default:
			l.add(c, o, released, c.prior)
		}
	}
}

// Reconfigure starts a new epoch. With reattach, one server is configured for each
// alias and each walk, and cannot tell which; what it knew may still let a value pass.
func (l *Ledger) Reconfigure() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.epoch++
	l.applying, l.demand = false, nil
	for _, k := range l.kinds {
		k.named = map[string]int{}
	}
}

// with is m[key] = v for a map that may be nil.
func with[K comparable, V any](m map[K]V, key K, v V) map[K]V {
	if m == nil {
		m = map[K]V{}
	}
	m[key] = v
	return m
}
