package draft

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// holderOf returns the attribute that holds a parent of a's kind, or nil. It is in the nearest block
// around a that has one with the parent's name, or else just one that refers to the parent's kind.
func (d *Draft) holderOf(a, parent *attribute) *attribute {
	var hidden []string // Preflight finds the nearest attribute of a name
	for path := a.Path; path != ""; {
		path = path[:max(strings.LastIndex(path, "."), 0)]
		var alike []*attribute
		for _, other := range a.Owner.Sorted() {
			if other.Block() != path || slices.Contains(hidden, other.Name()) {
				continue
			}
			hidden = append(hidden, other.Name())
			if other == a || !other.Scalar() || !other.Configurable {
				continue
			}
			if other.Name() == parent.Path {
				return other
			}
			if kinds := d.kindsOf(other); kinds != nil && d.checks[other].doubt == "" && slices.Equal(kinds, d.kindsOf(parent)) {
				alike = append(alike, other)
			}
		}
		if len(alike) > 1 {
			return nil
		}
		if alike != nil {
			return alike[0]
		}
	}
	return nil
}

// objectReference matches a reference to an attribute of a block: its type, and its label.
var objectReference = regexp.MustCompile(`^(?:"\$\{)?((?:data\.)?\w+)\.([\w-]+)\.\w+(?:\}")?$`)

// doubtOfParents doubts a reference whose examples all name an object in another parent than the
// one that the check would look in, as a peer is in another region.
func (d *Draft) doubtOfParents(c *check) (doubt string) {
	for _, use := range d.references(c.attribute) {
		k := d.kinds[d.canonical(use.To)]
		if !slices.Contains(c.kinds(), k) {
			continue
		}
		i := slices.IndexFunc(k.parents, func(parent *attribute) bool {
			holder := d.holderOf(c.attribute, parent)
			if holder == nil {
				return false
			}
			own, other := objectReference.FindStringSubmatch(use.In.Source[holder.Path]), objectReference.FindStringSubmatch(use.Target.Source[parent.Path])
			return own != nil && other != nil && own[1] == other[1] && own[2] != other[2]
		})
		if i < 0 {
			return ""
		}
		doubt = fmt.Sprintf("it names an object with another %s at %s", k.parents[i].Path, use.At)
	}
	return doubt
}
