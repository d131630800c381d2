package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// A catalogue is a kind that no resource creates, such as regions. Examples seldom refer to one:
// they spell its values out.

// draftCatalogues drafts the checks of attributes that are called after a catalogue, and either
// refer to it or get a literal that is known to be in it. That keeps the size of a database out of
// the sizes of servers.
func (d *Draft) draftCatalogues() {
	byWord := map[string][]*attribute{}
	for _, a := range d.attributes {
		if stem, _ := splitName(a); len(stem) > 0 && d.mayRefer(a) && a.Owner.Mode == provider.Resource {
			byWord[stem[len(stem)-1]] = append(byWord[stem[len(stem)-1]], a)
		}
	}
	for _, c := range d.catalogues() {
		candidates := slices.Clone(byWord[lastNoun(c.key.Owner)])
		for before := -1; before != len(candidates); {
			before = len(candidates)
			candidates = slices.DeleteFunc(candidates, func(a *attribute) bool { return d.join(a, c) })
		}
	}

	// Such an attribute may take other keys too, as an image may be a slug or the id of a snapshot.
	names := d.indexNames()
	for _, c := range d.sortedChecks() {
		kinds := c.kinds()
		for _, use := range d.references(c.attribute) {
			kinds = append(kinds, d.kindsBehind(use.To, names, map[*attribute]bool{c.attribute: true})...)
		}
		c.choices[0].kinds = sortedKinds(kinds)
	}
}

// join drafts the check of an attribute if the evidence ties it to the catalogue.
func (d *Draft) join(a *attribute, c *kind) bool {
	if a.Holds == provider.Number && c.key.Holds != provider.Number {
		return false
	}
	why := ""
	for _, use := range d.evidence.Uses[a] {
		switch {
		case why != "":
		case use.To != nil && d.canonical(use.To) == c.key:
			why = fmt.Sprintf("it is set to %s at %s", use.To, use.At)
		case c.values[use.Literal] != nil && !isOutsider(a, c.key.Owner, c.values[use.Literal].Owner):
			why = fmt.Sprintf("it is set to %q at %s, as is %s", use.Literal, use.At, c.values[use.Literal])
		}
	}
	if why == "" {
		return false
	}
	d.learn(c, a)
	d.checks[a] = &check{attribute: a, choices: []choice{{kinds: sortedKinds(append(d.kindsOf(a), c))}}, evidence: why}
	return true
}

// learn notes that the literals of an attribute are in the catalogue.
func (d *Draft) learn(c *kind, a *attribute) {
	for _, use := range d.evidence.Uses[a] {
		// A small number is too common to tie two attributes together.
		if strings.Trim(use.Literal, "0123456789") == "" && len(use.Literal) < 5 {
			continue
		}
		if c.values[use.Literal] == nil && !slices.Contains(keywords, use.Literal) {
			c.values[use.Literal] = a
		}
	}
}

// catalogues returns the keys of the data sources for which there is no resource. The values that
// are known at first are those by which examples look one up, or filter the listing.
func (d *Draft) catalogues() (all []*kind) {
	for _, a := range d.attributes {
		t := a.Owner
		isKey := slices.Contains(keyWords, lastWord(a.Name())) && (isListed(a) || a.Configurable && namesItsOwner(a))
		isList := isListed(a) && a == listIn(t)
		if t.Mode != provider.DataSource || d.provider.Resources[singular(t.Name)] != nil || !isKey && !isList {
			continue
		}
		key := d.canonical(a)
		if key.Owner.Mode != provider.DataSource {
			continue
		}
		c := d.kindOf(key)
		if c.values == nil {
			c.values = map[string]*attribute{}
			all = append(all, c)
		}
		if a.Configurable {
			d.learn(c, a)
		} else if a == mainKey(t) {
			for _, filter := range t.Sorted() {
				if lastWord(filter.Name()) == "value" {
					d.learn(c, filter)
				}
			}
		}
	}
	return all
}

// mainKey returns the attribute of a listing that users are most likely to spell out, or nil.
func mainKey(t *provider.Type) *attribute {
	return cmp.Or(listedKey(t, slices.Concat(nameWords, idWords)), listIn(t))
}

// listedKey returns the attribute of a listing that is called by the first word possible, or nil.
func listedKey(t *provider.Type, words []string) *attribute {
	for _, word := range words {
		for _, a := range t.Sorted() {
			if isListed(a) && singular(a.Name()) == word {
				return a
			}
		}
	}
	return nil
}
