package check

import (
	"fmt"
	"strings"
)

// Sentences says in words what a tree checks. Both maps are keyed by the address of an
// attribute or block, which is "" for the resource.
type Sentences struct {
	// Values has an entry for each attribute that is checked, even if that is empty.
	Values map[string][]string
	Rules  map[string][]*Check
}

// Add notes what c, which applies at an address, checks.
func (s *Sentences) Add(c *Check, address string) {
	if s.Values == nil {
		s.Values, s.Rules = map[string][]string{}, map[string][]*Check{}
	}
	switch {
	case c.Op == OpProvide || c.Op == OpMistake:
	case c.IsRule():
		s.Rules[address] = append(s.Rules[address], c)
	case c.Structural() && c.Description == "":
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
