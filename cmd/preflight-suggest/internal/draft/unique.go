package draft

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// draftUniqueNames drafts a check for duplicates on each name that users choose.
func (d *Draft) draftUniqueNames() {
	for _, t := range d.provider.Types() {
		if t.Mode != provider.Resource {
			continue
		}
		key, why := d.chosenKey(t)
		c := &check{attribute: key, unique: true, evidence: why}
		if key == nil {
			c.attribute, c.evidence = t.Attributes["name"], "users choose it"
			c.doubt = "nothing shows that two objects cannot share a name"
		}
		if a := c.attribute; a != nil && a.Configurable && a.Scalar() {
			c.choices = []choice{{kinds: []*kind{d.kindOf(a)}}}
			d.checks[a] = c
		}
	}
}

// chosenKey returns the attribute that users choose and that identifies an object, with the
// evidence for that, or nil.
func (d *Draft) chosenKey(t *provider.Type) (*attribute, string) {
	asks, id := d.asksOf(t), t.Attributes["id"]
	if key := d.nameAmong(asks); key != nil && !slices.Contains(asks, id) {
		return key, "Read finds the object by it"
	}
	if key := d.nameAmong(attributesIn(d.idParts(t))); key != nil {
		return key, "the id is made of it"
	}
	if parts := attributesIn(d.importParts(t)); !slices.Contains(parts, id) {
		if key := d.nameAmong(parts); key != nil {
			return key, "the docs import the object by it"
		}
	}
	source := d.provider.DataSources[t.Name]
	if source != nil && !d.coversParents(source, t) {
		return nil, ""
	}
	code := d.evidence.Code.Types[source]
	for _, a := range t.Sorted() {
		if !a.Required || !namesItsOwner(a) || d.nameAmong([]*attribute{a}) != a {
			continue
		}
		if listed := d.listingOf(a); source == nil && listed != nil && !d.coversParents(listed.Owner, t) {
			continue
		}
		if saysUnique.MatchString(cmp.Or(d.evidence.Descriptions[a], a.Description)) {
			return a, "its description says so"
		}
		if code != nil && !code.FindsSeveral && source.Attributes[a.Path] != nil && source.Attributes[a.Path].Required {
			return a, "its data source finds one object by it"
		}
	}
	return nil, ""
}

// Docs say "a unique name" of many names that the API lets objects share, so that is not enough.
var saysUnique = regexp.MustCompile(`(?i)\bmust be (\w+ )?unique\b`)

// coversParents reports whether a data source takes each attribute within which a name may be unique.
func (d *Draft) coversParents(source, resource *provider.Type) bool {
	return !slices.ContainsFunc(resource.Sorted(), func(a *attribute) bool {
		mayBeParent := a.Scalar() && !a.Nested() && (d.kindsOf(a) != nil || a.Path == "type") && (a.Required || strings.HasPrefix(a.Path, "parent"))
		return mayBeParent && (source.Attributes[a.Path] == nil || !source.Attributes[a.Path].Configurable)
	})
}

// nameAmong returns the attribute that is the object's own name, where the others are its parents.
func (d *Draft) nameAmong(identity []*attribute) *attribute {
	var own []*attribute
	for _, a := range identity {
		if c := d.checks[a]; a.Configurable && !a.Sensitive && (c == nil || c.doubt != "" && d.isOwnName(a)) {
			own = append(own, a)
		}
	}
	for _, a := range own {
		if namesItsOwner(a) {
			return a
		}
	}
	for _, a := range own {
		if a.Required && slices.Contains([]string{"name", "path", "key"}, lastWord(a.Path)) {
			return a
		}
	}
	return nil
}

// parentsOfName returns the attributes within which a name that has no look-up is unique: the
// others in its import id, or else all that refer to one other object.
func (d *Draft) parentsOfName(key *attribute) (parents []*attribute) {
	imported := attributesIn(d.importParts(key.Owner))
	for _, a := range key.Owner.Sorted() {
		identifies := slices.Contains(imported, a) || slices.Contains(attributesIn(d.idParts(key.Owner)), a)
		if a != key && a.Scalar() && a.Configurable && !a.Nested() && (identifies || d.kindsOf(a) != nil || slices.Contains(scopes, a.Path)) {
			parents = append(parents, a)
		}
	}
	return parents
}
