package tally

import "github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"

// Check identifies an attribute's checks, or a rule.
type Check struct {
	Type       string
	DataSource bool
	// Name is empty for the type as a whole.
	Name string
}

// CheckOf returns the check that a line is about.
func CheckOf(line *reportfile.Line) Check {
	return Check{Type: line.Type, DataSource: line.DataSource, Name: line.Check}
}

// String is the check's skip entry, with "data." before that of a data source.
func (c Check) String() string {
	text := c.Type
	if c.DataSource {
		text = "data." + text
	}
	if c.Name != "" {
		text += "." + c.Name
	}
	return text
}
