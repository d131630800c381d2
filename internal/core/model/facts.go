package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// Name identifies an object among those of its kind.
type Name struct {
	// Parents are the names of the objects around it, outermost first. An empty one is unset or
	// unknown, and matches any.
	Parents []words.Value
	Own     words.Value
	// ParentUnknown means that a parent is unknown, or left for the API to choose.
	ParentUnknown bool
}

// ParentTexts returns the parents' names as the API knows them.
func (n Name) ParentTexts() []string {
	texts := make([]string, len(n.Parents))
	for i, parent := range n.Parents {
		texts[i] = parent.Reveal()
	}
	return texts
}

func (n Name) key(kind string) string {
	return kind + "\x00" + strings.Join(n.ParentTexts(), "\x00") + "\x00" + n.Own.Reveal() + "\x01"
}

// Kind is a kind of object.
type Kind struct {
	Name string
	// Normalize, if not nil, gives the form in which the API compares names. Parents are the
	// kinds of the parents, or "" where that is not known. Provides says neither.
	Normalize func(string) string
	Parents   []string
}

// Object is an object that a resource has, or one that it refers to.
type Object struct {
	Kind Kind
	// Names are its spellings: as configured, and as stored. There are none while the name is
	// unknown.
	Names []Name
	// Provided means that the schema says Provides, not only Available.
	Provided bool
	// Within, if not nil, has the parents of an object that has no Names.
	Within *Name
	// Exposed are the known values that other resources' rules may read.
	Exposed []Exposed
	// Place is the flat key of the attribute, and Check the name to skip it by.
	Place, Check string
}

// Exposed is a value, which is never a secret, and the path by which rules read it.
type Exposed struct {
	Path  string
	Value *value.Value
}

// Key is equal for the same object with the same spellings.
func (o Object) Key() string {
	var key string
	for _, name := range o.Names {
		key += name.key(o.Kind.Name)
	}
	return cmp.Or(key, o.Kind.Name)
}

// spellings returns the object's names, or one with only its parents.
func (o Object) spellings() []Name {
	if o.Names == nil {
		return []Name{*cmp.Or(o.Within, &Name{})}
	}
	return o.Names
}

// Parent returns the object that is o's i-th parent.
func (o Object) Parent(i int) Object {
	parent := Object{Kind: Kind{Name: o.Kind.Parents[i], Parents: o.Kind.Parents[:i]}}
	for _, name := range o.Names {
		parent.Names = append(parent.Names, Name{Parents: name.Parents[:i], Own: name.Parents[i]})
	}
	return parent
}

// Facts are what the model keeps of a state or of a planned state.
type Facts struct {
	ID      string
	Objects []Object
	// Generated are other values by which the API may know the objects, such as links.
	Generated []string
	// References are the objects that it names. They count only in a plan.
	References []Object
	// Changes are the objects that it changes, but does not own. Their names have no parents.
	Changes []Object
	Uses    []Use
	Gaps    []Gap
}

// Gap is something that a state does not give: the name of its object of a Kind, or its amount of a Quota.
type Gap struct{ Kind, Quota string }

// maxObjectsWithID keeps a resource with a long list of names from multiplying its ids.
const maxObjectsWithID = 4

// ids returns the values other than their names by which the API may know the objects.
func (f Facts) ids() (ids []Name) {
	for _, id := range append([]string{f.ID}, f.Generated...) {
		if id != "" && len(f.Objects) <= maxObjectsWithID {
			ids = append(ids, Name{Own: words.Public(id)})
		}
	}
	return ids
}

// withIDs returns the objects, with the ids as further names, and then those that are changed.
func (f Facts) withIDs() []Object {
	all := slices.Clone(f.Objects)
	for i := range all {
		all[i].Names = slices.Concat(all[i].spellings(), f.ids())
	}
	return append(all, f.Changes...)
}

// key is equal for facts with the same objects and uses.
func (f Facts) key() string {
	var b strings.Builder
	for _, o := range f.Objects {
		b.WriteString("\x00" + o.Key())
	}
	for _, u := range f.Uses {
		fmt.Fprintf(&b, "\x00%q%q%q%s", u.Quota, u.Scope.Reveal(), u.Unit, u.Count)
	}
	return b.String()
}

// State is a resource's stored state.
type State struct {
	Type string
	// Identity tells the states of a type apart. It is empty if there is no state.
	Identity string
	Facts
	// Whole is the encoded state, and Traits has an entry for each of its scalars. They are set
	// only if a rule may ask for them later.
	Whole  []byte
	Traits []string
	// Stored is set with Whole, if the provider has read the state in this run.
	Stored *Stored
}

// Stored is what Terraform keeps beside a state, and sends with it to be read.
type Stored struct {
	Identity []byte `json:",omitempty"`
	Private  []byte `json:",omitempty"`
}

// Exists reports whether there is a state.
func (s State) Exists() bool { return s.Identity != "" }

func (s State) key() string { return s.Type + "\x00" + s.Identity + s.Facts.key() }

// objectSet is a set of objects.
type objectSet struct {
	names   map[string]bool
	unnamed map[string]bool // by kind
}

func setOf(all []Object) objectSet {
	set := objectSet{map[string]bool{}, map[string]bool{}}
	for _, o := range all {
		if o.Names == nil {
			set.unnamed[o.Kind.Name] = true
		}
		for _, name := range o.Names {
			set.names[name.key(o.Kind.Name)] = true
		}
	}
	return set
}

func (s objectSet) has(o Object) bool {
	return slices.ContainsFunc(o.Names, func(name Name) bool { return s.names[name.key(o.Kind.Name)] })
}

// Without returns the objects that other does not have.
func (f Facts) Without(other Facts) []Object {
	return slices.DeleteFunc(slices.Clone(f.Objects), setOf(other.Objects).has)
}
