package draft

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/evidence"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// references has those that start at each attribute, in the order of the evidence.
type references map[*provider.Attribute][]evidence.Reference

// linkReferences makes a link of each attribute that a configuration sets to a reference, and a
// kind of each attribute at which references end.
func (d *Draft) linkReferences() {
	all := references{}
	for _, r := range d.evidence.References {
		if why := d.unfit(r); why == "" {
			all[r.From] = append(all[r.From], r)
		} else if d.dropped[r.From] == "" {
			d.dropped[r.From] = fmt.Sprintf("it is set to %s at %s, but %s", r.To, r.At, why)
		}
	}
	froms := slices.SortedFunc(maps.Keys(all), provider.Compare)
	ends := map[*provider.Attribute][]*provider.Attribute{}
	for _, from := range froms {
		ends[from] = d.endsOf(from, all)
	}

	// References to a name or an id come first. They show which other attributes only pass a
	// reference on, as the namespace of a job does.
	for _, from := range froms {
		if !slices.ContainsFunc(ends[from], func(end *provider.Attribute) bool { return !d.namesItsOwner(end) }) {
			d.link(all[from], ends[from], nil)
		}
	}
	names := d.indexNames()
	for _, from := range froms {
		if d.links[from] == nil {
			d.link(all[from], ends[from], names)
		}
	}
}

// unfit says why a reference does not name an object that could be looked up, or returns "".
func (d *Draft) unfit(r evidence.Reference) string {
	from, to := r.From, r.To
	switch {
	case !from.Configurable:
		return "it cannot be configured"
	case from.Holds == provider.Other:
		return "it is no string or number, and no list of those"
	case from.Path == "name" && from.Owner.Mode == provider.Resource:
		return "that only names one object after another"
	case to.Sensitive:
		return "that is a secret"
	case to.Holds == provider.Other:
		return "that is no string or number"
	}
	return ""
}

// endsOf follows the references from an attribute through those attributes that have references
// of their own, and returns where they end.
func (d *Draft) endsOf(from *provider.Attribute, all references) (ends []*provider.Attribute) {
	seen := map[*provider.Attribute]bool{from: true}
	for queue := slices.Clone(all[from]); len(queue) > 0; queue = queue[1:] {
		to := d.canonical(queue[0].To)
		switch {
		case seen[to]:
		case all[to] != nil:
			queue = append(queue, all[to]...)
		default:
			ends = append(ends, to)
		}
		seen[to] = true
	}
	slices.SortFunc(ends, provider.Compare)
	return ends
}

// canonical returns the attribute of a resource that has the same value: that of the resource
// for a type that reads it, and the name for an id that is known to be the name.
func (d *Draft) canonical(a *provider.Attribute) *provider.Attribute {
	if resource := d.provider.Resources[a.Owner.Name]; resource != nil && resource.Attributes[a.Path] != nil {
		a = resource.Attributes[a.Path]
	}
	if a.Path == "id" && a.Owner.Mode == provider.Resource {
		return cmp.Or(d.formatOf(a.Owner).sameAsID, a)
	}
	return a
}

// namesItsOwner reports whether an attribute is called as a resource's own name or id would be.
func (d *Draft) namesItsOwner(a *provider.Attribute) bool {
	if a.Owner.Mode != provider.Resource || !a.Scalar() || a.Nested() {
		return false
	}
	return a.Path == "name" || a.Path == "id" || isOwnNoun(a)
}

// link adds the link for the references of one attribute. names may be nil.
func (d *Draft) link(refs []evidence.Reference, ends []*provider.Attribute, names *nameIndex) {
	first := refs[0]
	l := &link{from: first.From}
	why := "that leads back to itself"
	for _, end := range ends {
		var passedOn *kind
		if !d.namesItsOwner(end) {
			passedOn, _ = names.guess(end)
		}
		switch {
		case passedOn != nil:
			l.kinds = append(l.kinds, passedOn)
		case end.Owner.Mode != provider.Resource:
			why = "no resource has that attribute, so no importer can look it up"
		case end.List || end.Nested() || end.Sensitive || end.Holds == provider.Other:
			why = "that is not what names the object"
		default:
			if d.kinds[end] == nil {
				d.kinds[end] = &kind{key: end}
			}
			l.kinds = append(l.kinds, d.kinds[end])
		}
	}
	if l.kinds == nil {
		d.dropped[l.from] = fmt.Sprintf("it is set to %s at %s, but %s", first.To, first.At, why)
		return
	}
	slices.SortFunc(l.kinds, compareKinds)
	l.kinds, l.found, l.doubt = slices.Compact(l.kinds), cite(refs), doubtOfSibling(l.from)
	d.links[l.from] = l
}

// cite names the first reference to each of a few targets, and counts the rest.
func cite(refs []evidence.Reference) string {
	var cited []string
	seen := map[*provider.Attribute]bool{}
	for _, r := range refs {
		if !seen[r.To] && len(cited) < 3 {
			cited = append(cited, fmt.Sprintf("%s at %s", r.To, r.At))
		}
		seen[r.To] = true
	}
	text := "Set to " + strings.Join(cited, ", and to ")
	if more := len(refs) - len(cited); more > 0 {
		text += fmt.Sprintf(" (and %d more)", more)
	}
	return text + "."
}

// doubtOfSibling has a doubt of an object_name beside an object_type: the examples are
// unlikely to show every kind that it takes.
func doubtOfSibling(a *provider.Attribute) string {
	for _, suffix := range []string{"name", "id", "arn", "names", "ids"} {
		prefix, ok := strings.CutSuffix(a.Name(), suffix)
		if !ok || prefix == "" && !a.Nested() || prefix != "" && !strings.HasSuffix(prefix, "_") {
			continue
		}
		if sibling := cmp.Or(a.Sibling(prefix+"type"), a.Sibling(prefix+"kind")); sibling != nil && sibling.Configurable {
			return "what it names may depend on " + sibling.Name()
		}
	}
	return ""
}
