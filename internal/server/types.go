package server

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/gate"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

type typeKey struct {
	name       string
	dataSource bool
}

// trackedType is a type with the programs that say what the ledger needs of it.
type trackedType struct {
	name     string
	declared []declared
	hidden   bool
	plain    func() *check.Program

	data func(DataRequest) (any, error)

	// unplanned holds stored states until they are planned: for a hidden type until a chain
	// shows its program, and for rules that must know a tainted resource's.
	unplanned recent[string, *Encoded]
	programs  atomic.Pointer[[]*check.Program]
	learning  sync.RWMutex // keeps a state from being missed while programs grows
}

type declared struct {
	*check.Program
	front Front
}

func (h *Host) lookUp(s *session, name string, dataSource bool) *trackedType {
	cached, ok := s.types.Load(typeKey{name, dataSource})
	if !ok {
		t := &trackedType{name: name, plain: func() *check.Program { return nil }}
		for _, front := range h.fronts() {
			described, _ := front.Type(name, dataSource)
			if t.hidden = t.hidden || described.Hidden; described.Program != nil {
				t.declared = append(t.declared, declared{described.Program, front})
				t.add(described.Program)
				h.checks.Store(true)
			}
			if described.Data != nil {
				t.data = described.Data
			}
			if described.Plain != nil {
				t.plain = sync.OnceValue(described.Plain)
			}
		}
		cached, _ = s.types.LoadOrStore(typeKey{name, dataSource}, t)
	}
	t, _ := cached.(*trackedType)
	return t
}

func (t *trackedType) known() []*check.Program {
	return *cmp.Or(t.programs.Load(), new([]*check.Program))
}

func (t *trackedType) add(p *check.Program) { t.programs.Store(new(append(slices.Clip(t.known()), p))) }

// Learn tells the host of the program that a chain is about to run, which the front
// may not have seen.
func (c *Call) Learn(ctx context.Context, p *check.Program) {
	if c.plan == nil {
		return
	}
	c.host.checks.Store(true)
	t := c.plan.trackedType
	covers := func(known *check.Program) bool { return p.Tracks == "" || known.Tracks == p.Tracks }
	if slices.ContainsFunc(t.known(), covers) {
		return
	}
	t.learning.Lock()
	defer t.learning.Unlock()
	if before := t.known(); !slices.ContainsFunc(before, covers) {
		if t.add(p); before != nil {
			return
		}
		for key, state := range t.unplanned.All() {
			t.unplanned.Take(key)
			c.session().Ledger.Store(t.name, stateFacts(ctx, c.session(), t, state))
		}
	}
}

// restate tells the ledger that a stored state was read, or replaces one. Either may
// be null.
func (h *Host) restate(ctx context.Context, typeName string, old, next *Encoded) {
	s := h.session()
	t := h.lookUp(s, typeName, false)
	if s.idle() {
		return
	}
	t.learning.RLock()
	defer t.learning.RUnlock()
	if t.keepsStates() {
		if !next.isNull() {
			t.unplanned.Put(stateKey(next), next)
		}
		if !old.isNull() && (next.isNull() || stateKey(old) != stateKey(next)) {
			t.unplanned.Take(stateKey(old))
		}
	}
	if t.known() != nil && !next.isNull() { // first, so that the name is never missing
		s.Ledger.Store(typeName, stateFacts(ctx, s, t, next))
	}
	if t.known() != nil && !old.isNull() {
		s.Ledger.Unstore(typeName, stateFacts(ctx, s, t, old))
	}
}

func (t *trackedType) keepsStates() bool {
	return t.known() == nil && t.hidden ||
		slices.ContainsFunc(t.declared, func(p declared) bool { return p.On&(ledger.Create|ledger.Replace) != 0 })
}

// forget drops a state that is now being planned or applied.
func (t *trackedType) forget(state *Encoded) {
	if t.keepsStates() && !state.isNull() {
		t.unplanned.Take(stateKey(state))
	}
}

// stateKey tells the states of one type apart. A Framework resource need not have an id.
func stateKey(state *Encoded) string {
	if id := state.id(); id != "" {
		return id
	}
	all := scalars(state)
	return hashOf(all, strings.Join(slices.Sorted(maps.Keys(all)), " "))
}

func stateFacts(ctx context.Context, s *session, t *trackedType, state *Encoded) ledger.Facts {
	return heldFacts(ctx, s, t, state, reify.FromState)
}

// configFacts adds the defaults that the schema knows of.
func configFacts(ctx context.Context, s *session, t *trackedType, config *Encoded) ledger.Facts {
	return heldFacts(ctx, s, t, config, reify.FromConfig)
}

// heldFacts leaves out references, which count only in a plan.
func heldFacts(ctx context.Context, s *session, t *trackedType, state *Encoded, source reify.Source) ledger.Facts {
	all := facts(ctx, s, t, state, func(p *check.Program) *value.Value {
		if !p.Holds || state.isNull() {
			return nil
		}
		return source.Object(p.Shape, p.Tracked, state.Object(append([]string{}, p.Tracked...)))
	})
	all.References = nil
	return all
}

// facts returns what the ledger keeps of a state, from the values that read builds.
func facts(ctx context.Context, s *session, t *trackedType, state *Encoded, read func(*check.Program) *value.Value) ledger.Facts {
	all := ledger.Facts{ID: state.id()}
	skipped := func(check string) bool { return s.Settings.Skip.Covers(t.name, check) }
	for _, p := range t.known() {
		gate.Guard(ctx, func() []outcome.Finding { // a panic in the schema's functions is the checks' to report
			if p.Tracks == "" {
				return nil
			}
			if root := read(p); root != nil {
				eval.AddFacts(&all, p, root, skipped)
			}
			return nil
		})
	}
	return all
}
