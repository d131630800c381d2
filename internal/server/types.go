package server

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

type typeKey struct {
	name  string
	class settings.Class
}

// trackedType is a type with the programs that say what the model needs of it.
type trackedType struct {
	name     string
	declared []declared
	hidden   bool
	plain    func() *check.Program

	data       func(DataRequest) (any, error)
	validators func() map[string]string
	readModel  ModelReader

	programs atomic.Pointer[[]*check.Program]
	learning sync.RWMutex // keeps a state from being missed while programs grows
}

type declared struct {
	*check.Program
	front Front
}

func (h *Host) lookUp(s *session, name string, class settings.Class) *trackedType {
	cached, ok := s.types.Load(typeKey{name, class})
	if !ok {
		t := &trackedType{name: name, plain: func() *check.Program { return nil }}
		for _, front := range h.fronts() {
			described, _ := front.Type(name, class)
			if t.hidden = t.hidden || described.Hidden; described.Program != nil {
				t.declared = append(t.declared, declared{described.Program, front})
				t.add(described.Program)
				h.checks.Store(true)
			}
			if described.Data != nil {
				t.data = described.Data
			}
			if described.Validators != nil {
				t.validators, t.readModel = sync.OnceValue(described.Validators), described.ReadModel
			}
			if described.Plain != nil {
				t.plain = sync.OnceValue(described.Plain)
			}
		}
		cached, _ = s.types.LoadOrStore(typeKey{name, class}, t)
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
		s := c.session()
		for _, old := range s.Model.UnplannedStates(t.name) {
			if old.Whole != nil {
				s.Model.Restated(old, t.stateOf(ctx, s, &Encoded{MsgPack: old.Whole}))
			}
		}
	}
}

// tracked reports whether the model follows the type's resources from their state to their plan.
func (t *trackedType) tracked(s *session) bool { return !s.idle() && (t.known() != nil || t.hidden) }

// actions returns those that the type's rules are about.
func (t *trackedType) actions() (on model.Action) {
	for _, program := range t.declared {
		on |= program.On
	}
	return on
}
