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
			c.attribute, c.assumed, c.evidence = d.ownName(t), true, "users choose it"
		}
		if c.attribute != nil {
			c.choices = []choice{{kinds: []*kind{d.kindOf(c.attribute)}}}
			d.checks[c.attribute] = c
		}
	}
}

// ownName returns the attribute in which users name an object, such as name or role_name, or nil. The
// username of anything but a user is a login elsewhere.
func (d *Draft) ownName(t *provider.Type) *attribute {
	names := []*attribute{t.Attributes["name"]}
	for _, a := range t.Sorted() {
		if word := lastWord(a.Path); word == "name" || lastNoun(t) == "user" && (word == "username" || word == "login") {
			names = append(names, a)
		}
	}
	return d.nameAmong(slices.DeleteFunc(names, func(a *attribute) bool { return a == nil || !namesItsOwner(a) }))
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
