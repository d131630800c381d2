package oracle_test

import (
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

// knownViolations are faults of the engine that the walk counts instead of
// failing. Each is named after the archive in testdata that shows it. Once a
// fault is fixed, TestCases fails until its entry is deleted.
var knownViolations = map[string]func(v violation, address string, o object) bool{
	// After its parent is renamed in place, a child's own name "already exists".
	"parent_renamed": func(v violation, address string, o object) bool {
		_, existed := v.store[v.unchecked.state.ids()[address]]
		parent, ok := v.store[o.parentID()]
		return existed && ok && parent.Values["name"] != v.unchecked.store[o.parentID()].Values["name"]
	},
	// A name that a resource of another type gives up "already exists".
	"name_from_other_type": func(v violation, address string, o object) bool {
		holder := addressOf(v.state.ids(), v.store.find(o.Kind, o.parentID(), o.Values["name"]))
		resourceType, _, _ := strings.Cut(address, ".")
		return holder != "" && !strings.HasPrefix(holder, resourceType+".")
	},
}

// known returns the name of a known violation if such explain every error, or else "".
func (v violation) known() (name string) {
	explained := func(d tfcli.Diagnostic) bool {
		o, ok := v.unchecked.store[v.unchecked.state.ids()[d.Address]]
		for known, matches := range knownViolations {
			if ok && strings.Contains(d.Summary, "already exists") && matches(v, d.Address, o) {
				name = known
				return true
			}
		}
		return false
	}
	if len(slices.DeleteFunc(v.checked.Errors(), explained)) > 0 {
		return ""
	}
	return name
}
