package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/evidence"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// mergeKinds finds the types that provide one kind: those built by the same function, and those
// with like names to which one attribute refers, as to acme_role and acme_service_role.
func (d *Draft) mergeKinds() {
	for _, l := range d.allLinks() {
		for _, a := range l.kinds {
			for _, b := range l.kinds {
				base, other := d.kinds[a.key], d.kinds[b.key] // either may have been merged already
				if base != other && base.key.Path == other.key.Path && isVariantOf(other.key.Owner, base.key.Owner) {
					d.merge(base, other.key, fmt.Sprintf("%s provides it too: %s refers to both.", other.key.Owner, l.from))
				}
			}
		}
	}

	aliases := map[evidence.Place][]*provider.Type{}
	for _, t := range d.provider.Types() {
		if source, ok := d.evidence.Sources[t]; ok {
			aliases[source.At] = append(aliases[source.At], t)
		}
	}
	for _, k := range d.allKinds() {
		at := d.evidence.Sources[k.key.Owner].At
		for _, alias := range aliases[at] {
			key := alias.Attributes[k.key.Path]
			if d.kinds[k.key] == k && key != nil && d.kinds[key] != k && d.links[key] == nil {
				d.merge(k, key, fmt.Sprintf("%s provides it too: both are built at %s.", alias, at))
			}
		}
	}

	for _, l := range d.links {
		for i, k := range l.kinds {
			l.kinds[i] = d.kinds[k.key]
		}
		slices.SortFunc(l.kinds, compareKinds)
		l.kinds = slices.Compact(l.kinds)
	}
}

// merge makes key, and all that provide the same, provide base.
func (d *Draft) merge(base *kind, key *provider.Attribute, found string) {
	keys := []*provider.Attribute{key}
	if old := d.kinds[key]; old != nil {
		keys = append([]*provider.Attribute{old.key}, old.others...)
		base.found = append(base.found, old.found...)
	}
	for _, key := range keys {
		d.kinds[key] = base
	}
	base.others, base.found = append(base.others, keys...), append(base.found, found)
}

// isVariantOf reports whether t's name is that of base with more words before the last.
func isVariantOf(t, base *provider.Type) bool {
	words, baseWords := strings.Split(t.Noun(), "_"), strings.Split(base.Noun(), "_")
	return len(words) > len(baseWords) && words[len(words)-1] == baseWords[len(baseWords)-1] &&
		!slices.ContainsFunc(baseWords, func(word string) bool { return !slices.Contains(words, word) })
}

// nameKinds names each kind after its type, and after its key too if the type has several.
func (d *Draft) nameKinds() {
	kinds := d.allKinds()
	slices.SortStableFunc(kinds, func(a, b *kind) int { return d.rank(a.key) - d.rank(b.key) })
	taken := map[string]bool{}
	for _, k := range kinds {
		name := k.key.Owner.Noun()
		if taken[plainest(name)] || d.rank(k.key) == 2 {
			name += "_" + k.key.Path
		}
		for base, n := name, 2; taken[plainest(name)]; n++ {
			name = fmt.Sprintf("%s_%d", base, n)
		}
		taken[plainest(name)], k.name = true, strings.ReplaceAll(name, "_", " ")
	}
}

// rank is 0 for a resource's name, 1 for its id, and 2 for any other key.
func (d *Draft) rank(key *provider.Attribute) int {
	switch {
	case key.Path == "id":
		return 1
	case d.namesItsOwner(key) || d.formatOf(key.Owner).sameAsID == key:
		return 0
	}
	return 2
}

// plainest returns the form in which Verify takes two kinds for one that is spelt in two ways.
func plainest(kind string) string {
	return strings.TrimSuffix(strings.ToLower(strings.NewReplacer(" ", "", "_", "", "-", "").Replace(kind)), "s")
}

// chooseImportIDs gives each kind its import id and parents, or a doubt.
func (d *Draft) chooseImportIDs() {
	kinds := d.allKinds()
	spellings := map[string]string{}
	for _, k := range kinds {
		spellings[plainest(k.name)] = k.name
	}
	for _, k := range kinds {
		d.chooseImportID(k)
		k.doubt = cmp.Or(d.formatOf(k.key.Owner).doubt, k.doubt)
	}

	for _, k := range kinds {
		for i, p := range k.parents {
			if of := d.onlyKindOf(p.attribute); of != nil {
				k.parents[i].kind, of.isParent = of.name, of.isParent || k.doubt == ""
				continue
			}
			// No resource creates such a parent, as with a region.
			name := strings.ReplaceAll(p.attribute.Path, "_", " ")
			if spellings[plainest(name)] == "" {
				spellings[plainest(name)] = name
			}
			k.parents[i].kind = spellings[plainest(name)]
		}
		slices.SortStableFunc(k.parents, func(a, b parent) int { return d.depth(a.attribute) - d.depth(b.attribute) })
	}
}

// chooseImportID leaves its best guess in a kind of which it has a doubt.
func (d *Draft) chooseImportID(k *kind) {
	f := d.formatOf(k.key.Owner)
	k.found = append(slices.Clone(f.found), k.found...)
	k.id = []evidence.Part{{Attribute: k.key}}
	switch {
	case k.key.Path == "id" && f.byID:
		return
	case f.parts == nil:
		k.doubt = "nothing shows what its import id is made of"
		return
	case !slices.Contains(f.parts, k.id[0]):
		k.doubt = fmt.Sprintf("it is imported by %s, not by its %s", evidence.Spell(f.parts), k.key.Path)
		return
	}

	k.id = f.parts
	for _, part := range f.parts {
		a := part.Attribute
		if a == nil || a == k.key || slices.Contains(k.parents, parent{attribute: a}) {
			continue
		}
		k.parents = append(k.parents, parent{attribute: a})
		if d.namesItsOwner(a) || d.onlyKindOf(a) == nil && !d.namesItsOwner(k.key) {
			k.doubt = fmt.Sprintf("it is imported by %s, and nothing shows that %s is a parent", evidence.Spell(f.parts), a.Path)
		}
		for _, other := range k.others {
			if same := other.Sibling(a.Path); same == nil || !same.Scalar() {
				k.doubt = fmt.Sprintf("%s has no %s, which is in the import id", other.Owner, a.Path)
			}
		}
	}
}

// onlyKindOf returns the kind that an attribute refers to, or nil unless there is just one.
func (d *Draft) onlyKindOf(a *provider.Attribute) *kind {
	if l := d.links[a]; l != nil && len(l.kinds) == 1 {
		return l.kinds[0]
	}
	return nil
}

// depth counts the parents of the kind that an attribute refers to. It is -1 without one.
func (d *Draft) depth(a *provider.Attribute) int {
	if k := d.onlyKindOf(a); k != nil {
		return len(k.parents)
	}
	return -1
}

// findParentsOfLinks finds, beside each reference, the attributes that hold its kind's parents.
func (d *Draft) findParentsOfLinks() {
	for _, l := range d.links {
		l.parents = make([][]string, len(l.kinds))
		for i, k := range l.kinds {
			for _, p := range k.parents {
				name := p.attribute.Path
				if holder := d.holderOf(p, l.from); holder != nil {
					name = holder.Name()
				} else if l.doubt == "" {
					l.doubt = fmt.Sprintf("no attribute beside it holds the %s of the %s", p.kind, k.name)
				}
				l.parents[i] = append(l.parents[i], name)
			}
			if k.doubt != "" {
				l.doubt = fmt.Sprintf("the kind of %s is commented out", k.key)
			}
		}
	}
}

// holderOf returns the sibling of an attribute that holds a parent: the one with the parent's
// own name, or else the only one that refers to the parent's kind.
func (d *Draft) holderOf(p parent, beside *provider.Attribute) *provider.Attribute {
	want := d.onlyKindOf(p.attribute)
	if same := beside.Sibling(p.attribute.Path); same != nil && same != beside && same.Scalar() {
		if k := d.onlyKindOf(same); k == nil || k == want {
			return same
		}
	}
	var holders []*provider.Attribute
	for _, a := range beside.Owner.Attributes {
		if a != beside && beside.Sibling(a.Name()) == a && a.Scalar() && want != nil && d.onlyKindOf(a) == want {
			holders = append(holders, a)
		}
	}
	if len(holders) != 1 {
		return nil
	}
	return holders[0]
}
