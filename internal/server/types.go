package server

import (
	"context"
	"slices"
	"sync"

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

	mu       sync.Mutex // guards the rest
	programs []*check.Program
	// unread holds the states of a hidden type, by id, until they are planned or a
	// chain shows its program.
	unread recent[string, *Encoded]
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
				t.declared, t.programs = append(t.declared, declared{described.Program, front}), append(t.programs, described.Program)
				h.checks.Store(true)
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
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.programs
}

// Learn tells the host of the program that a chain is about to run, which the front
// may not have seen.
func (c *Call) Learn(ctx context.Context, p *check.Program) {
	if c.plan == nil {
		return
	}
	c.host.checks.Store(true)
	t := c.plan.trackedType
	t.mu.Lock()
	defer t.mu.Unlock()
	if slices.ContainsFunc(t.programs, func(known *check.Program) bool { return p.Tracks == "" || known.Tracks == p.Tracks }) {
		return
	}
	t.programs = append(slices.Clip(t.programs), p)
	for _, state := range t.unread.drain() {
		c.session().Ledger.Store(t.name, stateFacts(ctx, t.programs, state))
	}
}

// restate tells the ledger that a stored state was read, or replaces one. Either may
// be null.
func (h *Host) restate(ctx context.Context, typeName string, old, next *Encoded) {
	s := h.session()
	t := h.lookUp(s, typeName, false)
	t.mu.Lock()
	programs := t.programs
	if programs == nil && t.hidden && !s.off() {
		if t.unread.take(old.id()); !next.isNull() {
			t.unread.put(next.id(), next)
		}
	}
	t.mu.Unlock()
	if programs == nil || s.off() {
		return
	}
	if !next.isNull() { // first, so that the name is never missing
		s.Ledger.Store(typeName, stateFacts(ctx, programs, next))
	}
	if !old.isNull() {
		s.Ledger.Unstore(typeName, stateFacts(ctx, programs, old))
	}
}

func stateFacts(ctx context.Context, programs []*check.Program, state *Encoded) ledger.Facts {
	return facts(ctx, programs, state, func(p *check.Program) *value.Value {
		return reify.FromState.Object(p.Shape, p.Tracked, state.Object(p.Tracked))
	})
}

// facts returns what the ledger keeps of a state, from the values that read builds.
func facts(ctx context.Context, programs []*check.Program, state *Encoded, read func(*check.Program) *value.Value) ledger.Facts {
	all := ledger.Facts{ID: state.id()}
	for _, p := range programs {
		if len(p.Tracked) > 0 { // a panic in the schema's functions is the checks' to report
			gate.Guard(ctx, func() []outcome.Finding { eval.AddFacts(&all, p.Root, read(p)); return nil })
		}
	}
	return all
}
