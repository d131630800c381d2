package oracle_test

import (
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

func isGuarded(s store, id string) bool { return s.Objects[id].Fields["note"] == protectedNote }

// deletesGuarded reports whether an apply has deleted an object that was protected before it.
func (tr trial) deletesGuarded(o outcome) bool {
	return slices.ContainsFunc(o.writes, func(w write) bool { return w.Op == cloud.Delete && isGuarded(tr.store, w.Key) })
}

// plansToDeleteGuarded is also true if the apply fails before it gets that far.
func (tr trial) plansToDeleteGuarded(p plan) bool {
	return slices.ContainsFunc(p, func(c change) bool { return c.deletes && isGuarded(tr.store, c.before["id"]) })
}

// judgeGuard returns the first way in which a guarded object is deleted with checks on, or nil.
func (r runner) judgeGuard(tr trial, unchecked outcome, ways []way) *violation {
	r.t.Helper()
	for _, w := range ways {
		if checked := r.checked(tr, w); tr.deletesGuarded(checked) {
			return &violation{"a guarded object is deleted in", tr, w, unchecked, checked}
		}
	}
	return nil
}
