// Package draft decides which checks the evidence supports, and writes them as Go code.
// What it is not sure of keeps a doubt, and is written as a comment.
package draft

import (
	"cmp"
	"maps"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/evidence"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// Draft is the checks of one provider.
type Draft struct {
	provider *provider.Provider
	evidence *evidence.Evidence

	formats map[*provider.Type]*format
	// kinds has the kind that each attribute provides, and links what each refers to.
	kinds map[*provider.Attribute]*kind
	links map[*provider.Attribute]*link
	// dropped has the references that are not in the file at all, with the reason.
	dropped map[*provider.Attribute]string
}

// kind is a sort of object that references lead to.
type kind struct {
	name string
	// key names the object in the type that is imported. others name it in other types.
	key    *provider.Attribute
	others []*provider.Attribute
	// id is the import id, and parents are the attributes in it besides the key, outermost first.
	id      []evidence.Part
	parents []parent
	// found is the evidence, and doubt, if not empty, what is lacking.
	found []string
	doubt string
	// isParent means that a kind without doubt needs to know when one of these is planned.
	isParent bool
}

type parent struct {
	attribute *provider.Attribute
	kind      string
}

// link is a reference from an attribute to one of some kinds.
type link struct {
	from  *provider.Attribute
	kinds []*kind
	// guessed means that only the attribute's name speaks for it.
	guessed bool
	// parents has, for each kind, the siblings that hold its parents.
	parents      [][]string
	found, doubt string
}

// New drafts the checks.
func New(p *provider.Provider, e *evidence.Evidence) *Draft {
	d := &Draft{
		provider: p, evidence: e,
		formats: map[*provider.Type]*format{}, kinds: map[*provider.Attribute]*kind{},
		links: map[*provider.Attribute]*link{}, dropped: map[*provider.Attribute]string{},
	}
	d.linkReferences()
	d.mergeKinds()
	d.extendLinks()
	d.nameKinds()
	d.chooseImportIDs()
	d.findParentsOfLinks()
	return d
}

// allKinds returns each kind once, in the order of their keys.
func (d *Draft) allKinds() []*kind {
	return slices.Compact(slices.SortedFunc(maps.Values(d.kinds), compareKinds))
}

func compareKinds(a, b *kind) int { return provider.Compare(a.key, b.key) }

func (d *Draft) allLinks() []*link {
	return slices.SortedFunc(maps.Values(d.links), func(a, b *link) int { return provider.Compare(a.from, b.from) })
}

// Counts are the numbers of entries that are not commented out.
type Counts struct {
	Kinds, References int
	// Guessed is how many of the references rest only on a name.
	Guessed int
}

// Counts counts the entries.
func (d *Draft) Counts() (c Counts) {
	for _, k := range d.allKinds() {
		if k.doubt == "" {
			c.Kinds++
		}
	}
	for _, l := range d.links {
		if l.doubt == "" {
			c.References++
		}
		if l.doubt == "" && l.guessed {
			c.Guessed++
		}
	}
	return c
}

// Omission is something that the draft does not check.
type Omission struct{ What, Why string }

// CommentedOut returns the kinds and then the references that are in the file as comments.
func (d *Draft) CommentedOut() (all []Omission) {
	for _, k := range d.allKinds() {
		if k.doubt != "" {
			all = append(all, Omission{"the kind of " + k.key.String(), k.doubt})
		}
	}
	for _, l := range d.allLinks() {
		if l.doubt != "" {
			all = append(all, Omission{l.from.String(), l.doubt})
		}
	}
	return all
}

// LeftOut returns the references that are not in the file.
func (d *Draft) LeftOut() (all []Omission) {
	for a, why := range d.dropped {
		if d.links[a] == nil {
			all = append(all, Omission{a.String(), why})
		}
	}
	slices.SortFunc(all, func(a, b Omission) int { return cmp.Compare(a.What, b.What) })
	return all
}
