package oracle_test

import (
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

// excuse names the entry of docs/limits.md, under "A sound configuration may be
// rejected", that explains every error of a violation, or else returns "". The walk
// meets one: a name or room moves, and Terraform reads the old holder too late.
// That can only stop a plan, since a reliable apply has dealt with the old holder first.
func (v violation) excuse(p plan) (limit string) {
	if v.way == savedUncheckedPlan || len(v.checked.writes) > 0 {
		return ""
	}
	for _, d := range v.checked.Errors() {
		switch {
		case strings.HasSuffix(d.Summary, " already exists") && v.nameComesLate(p, d.Address):
			limit = "a name's old holder is read too late"
		case strings.Contains(d.Summary, "exceeds the quota") && v.roomComesLate(p, d.Address):
			limit = "the old holder of a quota's room is read too late"
		default:
			return ""
		}
	}
	return limit
}

// nameComesLate reports whether the resource takes its name from one that is read too late.
func (v violation) nameComesLate(p plan, address string) bool {
	taker, _ := p.at(address)
	o, ok := v.unchecked.store.Objects[v.unchecked.state.ids()[address]]
	if !ok {
		return false
	}
	holder, ok := p.holding(v.store.Find(o.Kind, v.store.ParentID(o), o.Fields["name"]))
	return ok && v.isReadTooLate(holder, taker)
}

// roomComesLate reports whether the plan exceeds the quota without the changes that are read too late.
func (v violation) roomComesLate(p plan, address string) bool {
	taker, ok := p.at(address)
	return ok && p.growth(func(c change) bool { return !v.isReadTooLate(c, taker) }) > v.store.Free()
}

// isReadTooLate reports whether holder is in another alias than taker, or waits for a rejected resource.
func (v violation) isReadTooLate(holder, taker change) bool {
	dependencies := v.unchecked.state.dependencies(holder.address)
	return holder.aliased != taker.aliased || slices.ContainsFunc(v.checked.Errors(), func(d tfcli.Diagnostic) bool {
		return slices.Contains(dependencies, blockAddress(d.Address))
	})
}
