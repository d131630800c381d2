// Package evidence collects what a provider's checkout shows of its references and import ids.
// It only reads files, and decides nothing.
package evidence

import (
	"fmt"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// Evidence is all that a checkout shows. Its lists have docs and examples before tests, and are
// otherwise in the order of the files.
type Evidence struct {
	References []Reference
	// NotNames has the attributes that are set to what cannot be a name, such as a document.
	NotNames map[*provider.Attribute]Place
	// Literals has the values that docs and examples give to top-level attributes.
	Literals map[*provider.Attribute][]string
	// ImportExamples has the documented imports of each resource.
	ImportExamples map[*provider.Type][]ImportExample
	// ImportTests has a test step for each resource that is imported by its id attribute.
	ImportTests map[*provider.Type]Place
	// Sources has the resources whose code was recognised.
	Sources map[*provider.Type]Source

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

// Reference says that a configuration sets From, or an element of it, to the value of To.
type Reference struct {
	From, To *provider.Attribute
	At       Place
}

// ImportExample is the id in a documented import command or block.
type ImportExample struct {
	ID string
	At Place
}

// Problem says why something does not parse.
type Problem struct {
	At     Place
	Reason string
}

// Source is what a resource's Go code shows.
type Source struct {
	// At is where the resource is declared. Types that share it are aliases.
	At       Place
	Importer Importer
	// ImportsInto is the attribute that a PassThrough importer sets.
	ImportsInto string
	// ID is what Create gives to SetId, if it calls that itself.
	ID *Expression
	// ReadIgnoresID means that the Read of an SDK resource never asks for the id.
	ReadIgnoresID bool
}

// Importer says how a resource is imported.
type Importer int

// The sorts of importer.
const (
	NoImporter  Importer = iota
	MayInherit           // it has none of its own, but embeds another type
	PassThrough          // it stores the import id in one attribute
	Custom
)

// Expression is Go code that builds an id.
type Expression struct {
	Code string
	At   Place
	// Parts is nil unless the code only joins attributes and fixed text.
	Parts []Part
}

// Part is a piece of an id: the value of an attribute or, if that is nil, fixed text.
type Part struct {
	Attribute *provider.Attribute
	Text      string
}

// Spell returns the parts in the form "{database}.{name}".
func Spell(parts []Part) string {
	var b strings.Builder
	for _, part := range parts {
		if part.Attribute != nil {
			b.WriteString("{" + part.Attribute.Path + "}")
		} else {
			b.WriteString(part.Text)
		}
	}
	return b.String()
}
