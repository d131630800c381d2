package sim_test

import (
	"errors"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

// canBeRefused reports whether the API refuses a write in some order that the apply graph
// allows, for that reason or, with "", for any. No check takes part.
func (s scenario) canBeRefused(changes []change, reason cloud.Reason) bool {
	nodes := slices.DeleteFunc(s.applyGraph(changes), func(n *node) bool { return n.write == nil })
	// Which writes are done decides all later answers, so each set of them is searched once.
	done, searched := make([]byte, len(nodes)), map[string]bool{}
	pending := func(n *node) bool { i := slices.Index(nodes, n); return i >= 0 && done[i] == 0 }
	var search func(cloud.Store) bool
	search = func(store cloud.Store) bool {
		if searched[string(done)] {
			return false
		}
		searched[string(done)] = true
		for i, n := range nodes {
			if done[i] == 1 || slices.ContainsFunc(n.after, pending) {
				continue
			}
			next := store.Clone()
			_, err := answer(next, *n.write)
			var refusal *cloud.Refusal
			if errors.As(err, &refusal) {
				if reason == "" || refusal.Reason == reason {
					return true
				}
				continue
			}
			if done[i] = 1; search(next) {
				return true
			}
			done[i] = 0
		}
		return false
	}
	return search(s.store())
}
