package host

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/describe"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// trackedType is a type with the programs that say what the model needs of it.
type trackedType struct {
	name     string
	declared []declared
	hidden   bool
	plain    func() *check.Program

	data       func(DataRequest) (any, error)
	validators func() map[string]string
	readModel  ModelReader
	defaults   func() map[string]any

	programs atomic.Pointer[[]*check.Program]
	learning sync.RWMutex // is held while learn reads the known states again, so that none is added meanwhile
}

type declared struct {
	*check.Program
	front Front
}

func (s *servedSession) lookUp(name string, class settings.Class) *trackedType {
	cached, ok := s.types.Load(describe.Key{Name: name, Class: class})
	if !ok {
		t := &trackedType{name: name, plain: func() *check.Program { return nil }}
		for _, front := range s.host.fronts() {
			described, _ := front.Type(name, class)
			t.hidden = t.hidden || described.Hidden
			if described.Program != nil {
				t.declared = append(t.declared, declared{described.Program, front})
				t.add(described.Program)
				s.host.checks.Store(true)
			}
			if described.Data != nil {
				t.data = described.Data
			}
			if described.Validators != nil {
				t.validators, t.readModel = sync.OnceValue(described.Validators), described.ReadModel
			}
			if described.Defaults != nil {
				t.defaults = sync.OnceValue(described.Defaults)
			}
			if described.Plain != nil {
				t.plain = sync.OnceValue(described.Plain)
			}
		}
		cached, _ = s.types.LoadOrStore(describe.Key{Name: name, Class: class}, t)
	}
	t, _ := cached.(*trackedType)
	return t
}

func (t *trackedType) known() []*check.Program {
	return *cmp.Or(t.programs.Load(), new([]*check.Program))
}

func (t *trackedType) add(p *check.Program) {
	all := append(slices.Clip(t.known()), p)
	t.programs.Store(&all)
}

// learn adds a program that a chain is about to run, which the front may not have seen.
func (t *trackedType) learn(ctx context.Context, s *servedSession, p *check.Program) {
	s.host.checks.Store(true)
	covers := func(known *check.Program) bool { return p.Tracks == "" || known.Tracks == p.Tracks }
	if slices.ContainsFunc(t.known(), covers) {
		return
	}
	t.learning.Lock()
	defer t.learning.Unlock()
	if before := t.known(); !slices.ContainsFunc(before, covers) {
		t.add(p)
		if before != nil {
			return
		}
		for _, old := range s.Model.UnplannedStates(t.name) {
			if old.Whole != nil {
				s.Model.Restated(old, t.stateOf(ctx, s, &wire.Encoded{MsgPack: old.Whole}))
			}
		}
	}
}

// tracked reports whether the model follows the type's resources from their state to their plan.
func (t *trackedType) tracked(s *servedSession) bool {
	return !s.Idle() && (t.known() != nil || t.hidden)
}

// actions returns those that the type's rules are about.
func (t *trackedType) actions() (on model.Action) {
	for _, program := range t.declared {
		on |= program.On
	}
	return on
}

// unknownTypes reports the checks that are declared for a type which the provider does not have. It waits
// for the first plan or read, when the inner server can list its types cheaply. It gives errors only for
// a resource that is to be written, so that a destroy goes on.
func (h *Host) unknownTypes(ctx context.Context, s *servedSession, writes bool) (diags []report.Diagnostic) {
	if writes && s.typesBlocked.Swap(true) || s.typesReported.Swap(true) && !writes {
		return nil
	}
	for _, front := range h.fronts() {
		unknown := front.UnknownTypes(ctx)
		for _, name := range slices.Sorted(maps.Keys(unknown)) {
			skipped := func(class settings.Class) bool { return s.Settings.Skip.For(class).Covers(name, "") }
			if !s.Off() && !slices.ContainsFunc(settings.TypeClasses, skipped) {
				c := s.newCall(name, settings.Resource, nil)
				c.Collect(ctx, []outcome.Finding{{Kind: outcome.Bug, Code: outcome.ProviderBug, Message: words.Own(unknown[name].Error()), At: value.Of("", nil)}})
				diags = append(diags, c.Diagnostics(ctx)...)
			}
		}
	}
	for i := range diags {
		diags[i].Error = diags[i].Error && writes
	}
	return diags
}
