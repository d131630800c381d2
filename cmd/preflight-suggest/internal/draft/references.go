package draft

import (
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/evidence"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// draftReferences drafts the checks of the attributes that name other objects. Each step takes
// only the attributes that those before it have left.
func (d *Draft) draftReferences() {
	d.draftCatalogues()
	names := d.indexNames()
	for _, a := range d.attributes {
		if d.checks[a] == nil && d.mayRefer(a) {
			d.draftFromReferences(a, names)
		}
	}
	d.widen()
	names = d.indexNames()
	for _, a := range d.attributes {
		if d.checks[a] == nil && d.mayRefer(a) && a.Owner.Mode == provider.Resource {
			d.draftFromName(a, names)
		}
	}
	d.addDescribedKeys()
	d.weighLiterals()
}

// mayRefer reports whether an attribute could name another object. A resource's name does not,
// even if an example calls it after another. The key of a data source does, but its read checks that.
func (d *Draft) mayRefer(a *attribute) bool {
	switch {
	case !a.Configurable || a.Sensitive:
		return false
	case a.Owner.Mode == provider.Resource:
		return a.Path != "name"
	}
	if a.Nested() || namesItsOwner(a) || a.Owner.Mode == provider.DataSource && !a.Required { // the last only filters
		return false
	}
	// If no argument names the object, all of them together are its key.
	return a.Owner.Mode == provider.Ephemeral || slices.ContainsFunc(a.Owner.Sorted(), func(key *attribute) bool {
		return key.Configurable && key.Path != "id" && namesItsOwner(key)
	})
}

func (d *Draft) references(a *attribute) (all []evidence.Use) {
	for _, use := range d.evidence.Uses[a] {
		if use.To != nil && !use.To.Sensitive && use.To.Holds != provider.Other && d.canonical(use.To) != d.canonical(a) {
			all = append(all, use)
		}
	}
	return all
}

// draftFromReferences drafts a check if examples set the attribute to that of another object.
func (d *Draft) draftFromReferences(a *attribute, names *nameIndex) {
	references := d.references(a)
	if references == nil {
		return
	}
	var targets []target
	for _, use := range references {
		for _, k := range d.kindsBehind(use.To, names, map[*attribute]bool{a: true}) {
			targets = append(targets, target{k, use.Siblings})
		}
	}
	c := &check{attribute: a, sibling: d.siblingThatChooses(a, targets), evidence: cite(references)}
	c.choices = choicesAmong(targets, c.sibling)

	kinds := c.kinds()
	switch {
	case kinds == nil && c.sibling != nil:
		c.problem = "what it names may depend on " + c.sibling.Name() + ", and no example shows how"
	case kinds == nil:
		return
	case a.Owner.Mode != provider.Resource && slices.ContainsFunc(kinds, func(k *kind) bool { return k.key.Owner.Name == a.Owner.Name }):
		return
	case c.sibling != nil:
	case isFreeText(a):
		c.doubt = "its name suggests that it takes any text"
	case isLoginElsewhere(a) && sharedWords(a.Owner, kinds[0].key.Owner) == 0:
		c.doubt = "it has a secret beside it, so it may be a login elsewhere"
	case isVague(a) && kinds[0].key.Owner != a.Owner && !isCalledAfter(a, kinds[0].key.Owner):
		c.doubt = "its name suggests that it takes other types too"
	case len(references) == 1 && kinds[0].key.Configurable && !sharesWord(a, kinds[0].key.Owner) && !d.isDescribedAs(a, kinds[0]):
		c.doubt = "one example is all that ties it to that type"
	case names.isMisnamed(a, kinds):
		c.doubt = "it is called after " + names.kindCalledLike(a).key.Owner.String() + ", which no example shows"
	default:
		c.doubt = d.doubtOfRelatives(a, kinds)
	}
	d.checks[a] = c
}

// widen adds kinds to a check if another attribute of the same name takes those as well. It adds no
// kind that has no look-up, or that fits the attribute's name or type less well than its own.
func (d *Draft) widen() {
	closeness := func(k *kind, c *check) int { return sharedWords(k.key.Owner, c.attribute.Owner) }
	for _, peers := range d.indexNames().peers {
		widest := slices.MaxFunc(peers, func(a, b *check) int { return len(a.kinds()) - len(b.kinds()) }).kinds()
		for _, c := range peers {
			own := c.kinds()
			if !containsAll(widest, own) {
				continue
			}
			more := slices.DeleteFunc(slices.Clone(widest), func(k *kind) bool {
				found, _ := d.lookupOf(k)
				unlike := isCalledAfter(c.attribute, own[0].key.Owner) && !strings.HasSuffix(lastNoun(k.key.Owner), lastNoun(own[0].key.Owner))
				return found == nil || unlike || closeness(k, c) < closeness(own[0], c)
			})
			c.choices[0].kinds = sortedKinds(append(own, more...))
		}
	}
}

func containsAll(all, some []*kind) bool {
	return !slices.ContainsFunc(some, func(k *kind) bool { return !slices.Contains(all, k) })
}

// kindsBehind returns the kinds of the values that an attribute has. It follows attributes that
// only pass a value on, as the network of a server does.
func (d *Draft) kindsBehind(a *attribute, names *nameIndex, seen map[*attribute]bool) (kinds []*kind) {
	a = d.canonical(a)
	if seen[a] || a.Configurable && mainKey(a.Owner) != nil { // the argument of a listing is no key
		return nil
	}
	seen[a] = true
	if c := d.checks[a]; c != nil && c.sibling == nil && c.choices != nil && c.kinds()[0].isCatalogue() {
		return c.kinds()
	}
	if d.mayRefer(a) && a.Owner.Mode == provider.Resource {
		for _, use := range d.references(a) {
			kinds = append(kinds, d.kindsBehind(use.To, names, seen)...)
		}
	}
	if kinds != nil {
		return kinds
	}
	if !namesItsOwner(a) && !isListed(a) && (a.Configurable || slices.Contains(idWords, lastWord(a.Path))) {
		if k := names.kindCalledLike(a); k != nil {
			return []*kind{k}
		}
	}
	return []*kind{d.kindOf(a)}
}

// isMisnamed reports whether an id is called after another resource than those which the examples show.
func (x *nameIndex) isMisnamed(a *attribute, kinds []*kind) bool {
	stem, key := splitName(a)
	if key != "id" || slices.ContainsFunc(kinds, func(k *kind) bool { return isCalledAfter(a, k.key.Owner) || k.key.Name() == a.Name() }) {
		return false
	}
	namesake := x.kindCalledLike(a)
	return namesake != nil && !namesake.isCatalogue() && lastNoun(namesake.key.Owner) == stem[len(stem)-1] && namesake.key.Owner != a.Owner
}

// doubtOfRelatives doubts an attribute such as policies if its provider has many sorts of policy
// that are as close to it as those which the examples happen to show.
func (d *Draft) doubtOfRelatives(a *attribute, kinds []*kind) string {
	stem, _ := splitName(a)
	shown := kinds[0].key.Owner
	if len(stem) != 1 || stem[0] != lastNoun(shown) || len(nounOf(shown)) == 1 {
		return ""
	}
	var others []string
	for name, t := range d.provider.Resources {
		k := d.kinds[t.Attributes[kinds[0].key.Path]]
		if lastNoun(t) == stem[0] && !slices.Contains(kinds, k) && sharedWords(t, a.Owner) >= sharedWords(shown, a.Owner) {
			others = append(others, name)
		}
	}
	if len(others) < 3 {
		return ""
	}
	return fmt.Sprintf("it may also name %s, or %d other types that no example shows", slices.Min(others), len(others)-1)
}

// sharedWords counts the words with which the nouns of both types start.
func sharedWords(a, b *provider.Type) (n int) {
	first, second := nounOf(a), nounOf(b)
	for n < len(first) && n < len(second) && first[n] == second[n] {
		n++
	}
	return n
}

// cite names the first reference to each of a few targets, and counts the rest.
func cite(references []evidence.Use) string {
	var cited []string
	seen := map[*attribute]bool{}
	for _, use := range references {
		if !seen[use.To] && len(cited) < 3 {
			cited = append(cited, fmt.Sprintf("%s at %s", use.To, use.At))
		}
		seen[use.To] = true
	}
	text := "it is set to " + strings.Join(cited, ", and to ")
	if more := len(references) - len(cited); more > 0 {
		text += fmt.Sprintf(" (and %d more)", more)
	}
	return text
}
