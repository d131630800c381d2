package draft

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/gocode"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// A lookup is the read that tells whether a key exists.
type lookup struct {
	read *provider.Type
	// keys is the path of the keys in a listing.
	keys string
	// arguments are made of the kind's key and parents.
	arguments map[string][]gocode.Part
	parents   []*attribute
}

// findLookups gives each kind its look-up and its parents, outermost first.
func (d *Draft) findLookups() {
	kinds := sortedKinds(slices.Collect(maps.Values(d.kinds)))
	for _, k := range kinds {
		k.lookup, k.problem = d.lookupOf(k)
		if k.lookup != nil {
			k.parents = k.lookup.parents
		}
	}
	for _, k := range kinds {
		d.sortParents(k)
	}
}

func (d *Draft) sortParents(k *kind) {
	depth := func(parent *attribute) int {
		if outer := d.kindsOf(parent); outer != nil {
			return len(outer[0].parents)
		}
		if slices.Contains(scopes, parent.Path) {
			return -1
		}
		return math.MaxInt
	}
	slices.SortStableFunc(k.parents, func(a, b *attribute) int { return cmp.Compare(depth(a), depth(b)) })
}

// lookupOf returns the first look-up that works for a kind, or else why there is none.
func (d *Draft) lookupOf(k *kind) (_ *lookup, problem string) {
	ways := []func(*attribute) (*lookup, string){d.byResource, d.byDataSource, d.byListing}
	if k.isCatalogue() {
		ways = []func(*attribute) (*lookup, string){d.byListing, d.byDataSource}
	}
	for _, way := range ways {
		found, why := way(k.key)
		if found != nil {
			why = d.dangerOf(found)
		}
		if found != nil && why == "" {
			return found, ""
		}
		problem = cmp.Or(problem, why)
	}
	return nil, cmp.Or(problem, "no resource or data source looks an object up by it")
}

func (d *Draft) dangerOf(l *lookup) string {
	switch code := d.codeOf(l.read); {
	case code.Writes != "":
		return fmt.Sprintf("%s calls %s, which may write", code.Read, code.Writes)
	case code.ForgetsOnAnyError:
		return code.Read + " takes any error for a missing object"
	case code.RetriesMissing && code.Missing == nil && l.keys == "":
		return code.Read + " retries when the object is missing, so it would never answer in time"
	}
	return ""
}

// asksOf returns the attributes that a resource's Read needs. If its code is not found, that is
// the id, provided that the docs import the resource by nothing more.
func (d *Draft) asksOf(t *provider.Type) []*attribute {
	if code := d.evidence.Code.Types[t]; code != nil {
		return code.Asks
	}
	imports := d.evidence.Imports[t]
	if t.Attributes["id"] == nil || imports == nil || len(piece.FindAllString(imports[0], 2)) > 1 {
		return nil
	}
	return []*attribute{t.Attributes["id"]}
}

// byResource gives the resource's Read a state that has the key and its parents.
func (d *Draft) byResource(key *attribute) (*lookup, string) {
	t, id := key.Owner, key.Owner.Attributes["id"]
	asks := d.asksOf(t)
	if key.Nested() || key.List {
		return nil, ""
	}
	if asks == nil {
		return nil, "the code does not show what the Read of " + t.Name + " needs"
	}
	if d.codeOf(t).ChoosesByBlock {
		return nil, "the Read of " + t.Name + " depends on a block, which a look-up cannot give"
	}
	l := &lookup{read: t, arguments: map[string][]gocode.Part{}}
	for _, a := range asks {
		switch parts := d.idParts(t); {
		case d.canonical(a) == key:
			l.arguments[a.Path] = []gocode.Part{{Attribute: key}}
		case a == id && slices.Contains(attributesIn(parts), key):
			l.arguments[a.Path] = parts
		case a == id:
			return nil, fmt.Sprintf("the Read of %s needs an id, which cannot be made of it", t.Name)
		case key == id && d.isIncidental(a):
		case key == id && namesItsOwner(a) && l.arguments["id"] != nil: // Read has turned to the id first
		case key == id && a.Required && namesItsOwner(a):
			return nil, fmt.Sprintf("the Read of %s also needs its %s", t.Name, a.Path)
		case d.isScope(a):
			l.arguments[a.Path] = []gocode.Part{{Attribute: a}}
		}
	}
	var used []*attribute
	for _, a := range asks {
		used = append(used, attributesIn(l.arguments[a.Path])...)
	}
	if !slices.Contains(used, key) {
		return nil, fmt.Sprintf("the Read of %s does not ask for it", t.Name)
	}
	for _, a := range used {
		if a != key && !slices.Contains(l.parents, a) {
			l.parents = append(l.parents, a)
		}
	}
	// The SDK calls no Read without an id.
	if id != nil && id.Holds == provider.Text && l.arguments["id"] == nil {
		l.arguments["id"] = []gocode.Part{{Attribute: key}}
	}
	return l, ""
}

// isScope reports whether an attribute that a Read asks for says where to look.
func (d *Draft) isScope(a *attribute) bool { return a.Required || d.namesPlace(a) }

// namesPlace reports whether an attribute names a region or the like, or another object.
func (d *Draft) namesPlace(a *attribute) bool {
	c := d.checks[a]
	if c != nil && c.sibling != nil { // it means nothing without that sibling
		return false
	}
	refers := c != nil && !c.unique && c.doubt == ""
	return a.Configurable && (refers || slices.Contains(scopes, a.Path) || strings.HasSuffix(a.Path, "_id") && !namesItsOwner(a))
}

// isIncidental reports whether a Read can do without an attribute that it asks for. It can if an import
// gives it only the id. It may still look in the place that the attribute names, unless it asks for that
// only late.
func (d *Draft) isIncidental(a *attribute) bool {
	isOwnType := slices.ContainsFunc(d.kindsOf(a), func(k *kind) bool { return k.key.Owner == a.Owner })
	code := d.codeOf(a.Owner)
	return code.ImportsByID && (!d.namesPlace(a) || isOwnType || a.Required && slices.Contains(code.AsksLate, a))
}

// byDataSource reads the data source of the key's own type.
func (d *Draft) byDataSource(key *attribute) (*lookup, string) {
	t := d.provider.DataSources[key.Owner.Name]
	if t == nil || !namesItsOwner(key) {
		return nil, ""
	}
	argument, code := t.Attributes[key.Path], d.evidence.Code.Types[t]
	// The SDK calls every id optional, so only the code can tell whether it is an argument.
	if argument == nil || !argument.Configurable || !argument.Required && (code == nil || !slices.Contains(code.Asks, argument)) {
		return nil, ""
	}
	l, why := d.withParents(t, key, argument)
	if l != nil {
		l.arguments[argument.Path] = []gocode.Part{{Attribute: key}}
	}
	return l, why
}

// byListing reads a data source that lists all keys.
func (d *Draft) byListing(key *attribute) (*lookup, string) {
	listed := key
	if !isListed(key) {
		listed = d.listingOf(key)
	}
	if listed == nil || !slices.Contains(keyWords, singular(listed.Name())) && listed != listIn(listed.Owner) {
		return nil, ""
	}
	l, why := d.withParents(listed.Owner, key, nil)
	if l != nil {
		l.keys = listed.Path
	}
	return l, why
}

// withParents returns a look-up with the arguments that a data source needs besides its key.
func (d *Draft) withParents(t *provider.Type, key, argument *attribute) (*lookup, string) {
	l := &lookup{read: t, arguments: map[string][]gocode.Part{}}
	code := d.evidence.Code.Types[t]
	for _, a := range t.Sorted() {
		parent := key.Owner.Attributes[a.Path]
		switch {
		case a == argument || a.Nested() || !a.Configurable:
			continue
		case a.Required && (parent == nil || !parent.Scalar() || !parent.Configurable || parent.Sensitive || a.Path == "name"):
			return nil, fmt.Sprintf("%s also needs %s", t, a.Path)
		case a.Required:
		case parent == nil || namesItsOwner(a) || !d.namesPlace(parent) && (a.Path != "type" || !parent.Required) || code == nil || !slices.Contains(code.Asks, a):
			continue
		case slices.Contains(code.Alternatives, a) && slices.Contains(code.Alternatives, argument):
			continue
		}
		l.parents = append(l.parents, parent)
		l.arguments[a.Path] = []gocode.Part{{Attribute: parent}}
	}
	return l, ""
}
