package oracle_test

import (
	"fmt"
	"maps"
	"slices"
)

// A config is the model of main.tf that the walk edits.
type config struct {
	blocks  []*block
	imports []pair // id and address; for one step only, as are moves
	moves   []pair
	foreign []pair // the type and name of each object that the other provider manages
}

type pair struct{ from, to string }

// A block is a resource block.
type block struct {
	serial              int // identifies the block, whatever its label
	kind                string
	resourceType, label string
	repeat              string   // "", "count" or "for_each"
	names               []string // one for each instance
	links               map[string]link
	after               int  // the serial of one more block under depends_on
	size                int  // of each instance; 0 if the kind has none
	aliased             bool // it uses the provider's second alias

	note, generation    string
	ignore              string // an attribute under ignore_changes
	unknown             string // an attribute whose value is unknown until apply; for one step only
	slow                bool   // it waits for another provider's data source; for one step only
	createBeforeDestroy bool
}

// A link is the value of a reference: an attribute of another block, or only text.
type link struct {
	style     linkStyle
	serial    int // of the target; 0 if there is none
	instance  int
	attribute string
	text      string // what a literal says
}

type linkStyle int

const (
	literal linkStyle = iota
	literalWithDependsOn
	expression
	foreignExpression // text names an object of the other provider
	foreignDependsOn
)

// next returns a copy to edit, without what lasts for one step.
func (c config) next() config {
	out := config{foreign: slices.Clone(c.foreign)}
	for _, b := range c.blocks {
		b = b.clone()
		b.unknown, b.slow = "", false
		out.blocks = append(out.blocks, b)
	}
	return out
}

func (b block) clone() *block {
	b.names, b.links = slices.Clone(b.names), maps.Clone(b.links)
	return &b
}

// target returns the block that l points at, or nil, and an instance that it has.
func (c config) target(l link) (*block, int) {
	for _, b := range c.blocks {
		if b.serial == l.serial {
			return b, min(l.instance, len(b.names)-1)
		}
	}
	return nil, 0
}

// spell returns what l's target is called now, or l's text if that is not known.
func (c config) spell(l link, ids map[string]string) string {
	b, i := c.target(l)
	switch {
	case b == nil:
		return l.text
	case l.attribute == "name":
		return b.names[i]
	case l.attribute != "id":
		return c.spell(b.links[l.attribute], ids)
	case ids[b.instanceAddress(i)] != "":
		return ids[b.instanceAddress(i)]
	}
	return l.text
}

func (b block) address() string { return b.resourceType + "." + b.label }

func (b block) instanceAddress(i int) string {
	switch b.repeat {
	case "count":
		return fmt.Sprintf("%s[%d]", b.address(), i)
	case "for_each":
		return fmt.Sprintf("%s[%q]", b.address(), b.names[i])
	}
	return b.address()
}
