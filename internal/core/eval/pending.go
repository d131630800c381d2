package eval

import (
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// pendingIn returns the values in v that name an object which this plan has yet to create
// or change. The API would judge them by what is there now. An attribute's Exists says what
// it names, and the sources of a derived attribute name what that does.
func (sc scope) pendingIn(v *value.Value) map[*value.Value]bool {
	if sc.subject.Action == model.Delete {
		return nil
	}
	root, top := v, ""
	for ; root.Parent != nil; root = root.Parent {
		top = root.Key
	}
	key := strings.Join(append([]string{top}, sc.sees...), "\x00")
	if found, ok := sc.subject.pending[key]; ok {
		return found
	}
	found := map[*value.Value]bool{}
	for _, p := range sc.subject.Programs {
		for _, part := range p.Root.Parts {
			derived := part.Derivation()
			fromTop := derived != nil && slices.Contains(check.TopLevel(derived.From...), top)
			if part.Op != check.OpField || top != "" && part.Name != top && !fromTop {
				continue
			}
			visitNames(part, root, func(c *check.Check, v *value.Value) {
				if c.Op != check.OpExists || v.State != value.Known || !v.Shape.Type.Scalar() || !sc.waitsFor(sc.isPending(objectOf(c, v))) {
					return
				}
				if v.IsKey {
					v = v.Parent.Items[v.Index]
				}
				found[v] = true
				for _, source := range root.Child(part.Name).Sources() {
					if source.State == value.Known {
						found[source] = true
					}
				}
			})
		}
	}
	if sc.subject.pending == nil {
		sc.subject.pending = map[string]map[*value.Value]bool{}
	}
	sc.subject.pending[key] = found
	return found
}

// isPending reports whether a rule or quota that names the object must wait. The first row that
// applies gives the answer.
//
//	The object                                           Waits
//	is changed by another alias, or through Changes      yes
//	is of a kind that the rule sees, and it can read it  no
//	is to be created or changed, or is in a new parent   yes
//	any other                                            no
func (sc scope) isPending(o model.Object) bool {
	m := sc.shared.Model
	fate := m.Standing(o, sc.subject.Record).Fate
	if sc.changedUnseen(o, fate) {
		return true
	}
	if slices.Contains(sc.sees, o.Kind.Name) {
		if shown, ok := m.Lookup(o, sc.subject.Record, model.Likely); ok && shown.Action != model.Delete {
			return false
		}
	}
	return fate == model.ToBeCreated || fate == model.ToBeUpdated || sc.parentPlanned(o)
}

// changedUnseen reports whether the run is yet to change the object in a way that no exposed value shows.
func (sc scope) changedUnseen(o model.Object, fate model.Fate) bool {
	s := sc.shared
	if fate == model.NotInRun && (s.announced(WillChange, o) && !s.announced(HasChanged, o) || s.plannedInAccount(o)) {
		return true
	}
	return sc.hasChanger(o)
}

// hasChanger reports whether another resource with Changes, in any alias, is yet to change the object.
func (sc scope) hasChanger(o model.Object) bool {
	s := sc.shared
	if changer := s.Model.Changer(o, sc.subject.Record); changer != model.NoChanger {
		return changer == model.OtherChanges
	}
	named := s.asChangersName(o)
	return s.announced(WillAlter, named) && !s.announced(HasAltered, named) || s.unnamedInOtherAlias(WillAlter, HasAltered, o.Kind.Name)
}

// ownObjectHasChanger is hasChanger for the objects of the subject itself, by their old and new names.
func (sc scope) ownObjectHasChanger() bool {
	subject := sc.subject
	if subject.Action == model.Delete {
		return false
	}
	if subject.hasChanger == nil {
		has := slices.ContainsFunc(sc.shared.Model.NamedObjects(subject.Record), sc.hasChanger)
		subject.hasChanger = &has
	}
	return *subject.hasChanger
}

// asChangersName returns the object with every name that a resource with Changes may give it.
func (s *Shared) asChangersName(o model.Object) model.Object {
	named := model.Object{Kind: model.Kind{Name: o.Kind.Name}}
	for _, text := range s.Model.Spellings(o) {
		named.Names = append(named.Names, model.Name{Own: words.Public(text)})
	}
	return named
}

// hidePending returns v, or a copy in which those values are unknown.
func (sc scope) hidePending(v *value.Value) *value.Value {
	if v == nil {
		return nil
	}
	if pending := sc.pendingIn(v); len(pending) > 0 {
		return hide(v, pending)
	}
	return v
}

func hide(v *value.Value, hidden map[*value.Value]bool) *value.Value {
	if v == nil {
		return nil
	}
	copied := *v
	if hidden[v] {
		copied.State, copied.Raw, copied.Items = value.Unknown, nil, nil
		return &copied
	}
	changed := false
	for i, item := range v.Items {
		if h := hide(item, hidden); h != item {
			if !changed {
				copied.Items, copied.Partial, changed = slices.Clone(v.Items), true, true
			}
			copied.Items[i] = h
		}
	}
	if changed {
		return &copied
	}
	return v
}
