package draft

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// A target is a kind that an example refers to, with the literals beside that reference.
type target struct {
	kind     *kind
	siblings map[string]string
}

// isNamedBy reports whether a sibling's value is the noun of the target, as in type = "volume".
func (t target) isNamedBy(sibling *attribute) bool {
	value := wordsOf(t.siblings[sibling.Name()])
	return len(value) > 0 && mentions(nounOf(t.kind.key.Owner), value)
}

// siblingThatChooses returns the attribute that says which kind a names, or nil. That is the
// target_type beside a target_id, or any type whose values are the nouns of the targets.
func (d *Draft) siblingThatChooses(a *attribute, targets []target) *attribute {
	stem, _ := splitName(a)
	if slices.ContainsFunc(targets, func(t target) bool { return mentions(stem, []string{lastNoun(t.kind.key.Owner)}) }) {
		return nil // its own name says so
	}
	prefix := strings.Join(stem, "_") + "_"
	if len(stem) == 0 || prefix == "value_" {
		prefix = ""
	}
	var byName, byValues *attribute
	for _, s := range a.Owner.Sorted() {
		word := lastWord(s.Name())
		if s == a || s.Block() != a.Block() || word != "type" && word != "kind" || !s.Configurable || s.Holds != provider.Text || s.List {
			continue
		}
		if s.Name() == prefix+word {
			byName = s
		}
		if slices.ContainsFunc(targets, func(t target) bool { return t.isNamedBy(s) }) && (byValues == nil || d.variety(s) > d.variety(byValues)) {
			byValues = s
		}
	}
	if prefix == "" {
		return cmp.Or(byValues, byName)
	}
	return cmp.Or(byName, byValues)
}

// variety counts the different literals that an attribute gets.
func (d *Draft) variety(a *attribute) int {
	literals := map[string]bool{}
	for _, use := range d.evidence.Uses[a] {
		literals[use.Literal] = true
	}
	return len(literals)
}

// choicesAmong groups the targets by the value of a sibling, which may be nil.
func choicesAmong(targets []target, sibling *attribute) (choices []choice) {
	byValue := map[string][]*kind{}
	for _, t := range targets {
		value := ""
		if sibling != nil {
			// A plain "type" may be about something else, so its value must be the kind's noun.
			value = t.siblings[sibling.Name()]
			if value == "" || !strings.Contains(sibling.Name(), "_") && !t.isNamedBy(sibling) {
				continue
			}
		}
		byValue[value] = append(byValue[value], t.kind)
	}
	for _, value := range slices.Sorted(maps.Keys(byValue)) {
		choices = append(choices, choice{value, sortedKinds(byValue[value])})
	}
	return choices
}
