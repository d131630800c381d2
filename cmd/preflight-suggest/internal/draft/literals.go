package draft

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/evidence"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// An example can only make up an id that the API assigns. Such a literal is evidence of nothing.
var madeUpID = regexp.MustCompile(`(?i)\d{3}|[0-9a-f]{8}|(?-i:^[A-Z]+\d[A-Z\d]{3,}$)|\d[a-z]+\d[a-z]+\d|^-?\d+$|id\b|[<{.]|xxx|example|your`)

// tally weighs the references to a kind against the literals that name none of its objects.
type tally struct {
	references int
	against    []evidence.Use
}

// weighLiterals doubts the checks that the examples would fail, unless several other types show what
// the name means. It also doubts a kind whose names are mostly made up on the spot, as tags are if
// the API creates them.
func (d *Draft) weighLiterals() {
	byKind := map[*kind]tally{}
	type usage struct {
		name string
		kind *kind
	}
	shown := map[usage]bool{}
	for a, c := range d.checks {
		for _, k := range c.kinds() {
			shown[usage{a.Name(), k}] = shown[usage{a.Name(), k}] || d.references(a) != nil
		}
	}
	names := d.indexNames()
	for _, c := range d.sortedChecks() {
		if c.sibling != nil || c.choices == nil {
			continue
		}
		t, first := d.tallyOf(c), c.kinds()[0]
		switch {
		case c.doubt != "" || t.against == nil:
		case t.against[0].Document:
			c.doubt = fmt.Sprintf("it is set to a document at %s", t.against[0].At)
		case c.attribute.Scalar() && !first.isCatalogue() && isCalledAfter(c.attribute, first.key.Owner) && names.isConvention(c.attribute, c.kinds()):
			// The literal stands for an object of the reader's own.
		case len(t.against) > t.references:
			c.doubt = fmt.Sprintf("it is set to %q at %s, which nothing there creates", t.against[0].Literal, t.against[0].At)
		}
		for _, k := range c.kinds() {
			if k.key.Configurable && !k.isCatalogue() && shown[usage{c.attribute.Name(), k}] && isCalledAfter(c.attribute, k.key.Owner) {
				byKind[k] = tally{byKind[k].references + t.references, append(byKind[k].against, t.against...)}
			}
		}
	}
	for k, t := range byKind {
		values := map[string]bool{}
		for _, use := range t.against {
			values[use.Literal] = true
		}
		if len(t.against) > t.references && len(values) >= 5 {
			k.doubt = fmt.Sprintf("most examples use names that they do not create, such as %q at %s", t.against[0].Literal, t.against[0].At)
		}
	}
}

var quotedValue = regexp.MustCompile("[`\"']([\\w*/]+)[`\"']")

// tallyOf also notes the check's keywords, from the examples and from its description.
func (d *Draft) tallyOf(c *check) (t tally) {
	a, kinds := c.attribute, c.kinds()
	// A number in an attribute such as port is no id, unless an example shows one there.
	_, key := splitName(a)
	takesIDs := a.Holds == provider.Text || key != "" || d.references(a) != nil
	for _, use := range d.evidence.Uses[a] {
		switch {
		case use.To != nil:
			t.references++
		case use.Document:
			return tally{against: []evidence.Use{use}}
		case slices.ContainsFunc(kinds, func(k *kind) bool { return d.isShownToExist(k, use) }):
			t.references++
		case slices.Contains(keywords, use.Literal):
			c.keywords = append(c.keywords, use.Literal)
		case d.locates(a) && !kinds[0].isCatalogue(): // a parent must exist, so it was made elsewhere
		case isPlace(a) && kinds[0].isCatalogue() && len(kinds[0].values) == 0: // nothing tells which places there are
		case a.List && lastNoun(kinds[0].key.Owner) == "user" && key != "": // docs make up the people in such a list
		case !slices.ContainsFunc(kinds, isAssigned) || !madeUpID.MatchString(use.Literal) || !takesIDs:
			t.against = append(t.against, use)
		}
	}
	for _, m := range quotedValue.FindAllStringSubmatch(d.textAbout(a), -1) {
		if slices.Contains(keywords, strings.Split(m[1], "/")[0]) {
			c.keywords = append(c.keywords, m[1])
		}
	}
	slices.Sort(c.keywords)
	c.keywords = slices.Compact(c.keywords)
	return t
}

// isAssigned reports whether the API chooses the keys of a kind.
func isAssigned(k *kind) bool {
	return !k.key.Configurable && (!k.isCatalogue() || slices.Contains(idWords, k.key.Name()))
}

// isShownToExist reports whether the same file creates the object that a literal names, or any
// example looks it up.
func (d *Draft) isShownToExist(k *kind, use evidence.Use) bool {
	if k.values[use.Literal] != nil {
		return true
	}
	for _, key := range k.providers {
		if slices.ContainsFunc(d.evidence.Uses[key], func(u evidence.Use) bool { return u.Literal == use.Literal && u.At.File == use.At.File }) {
			return true
		}
		lookedUp := d.provider.Attribute("data." + key.String())
		if slices.ContainsFunc(d.evidence.Uses[lookedUp], func(u evidence.Use) bool { return u.Literal == use.Literal }) {
			return true
		}
	}
	return false
}
