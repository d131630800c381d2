package reify

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// Proposal is the planned change of a resource as the protocol describes it, in nested Go values.
type Proposal struct {
	Config, Planned map[string]any
	Prior           map[string]any // nil for a new resource
	// Legacy means that the SDK made the plan, which then has zero values for null.
	Legacy bool
}

// Object builds the named attributes from the configuration, and marks what is unchanged. An attribute
// that is not configured gets the value that the provider has planned.
func (p Proposal) Object(s *value.Shape, names []string) *value.Value {
	root, planned := FromState.attributes(s, names, p.Config), FromState.attributes(s, names, p.Planned)
	p.overlay(root, planned)
	if p.Prior == nil {
		DeriveAll(root, names, nil)
		return root
	}
	root.Prior = &value.Prior{Values: []*value.Value{FromState.Object(s, names, p.Prior)}}
	marker := NewMarker(differences(nil, "", s, p.Planned, p.Prior))
	for _, v := range root.Items {
		if v != nil {
			marker.Mark(v)
		}
	}
	DeriveAll(root, names, marker)
	return root
}

// overlay completes the configured value v from its planned form.
func (p Proposal) overlay(v, planned *value.Value) {
	switch {
	case planned == nil:
	case planned.State != value.Known:
		v.Open = v.State == value.Unset && planned.State == value.Unknown
	case v.State == value.Known && v.Shape.Type != planned.Shape.Type: // a dynamic value
	case v.State == value.Unset:
		if !p.Legacy || !IsZero(planned.Go()) {
			adopt(v, planned)
		}
	case v.State == value.Unknown:
	case v.Shape.Type.Scalar():
		if text := planned.Text(); text != v.Text() {
			v.Stored = &text
		}
	case v.Shape.Type == value.Set:
		for item, match := range pairElements(v, planned) {
			p.overlay(item, match)
		}
	default:
		for i, item := range v.Items {
			switch {
			case item == nil: // an attribute that no check reads
			case v.Shape.Type != value.List:
				p.overlay(item, planned.Child(item.Key))
			case len(planned.Items) == len(v.Items):
				p.overlay(item, planned.Items[i])
			}
		}
	}
}

// adopt gives the unset v its planned value. Parts of that which the API has yet to
// choose stay unset.
func adopt(v, planned *value.Value) {
	v.Shape, v.State, v.Raw, v.Items = planned.Shape, planned.State, planned.Raw, planned.Items
	for _, item := range v.Items {
		item.Parent = v
	}
	for part := range v.All() {
		part.Defaulted, part.Partial = true, false
		if part.State == value.Unknown {
			part.State, part.Open = value.Unset, true
		}
	}
}

// pairElements finds the planned form of each block in a set. That is a planned block with the same
// values for the scalars that the block sets. Blocks that set more attributes are paired first.
func pairElements(set, planned *value.Value) map[*value.Value]*value.Value {
	key := func(block, by *value.Value) (text string) {
		for i, field := range by.Items {
			if field.State == value.Known && field.Shape.Type.Scalar() && i < len(block.Items) {
				text += strconv.Itoa(i) + strconv.Quote(block.Items[i].Text())
			}
		}
		return text
	}
	if set.Shape.Elem.Type != value.Object {
		return nil
	}
	blank := &value.Value{Items: slices.Repeat([]*value.Value{value.Of("", "")}, len(set.Shape.Elem.Fields))}
	groups := map[string][]*value.Value{} // by which attributes they set
	for _, block := range set.Items {
		groups[key(blank, block)] = append(groups[key(blank, block)], block)
	}
	pairs, taken := map[*value.Value]*value.Value{}, map[*value.Value]bool{}
	for _, group := range slices.SortedFunc(maps.Keys(groups), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) }) {
		candidates := map[string][]*value.Value{}
		for _, block := range planned.Items {
			if !taken[block] {
				k := key(block, groups[group][0])
				candidates[k] = append(candidates[k], block)
			}
		}
		for _, block := range groups[group] {
			if k := key(block, block); len(candidates[k]) > 0 {
				pairs[block], candidates[k] = candidates[k][0], candidates[k][1:]
				taken[pairs[block]] = true
			}
		}
	}
	return pairs
}
