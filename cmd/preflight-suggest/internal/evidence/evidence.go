// Package evidence collects what the docs, examples, tests and code of a provider show. It only
// reads files, and decides nothing.
package evidence

import (
	"fmt"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/gocode"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// Evidence is all that a checkout shows. Its lists have docs and examples before tests, and are
// otherwise in the order of the files.
type Evidence struct {
	Uses map[*provider.Attribute][]Use
	// Imports has the ids in the documented import commands and blocks.
	Imports map[*provider.Type][]string
	// Objects has the blocks of each type, in one list for each configuration that has any.
	Objects map[*provider.Type][][]Object
	// Descriptions has what the pages of the resources say of their attributes.
	Descriptions map[*provider.Attribute]string
	Code         *gocode.Code

	// Snippets counts the configurations, including those that do not parse.
	Snippets int
	// Unparsed has those, and the Go files that do not parse.
	Unparsed []Problem
}

// Place is a line in a file of the checkout.
type Place struct {
	File string
	Line int
}

func (p Place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// Use is a value that a configuration gives to an attribute, or to an element of it. Exactly one
// of To, Literal and Document is set.
type Use struct {
	Attribute *provider.Attribute
	// To is the attribute whose value it gets unchanged.
	To      *provider.Attribute
	Literal string
	// Document means a value that cannot be a name, such as the text of a file.
	Document bool
	// Siblings has the literals in the same block, by the names of their attributes.
	Siblings map[string]string
	// In is the block around the value. Target is that of To, if it is a resource of the same configuration.
	In, Target Object
	At         Place
}

// Object is a block at the top of a configuration.
type Object struct {
	Label string
	// Source has the text of each argument at the top, such as name, count or provider.
	Source map[string]string
	At     Place
}

// Problem says why something does not parse.
type Problem struct {
	At     Place
	Reason string
}
