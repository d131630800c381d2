package check

import (
	"fmt"
	"slices"
	"strings"
)

// Sentences says in words what a tree checks. The maps are keyed by the address of an
// attribute or block, which is "" for the resource.
type Sentences struct {
	// Values has an entry for each attribute that is checked, even if that is empty.
	Values map[string][]string
	Rules  map[string][]*Check
	// Derived has the derived attributes that are checked, by their first source.
	Derived map[string][]DerivedSentences
}

// DerivedSentences says what is checked of one derived attribute.
type DerivedSentences struct {
	Name      string
	Sentences []string
}

// Add notes what c, which applies at an address, checks.
func (s *Sentences) Add(c *Check, address string) {
	if s.Values == nil {
		s.Values, s.Rules, s.Derived = map[string][]string{}, map[string][]*Check{}, map[string][]DerivedSentences{}
	}
	switch {
	case c.OnlyDeclares() || c.Op == OpMistake:
	case c.IsRule():
		s.Rules[address] = append(s.Rules[address], c)
	case c.Structural() && c.Description == "":
		if d := c.Derivation(); d != nil && len(d.From) > 0 {
			s.addDerived(c, d.From[0])
			return
		}
		if c.Op == OpField {
			address = strings.TrimPrefix(address+"."+c.Name, ".")
		}
		for _, part := range c.Parts {
			s.Add(part, address)
		}
	default:
		s.Values[address] = append(s.Values[address], c.Sentence())
	}
}

// addDerived describes a derived attribute at the top-level attribute that has its first source.
func (s *Sentences) addDerived(c *Check, source string) {
	var own Sentences
	for _, part := range c.Parts {
		own.Add(part, c.Name)
	}
	address, _, _ := strings.Cut(source, ".")
	if sentences := own.Values[c.Name]; sentences != nil {
		s.Derived[address] = append(s.Derived[address], DerivedSentences{c.Name, slices.Compact(sentences)})
	}
}

// Sentence returns c's description as a sentence, or "" if there is nothing to say.
func (c *Check) Sentence() string {
	switch text := strings.TrimSpace(c.Description); {
	case text != "":
		return strings.TrimSuffix(text, ".") + "."
	case c.Op == OpExists && c.Names.WarnIfMissing:
		return fmt.Sprintf("The %s should exist.", c.Name)
	case c.Op == OpExists:
		return fmt.Sprintf("The %s must exist.", c.Name)
	case c.Op == OpAvailable:
		return fmt.Sprintf("No other %s may have this name.", c.Name)
	case c.Op == OpQuota:
		return fmt.Sprintf("The plan must fit the quota of %s.", c.Quota.Name)
	}
	return ""
}
