package tfconfig

import (
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// Blocks are those from which a request may have come. What is true of any of them counts. The zero
// value has none, and so no doubt and no secret.
type Blocks struct {
	config *Config
	groups []*group
	index  *index // of their type; nil in the zero value
	// onlySecrets means that the request fits none of the groups, so they count for nothing else.
	onlySecrets bool
}

// unread returns the sources of a part that was not read, and may have more such blocks.
func (b Blocks) unread() sources {
	if b.index == nil {
		return sources{}
	}
	return b.index.unread
}

// Opaque reports whether a resource of one of our types is opaque in this run. otherAlias means that
// another alias serves it than the one which asks.
type Opaque func(typeName string, otherAlias bool) bool

// Doubt returns an opaque resource that the blocks have in depends_on, or from which they take one of
// the values.
func (b Blocks) Doubt(values []*value.Value, opaque Opaque) Doubt {
	if b.onlySecrets {
		return b.unread().doubt
	}
	var all sources
	type dependency struct {
		resource
		otherAlias bool
	}
	var ours []dependency
	b.eachGroup(func(root place) {
		s := root.group.dependencies
		for _, v := range values {
			s = s.and(root.sourcesOfValue(v))
		}
		for _, r := range s.ours {
			if r.provider != root.group.provider { // two providers can have a type of one name
				s = s.and(sources{doubt: r.doubt})
			}
			ours = append(ours, dependency{r, r.alias != root.group.alias})
		}
		all = all.and(sources{doubt: s.doubt})
	})
	for _, r := range ours {
		if opaque(r.typeName, r.otherAlias) {
			all = all.and(sources{doubt: r.doubt})
		}
	}
	return all.and(b.unread()).doubt
}

// MayBeNull returns a doubt if some block may give null to one of the unknown values.
func (b Blocks) MayBeNull(unknown []*value.Value) (doubt Doubt) {
	if b.onlySecrets {
		return Doubt{}
	}
	b.eachGroup(func(root place) {
		for _, v := range unknown {
			if doubt.Name == "" && root.sourcesOfValue(v).mayBeNull {
				doubt = Doubt{Name: v.Shape.Address, MayBeNull: true}
			}
		}
	})
	return doubt
}

// sourcesOfValue returns the sources of a value in the tree whose root is at p.
func (p place) sourcesOfValue(v *value.Value) (all sources) {
	for outer := v; outer != nil; outer = outer.Parent {
		if from := outer.Sources(); from != nil {
			for _, source := range from {
				all = all.and(p.sourcesOfValue(source))
			}
			return all
		}
	}
	for _, step := range v.Trail() {
		switch {
		case step.IsKey:
			return p.flow.keySources()
		case step.Named():
			p = p.field(step.Key)
		case step.Parent.Shape.Type == value.List:
			p = p.element(step.Index)
		default:
			p = p.element(anyIndex)
		}
	}
	if v.State == value.Known && v.Shape.Type.Scalar() && p.spells(v.Text()) {
		return sources{}
	}
	return p.sources()
}

// Secrets returns the scalars and map keys of a configuration or state that are secret, each with its
// origin. shape tells lists from sets, and maps from objects. It may be nil.
func (b Blocks) Secrets(values map[string]any, shape *value.Shape) secret.Set {
	found := secret.Set{}
	if b.unread().secret != "" {
		place{flow: whole(b.unread())}.addFields(found, values, shape)
	}
	b.eachGroup(func(root place) { root.addFields(found, values, shape) })
	if len(found) == 0 { // a call keeps the result
		return nil
	}
	return found
}

func (p place) addFields(found secret.Set, object map[string]any, shape *value.Shape) {
	for name, part := range object {
		p.field(name).addSecrets(found, part, shape.Part(name))
	}
}

func (p place) addSecrets(found secret.Set, v any, shape *value.Shape) {
	if len(p.forms) == 0 && p.flow.sources().secret == "" {
		return
	}
	add := func(text, origin string) {
		if origin != "" && text != "" && text != value.Sentinel && (found[text] == "" || origin < found[text]) {
			found[text] = origin
		}
	}
	switch v := v.(type) {
	case map[string]any:
		if shape == nil || shape.Type != value.Object {
			for key := range v {
				add(key, p.flow.keySources().secret)
			}
		}
		p.addFields(found, v, shape)
	case []any:
		ordered := shape != nil && shape.Type == value.List
		element := p.element(anyIndex)
		if element.sources().secret == "" {
			return
		}
		for i, part := range v {
			if ordered {
				element = p.element(i)
			}
			element.addSecrets(found, part, shape.Part(""))
		}
	default:
		if text, ok := textOf(v); ok && !p.spells(text) {
			add(text, p.flow.sources().secret)
			add(fmt.Sprint(v), p.flow.sources().secret) // a large number prints with an exponent
		}
	}
}

// HaveSecretAt reports whether some of the blocks may give a secret to the attribute with this address
// in a shape, whatever the request.
func (b Blocks) HaveSecretAt(shape *value.Shape, address string) bool {
	found := b.unread().secret != ""
	b.eachGroup(func(p place) {
		s := shape
		for name := range strings.SplitSeq(address, ".") {
			for s.Type == value.List || s.Type == value.Set {
				s, p = s.Elem, p.element(anyIndex)
			}
			if s = s.Field(name); s == nil { // the rest is inside a map
				break
			}
			p = p.field(name)
		}
		found = found || p.sources().secret != ""
	})
	return found
}

// CreateBeforeDestroy reports whether there are blocks, and all have that setting. It reports false if
// one ignores changes to any of the arguments: its new object need not get the request's value.
func (b Blocks) CreateBeforeDestroy(arguments ...string) bool {
	all := len(b.groups) > 0 && !b.onlySecrets && b.unread().isEmpty()
	b.eachGroup(func(root place) {
		all = all && root.group.createBeforeDestroy && !slices.ContainsFunc(arguments, root.group.ignored.has)
	})
	return all
}

// eachGroup calls visit under the configuration's lock.
func (b Blocks) eachGroup(visit func(root place)) {
	if len(b.groups) == 0 {
		return
	}
	b.config.mu.Lock()
	defer b.config.mu.Unlock()
	for _, g := range b.groups {
		visit(g.root())
	}
}
