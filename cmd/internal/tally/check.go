package tally

import "github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"

// Check identifies an attribute's checks, or a rule.
type Check struct {
	Type                              string
	DataSource, Ephemeral, ActionType bool
	// Name is empty for the type as a whole.
	Name string
}

// CheckOf returns the check that a line is about.
func CheckOf(line *reportfile.Line) Check {
	return Check{Type: line.Type, DataSource: line.DataSource, Ephemeral: line.Ephemeral, ActionType: line.ActionType, Name: line.Check}
}

// String is the check's skip entry, with a prefix such as "data." unless it is a resource's.
func (c Check) String() string {
	text := c.Type
	switch {
	case c.DataSource:
		text = "data." + text
	case c.Ephemeral:
		text = "ephemeral." + text
	case c.ActionType:
		text = "action." + text
	}
	if c.Name != "" {
		text += "." + c.Name
	}
	return text
}
