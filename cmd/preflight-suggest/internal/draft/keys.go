package draft

import (
	"cmp"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// canonical returns the one attribute that stands for all which have the same values. That is a
// resource's rather than a data source's, a listing's rather than a single object's, and a name
// rather than an id that equals it.
func (d *Draft) canonical(a *attribute) *attribute {
	if a.Owner.Mode != provider.Resource {
		a = d.canonicalOfData(a)
	}
	if a.Owner.Mode != provider.Resource {
		return a
	}
	id, parts := a.Owner.Attributes["id"], d.idParts(a.Owner)
	if slices.Contains(d.codeOf(a.Owner).SameAsID, a) {
		a = id
	}
	if a == id && len(parts) == 1 && parts[0].Attribute != nil {
		return parts[0].Attribute
	}
	return a
}

func (d *Draft) canonicalOfData(a *attribute) *attribute {
	if resource := d.provider.Resources[a.Owner.Name]; resource != nil && resource.Attributes[a.Path] != nil {
		return resource.Attributes[a.Path]
	}
	if resource := d.provider.Resources[singular(a.Owner.Name)]; resource != nil {
		if own := resource.Attributes[singular(a.Name())]; own != nil && (d.listingOf(own) == a || isListed(a) && a.Name() == "id" && lastWord(a.Block()) == lastNoun(resource)) {
			return own
		}
	}
	if listed := d.listingOf(a); listed != nil {
		return listed
	}
	// One element of a listing, as latest_version is of valid_versions.
	if list := listIn(a.Owner); list != nil && a.Scalar() && !a.Configurable && lastWord(a.Path) == lastWord(list.Path) {
		return list
	}
	return a
}

// listingOf returns the attribute in which a data source such as acme_sizes lists the values of
// acme_size.slug, or nil.
func (d *Draft) listingOf(a *attribute) (listed *attribute) {
	if a.Nested() {
		return nil
	}
	name := a.Owner.Name
	t := cmp.Or(d.provider.DataSources[name+"s"], d.provider.DataSources[name+"es"], d.provider.DataSources[strings.TrimSuffix(name, "y")+"ies"])
	if t == nil {
		return nil
	}
	var plain *attribute
	for _, other := range t.Sorted() {
		switch {
		case other.Required && !other.Nested() && a.Owner.Attributes[other.Path] == nil:
			return nil
		case !isListed(other):
		case other.Nested() && other.Name() == a.Path:
			listed = other
		case other.List && singular(other.Path) == a.Path:
			plain = other
		}
	}
	return cmp.Or(listed, plain)
}

// isListed reports whether an attribute of a data source has one value for each of many objects.
func isListed(a *attribute) bool {
	if a.Owner.Mode != provider.DataSource || a.Configurable || a.Holds == provider.Other || singular(a.Owner.Name) == a.Owner.Name {
		return false
	}
	if a.Nested() {
		return !a.List && a.Owner.Repeated[a.Block()] && !strings.Contains(a.Block(), ".")
	}
	return a.List
}

// listIn returns the list of strings that is called after its data source, or nil.
func listIn(t *provider.Type) *attribute {
	for _, a := range t.Sorted() {
		if isListed(a) && a.List && lastWord(a.Path) == lastNoun(t) {
			return a
		}
	}
	return nil
}

// kindOf returns the kind of a canonical key. Types that share their Read, and whose names end
// with the same word, create objects of one kind.
func (d *Draft) kindOf(key *attribute) *kind {
	if d.kinds[key] != nil {
		return d.kinds[key]
	}
	k := &kind{key: key}
	if !k.isCatalogue() {
		k.providers = d.providersLike(key)
		k.key = slices.MinFunc(k.providers, func(a, b *attribute) int { return len(a.Owner.Name) - len(b.Owner.Name) })
	}
	k.name = nameOf(k)
	d.kinds[key] = k
	for _, a := range k.providers {
		d.kinds[a] = k
	}
	return k
}

func (d *Draft) providersLike(key *attribute) []*attribute {
	all, own := []*attribute{key}, d.evidence.Code.Types[key.Owner]
	if own == nil {
		return all
	}
	samePath := func(a, b *attribute) bool { return a.Path == b.Path }
	for t, code := range d.evidence.Code.Types {
		if other := t.Attributes[key.Path]; other != nil && other != key && t.Mode == provider.Resource &&
			code.Read == own.Read && lastNoun(t) == lastNoun(key.Owner) && slices.EqualFunc(code.Asks, own.Asks, samePath) {
			all = append(all, other)
		}
	}
	slices.SortFunc(all, provider.Compare)
	return all
}

// nameOf returns what messages call a kind: "role" for its names, and "role id" for its ids.
func nameOf(k *kind) string {
	noun := strings.Split(k.key.Owner.Noun(), "_")
	if isListed(k.key) {
		noun[len(noun)-1] = singular(noun[len(noun)-1])
	}
	for _, a := range k.providers {
		for len(noun) > 1 && !strings.HasSuffix(a.Owner.Name, "_"+strings.Join(noun, "_")) {
			noun = noun[1:]
		}
	}
	key := k.key.Name()
	if k.key.List {
		key = lastWord(key)
	}
	if short := strings.TrimPrefix(key, noun[len(noun)-1]+"_"); short != "id" || !k.key.Configurable || k.isCatalogue() { // users choose a client_id, which is not the id
		key = short
	}
	if !slices.Contains(nameWords, key) && !slices.Contains([]string{"login", "username", noun[len(noun)-1]}, key) {
		noun = append(noun, strings.Split(key, "_")...)
	}
	return strings.Join(noun, " ")
}
