package reify

import (
	"slices"
	"strconv"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// twins returns the prior values that equal v as the state would store it, or nil. A Computed attribute
// of a block is compared only if v sets it.
func twins(prior *value.Prior, v *value.Value) *value.Prior {
	var configured []int
	var id []byte
	if v.Shape.Type == value.Object { // it has no items if it is null
		for i, field := range v.Items {
			if s := field.Shape; s.Computed && s.Suppress == nil && field.State != value.Unset {
				configured, id = append(configured, i), append(strconv.AppendInt(id, int64(i), 10), ' ')
			}
		}
	}
	return prior.Like(v, twinKey(id), func(v *value.Value) string {
		key := v.StateKey()
		for _, i := range configured {
			if i < len(v.Items) {
				key += strconv.Quote(v.Items[i].StateKey())
			}
		}
		return key
	})
}

type twinKey string

// leavesOpen reports whether a block leaves an attribute for the API to choose. A prior block that
// equals it may then be the earlier form of another block.
func leavesOpen(block *value.Value) bool {
	return slices.ContainsFunc(block.Items, func(field *value.Value) bool {
		return field.Shape.Optional && field.Shape.Computed && field.State == value.Unset
	})
}

// predecessors returns a function that gives the prior elements from which an element of v may have
// come. For a block, those are the prior blocks that equal it. If there are none, they are the prior
// blocks that no other block equals.
func predecessors(v *value.Value) func(*value.Value) *value.Prior {
	all := v.Prior.Part("")
	if all == nil || v.Shape.Elem.Type.Scalar() || len(v.Prior.Values) > 1 {
		return func(*value.Value) *value.Prior { return all }
	}
	found, seen, claimed := make([]*value.Prior, len(v.Items)), map[*value.Prior]bool{}, map[*value.Value]bool{}
	for i, item := range v.Items {
		found[i] = twins(all, item)
		if found[i] != nil && !seen[found[i]] && !leavesOpen(item) {
			seen[found[i]] = true
			for _, old := range found[i].Values {
				claimed[old] = true
			}
		}
	}
	var gone *value.Prior
	for _, old := range all.Values {
		if !claimed[old] {
			gone = gone.With(old)
		}
	}
	return func(item *value.Value) *value.Prior {
		if twin := found[item.Index]; twin != nil {
			return twin
		}
		return gone
	}
}
