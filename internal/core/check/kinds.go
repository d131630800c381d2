package check

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Kinds finds a kind of object that one provider spells in two ways. Provides and
// Exists would not meet, and a sound configuration would be rejected.
type Kinds struct {
	// Place says where the trees that are added come from.
	Place string

	first map[string][]spelling // by the kind's plainest form
	errs  []error
}

type spelling struct{ kind, place string }

// Add notes the kinds that a tree mentions.
func (k *Kinds) Add(tree *Check) {
	for c := range tree.All() {
		if c.Op == OpProvide || c.Op == OpExists {
			k.note(c.Name)
		}
		for _, parent := range c.Parents {
			if parent.Kind != "" {
				k.note(parent.Kind)
			}
		}
	}
}

var separators = strings.NewReplacer(" ", "", "_", "", "-", "")

func (k *Kinds) note(kind string) {
	plain := strings.TrimSuffix(strings.ToLower(separators.Replace(kind)), "s")
	seen, place := k.first[plain], cmp.Or(k.Place, "this resource")
	if slices.ContainsFunc(seen, func(s spelling) bool { return s.kind == kind }) {
		return
	}
	if len(seen) > 0 {
		k.errs = append(k.errs, fmt.Errorf("%s: the kind %q is spelt %q in %s; kinds must match exactly", place, kind, seen[0].kind, seen[0].place))
	}
	if k.first == nil {
		k.first = map[string][]spelling{}
	}
	k.first[plain] = append(seen, spelling{kind, place})
}

// Err reports the kinds that were spelt in two ways.
func (k *Kinds) Err() error { return errors.Join(k.errs...) }
