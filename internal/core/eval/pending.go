package eval

import (
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// pendingIn returns the values in v that name an object which this plan has yet to create
// or change. The API would judge them by what is there now. An attribute's Exists says what
// it names.
func (sc scope) pendingIn(v *value.Value) map[*value.Value]bool {
	if sc.subject.Action == model.Delete {
		return nil
	}
	root, top := v, ""
	for ; root.Parent != nil; root = root.Parent {
		top = root.Key
	}
	if found, ok := sc.subject.pending[top]; ok {
		return found
	}
	found := map[*value.Value]bool{}
	visit := func(c *check.Check, v *value.Value) {
		if c.Op != check.OpExists || v.State != value.Known || !v.Shape.Kind.Scalar() {
			return
		}
		o := objectOf(c, v)
		if v.IsKey {
			v = v.Parent.Items[v.Index]
		}
		s := sc.session
		fate := s.Model.Standing(o, sc.subject.Record).Fate
		inOtherAlias := fate == model.NotInRun && (s.announced(Changing, o) && !s.announced(Changed, o) || s.plannedInAccount(o))
		if fate == model.ToBeCreated || fate == model.ToBeUpdated || inOtherAlias || sc.parentPlanned(o) {
			found[v] = true
		}
	}
	for _, p := range sc.subject.Programs {
		for _, part := range p.Root.Parts {
			if part.Op == check.OpField && (top == "" || part.Name == top) {
				visitNames(part, root, visit)
			}
		}
	}
	sc.subject.pending[top] = found
	return found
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
