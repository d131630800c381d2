// Package draft decides which checks the evidence supports, applies the author's decisions, and
// writes the checks as Go.
package draft

import (
	"cmp"
	"maps"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/decisions"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/evidence"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/gocode"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

type attribute = provider.Attribute

// Draft has the checks of a provider, including those that are left out.
type Draft struct {
	provider *provider.Provider
	evidence *evidence.Evidence
	// attributes has all that can hold a key, in order.
	attributes []*attribute
	checks     map[*attribute]*check
	// kinds has each kind under the key of each type that provides it.
	kinds map[*attribute]*kind
}

// A check says that an attribute names an object which must exist or, if unique is set, a new one.
type check struct {
	attribute *attribute
	unique    bool
	// assumed means that nothing shows the name to be unique.
	assumed bool
	// choices has one element, unless a sibling chooses among them.
	choices []choice
	sibling *attribute
	// keywords are values that name no object.
	keywords []string

	// evidence says why the check was drafted. A doubt leaves it out until the author accepts it, and
	// a problem until that is mended.
	evidence, doubt, problem string
	accepted, isError        bool
}

// A choice has the kinds of which an attribute may name any, if its sibling has that value.
type choice struct {
	value string
	kinds []*kind
}

// A kind is the set of values that an attribute has among all objects, such as the names of roles.
type kind struct {
	// key is an attribute of a resource or, for a catalogue, of a data source.
	key *attribute
	// variable is set for a hand-written kind that no type of the provider has. Its key is then the
	// attribute that is checked.
	variable string
	// providers has the key of each resource that creates such objects. A kind that only finds
	// duplicates has none.
	providers []*attribute
	name      string
	// parents are the attributes beside the key within which it is unique.
	parents []*attribute
	lookup  *lookup
	// values has the literals that are known to be in a catalogue, each with an attribute that gets it.
	values map[string]*attribute
	// decision is the author's, and may be empty.
	decision       decisions.Kind
	doubt, problem string
}

// New drafts the checks. It fails if a decision does not fit the provider.
func New(p *provider.Provider, found *evidence.Evidence, decided *decisions.File) (*Draft, error) {
	d := &Draft{provider: p, evidence: found, checks: map[*attribute]*check{}, kinds: map[*attribute]*kind{}}
	for _, t := range p.Types() {
		for _, a := range t.Sorted() {
			if a.Holds != provider.Other {
				d.attributes = append(d.attributes, a)
			}
		}
	}
	d.draftReferences()
	d.draftUniqueNames()
	return d, d.decide(decided)
}

func (d *Draft) sortedChecks() (all []*check) {
	for _, a := range slices.SortedFunc(maps.Keys(d.checks), provider.Compare) {
		all = append(all, d.checks[a])
	}
	return all
}

// codeOf returns what the code of a type shows, which is nothing if that was not found.
func (d *Draft) codeOf(t *provider.Type) *gocode.Type {
	return cmp.Or(d.evidence.Code.Types[t], &gocode.Type{})
}

// textAbout returns what the docs say of an attribute, or else its description in the schema.
func (d *Draft) textAbout(a *attribute) string {
	return cmp.Or(d.evidence.Descriptions[a], a.Description)
}

func (c *check) live() bool { return c.doubt == "" && c.problem == "" }

// kinds returns those of all choices.
func (c *check) kinds() (all []*kind) {
	for _, choice := range c.choices {
		all = append(all, choice.kinds...)
	}
	return sortedKinds(all)
}

// kindsOf returns the kinds that an attribute refers to.
func (d *Draft) kindsOf(a *attribute) []*kind {
	if c := d.checks[a]; c != nil && !c.unique {
		return c.kinds()
	}
	return nil
}

func sortedKinds(kinds []*kind) []*kind {
	slices.SortFunc(kinds, func(a, b *kind) int {
		return cmp.Or(provider.Compare(a.key, b.key), cmp.Compare(a.variable, b.variable), len(b.providers)-len(a.providers))
	})
	return slices.Compact(kinds)
}

func (k *kind) isCatalogue() bool { return k.variable != "" || k.key.Owner.Mode != provider.Resource }

// address returns what decisions call the kind.
func (k *kind) address() string { return cmp.Or(k.variable, k.key.String()) }
