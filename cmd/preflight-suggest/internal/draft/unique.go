package draft

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// draftUniqueNames drafts a check for duplicates on each name that users choose. Many APIs let objects
// share a name, so the check is in doubt unless something shows that the name identifies one.
func (d *Draft) draftUniqueNames() {
	referrers := d.referrers()
	for _, t := range d.provider.Types() {
		if t.Mode != provider.Resource {
			continue
		}
		names := d.ownNames(t)
		key, why := d.locatingName(t)
		c := &check{attribute: key, unique: true, evidence: why}
		for _, name := range names {
			if why := d.whyUnique(name, referrers[name]); c.attribute == nil && why != "" {
				c.attribute, c.evidence = name, why
			}
		}
		if c.attribute == nil && names != nil {
			c.attribute, c.assumed, c.evidence = names[0], true, "users choose it"
		}
		if c.attribute != nil {
			c.choices = []choice{{kinds: []*kind{d.kindOf(c.attribute)}}}
			d.checks[c.attribute] = c
		}
	}
}

// ownNames returns the attributes in which users name an object, such as name, role_name or slug, the
// likeliest first. The username of anything but a user is a login elsewhere.
func (d *Draft) ownNames(t *provider.Type) (names []*attribute) {
	candidates := []*attribute{cmp.Or(t.Attributes["name"], t.Attributes["label"])}
	for _, a := range t.Sorted() {
		word := lastWord(a.Path)
		isKey := slices.Contains(nameWords, word) || a.Required && a.Path != "id" && (word == "id" || word == "key")
		if namesItsOwner(a) && isKey || lastNoun(t) == "user" && isLogin(a) {
			candidates = append(candidates, a)
		}
	}
	for _, a := range candidates {
		if a != nil && a.Scalar() && d.isChosen(a) {
			names = append(names, a)
		}
	}
	return names
}

func isLogin(a *attribute) bool { return a.Path == "username" || a.Path == "login" }

// isChosen reports whether users make up an attribute's value, rather than name another object.
func (d *Draft) isChosen(a *attribute) bool {
	c := d.checks[a]
	return a.Configurable && !a.Sensitive && (c == nil || c.doubt != "" && d.isOwnName(a))
}

// locatingName returns the name by which the provider finds its object, with the evidence for that, or nil.
func (d *Draft) locatingName(t *provider.Type) (*attribute, string) {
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
	return nil, ""
}

// nameAmong returns the attribute that is the object's own name, where the others are its parents.
func (d *Draft) nameAmong(identity []*attribute) *attribute {
	own := slices.DeleteFunc(slices.Clone(identity), func(a *attribute) bool { return !d.isChosen(a) })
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

// Docs say "a unique name" of many names that the API lets objects share, so that is not enough.
var saysUnique = regexp.MustCompile(`(?i)\b(must|has to|needs to) be (\w+ )?unique\b|\bunique (within|per|across)\b|\buniquely identifies\b`)

// whyUnique returns the evidence that a name identifies an object, or "". referrer may be nil.
func (d *Draft) whyUnique(name, referrer *attribute) string {
	t := name.Owner
	own, lookup := d.codeOf(t), d.codeOf(d.provider.DataSources[t.Name])
	switch {
	case saysUnique.MatchString(d.textAbout(name)):
		return "its description says so"
	case own.RefusesName && lastWord(name.Path) == "name":
		return "Create has an error for a name in use"
	case isLogin(name) || name.Path == "slug":
		return fmt.Sprintf("a %s identifies an object", name.Path)
	case lookup.FindsSeveral || !name.Required:
		return ""
	case referrer != nil:
		return fmt.Sprintf("%s refers to the object by it", referrer)
	case lookup.GetsByName && name.Path == "name":
		return "its data source gets one object by it"
	}
	return ""
}

// referrers returns, for each key, an attribute of another type that is called after the key's type, and
// that examples set to the key.
func (d *Draft) referrers() map[*attribute]*attribute {
	all := map[*attribute]*attribute{}
	for _, c := range d.sortedChecks() {
		a := c.attribute
		for _, use := range d.references(a) {
			key := d.canonical(use.To)
			if c.doubt == "" && a.Owner.Mode == provider.Resource && a.Owner != key.Owner && isCalledAfter(a, key.Owner) {
				all[key] = cmp.Or(all[key], a)
			}
		}
	}
	return all
}
