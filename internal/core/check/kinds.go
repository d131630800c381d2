package check

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
)

// Kinds finds a kind of object that one provider spells in two ways. Exists would then not see the
// objects that Provides declares, and would reject a correct configuration.
type Kinds struct {
	// Place says where the trees that are added come from.
	Place string
	// Whole means that the trees are all those of the provider. It is false for one server of a mux.
	Whole bool

	first map[string][]spelling // by the kind's plainest form
	errs  []error

	provided, named map[string]bool // the kinds in Provides; and those in Provides, Exists or Parents
	seen, changed   []spelling      // in Sees, and in Changes
	hidden          bool            // some checks could not be seen
}

type spelling struct{ kind, place string }

// Add notes the kinds that a tree mentions. A nil tree stands for checks that cannot be seen.
func (k *Kinds) Add(tree *Check) {
	if tree == nil {
		k.hidden = true
		return
	}
	if k.named == nil {
		k.provided, k.named = map[string]bool{}, map[string]bool{}
	}
	place := cmp.Or(k.Place, "this resource")
	for c := range tree.All() {
		switch {
		case c.Op == OpProvide || c.Op == OpExists:
			k.note(c.Name)
			if c.Op == OpProvide {
				k.provided[c.Name] = true
			}
		case c.Op == OpChange:
			k.changed = append(k.changed, spelling{c.Name, place})
		case c.Op == OpRule && c.Rule.Empty != nil:
			k.Add(c.Rule.Empty)
		case c.Op == OpRule:
			for _, kind := range c.Rule.Sees {
				k.seen = append(k.seen, spelling{kind, place})
			}
		}
		if k.Place == ProviderPlace && c.Names.Reads() != nil {
			k.errs = append(k.errs, fmt.Errorf("%s: kind %q: %w", place, c.Name, ErrReadInBlock))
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
	k.named[kind] = true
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

// Err reports the kinds that were spelt in two ways, those in Sees or Changes that look like a
// misspelling of another, and those that cannot check the provider block.
func (k *Kinds) Err() error {
	errs := slices.Clone(k.errs)
	whole := k.Whole && !k.hidden
	report := func(s spelling, field, lack string) {
		if like := near.Name(s.kind, maps.Keys(k.named)); whole || like != "" && !k.named[s.kind] {
			errs = append(errs, fmt.Errorf("%s: %s has the kind %q, which %s%s", s.place, field, s.kind, lack, near.Hint(like)))
		}
	}
	for _, s := range k.seen {
		if !k.provided[s.kind] {
			report(s, "Sees", "no resource provides")
		}
	}
	for _, s := range k.changed {
		if !k.named[s.kind] {
			report(s, "Changes", "nothing provides or names")
		}
	}
	return errors.Join(errs...)
}
