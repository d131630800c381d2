package tfconfig

import (
	"cmp"
	"maps"
	"slices"
)

// ShortLiteral is the length up to which Candidates needs a request's top-level values. Longer ones may
// be left out.
const ShortLiteral = 200

// member is a block in one module call.
type member struct {
	*module
	at    address
	block *block
	// written is set once the member is in a group.
	written *written
}

// group is the blocks of a type that no request can tell apart, as in many calls of one module.
type group struct {
	position int // in the index
	provider string
	alias    string
	form     *form
	members  []member
	disabled bool // by a literal count = 0

	// follow sets these.
	followed            bool
	holes               []*flow
	dependencies        sources
	createBeforeDestroy bool
	ignored             ignoreList
}

// index finds the groups of a type that a request may fit, without a look at every one.
type index struct {
	groups []*group
	secret []*group // nil until withSecrets is called
	// byLiteral has each group under its rarest short top-level literal, or under the zero key if it has none.
	byLiteral map[argumentText][]*group
	// unread are the sources of a part that was not read, and may have more blocks of the type.
	unread sources
}

type argumentText struct{ name, text string }

func (c *Config) indexOf(t blockType) *index {
	c.load()
	if c.types[t] != nil {
		return c.types[t]
	}
	x := &index{groups: groupsOf(t, c.members[t]), byLiteral: map[argumentText][]*group{}, unread: c.missing}
	for _, f := range c.folders {
		for _, file := range f.unread {
			if file.mayDeclare(t.name) || file.mayDeclare(moduleCall) {
				x.unread = x.unread.and(f.unreadFile(file))
			}
		}
	}

	counts := map[argumentText]int{}
	for _, g := range x.groups {
		for _, key := range g.literals() {
			counts[key]++
		}
	}
	for _, g := range x.groups {
		var rarest argumentText
		if keys := g.literals(); len(keys) > 0 {
			rarest = slices.MinFunc(keys, func(a, b argumentText) int { return cmp.Or(counts[a]-counts[b], cmp.Compare(a.name, b.name)) })
		}
		x.byLiteral[rarest] = append(x.byLiteral[rarest], g)
	}
	c.types[t] = x
	return x
}

func groupsOf(t blockType, members []member) (groups []*group) {
	type likeness struct {
		provider, alias, signature string
		disabled                   bool
	}
	alike := map[likeness]*group{}
	for _, m := range members {
		m.written = m.writtenHere()
		key := likeness{m.providerOf(t.name, m.block.body), m.aliasOf(t.name, m.block.body), m.written.signature, m.disables(m.block)}
		if alike[key] == nil {
			alike[key] = &group{position: len(groups), provider: key.provider, alias: key.alias, form: m.written.form, disabled: key.disabled}
			groups = append(groups, alike[key])
		}
		alike[key].members = append(alike[key].members, m)
	}
	return groups
}

func (g *group) literals() (keys []argumentText) {
	for name, field := range g.form.fields {
		if field.kind == literalForm && len(field.text) <= ShortLiteral {
			keys = append(keys, argumentText{name, field.text})
		}
	}
	return keys
}

func (x *index) fitting(config map[string]any) []*group {
	groups := slices.Clone(x.byLiteral[argumentText{}])
	for name, v := range config {
		if text, ok := textOf(v); ok {
			groups = append(groups, x.byLiteral[argumentText{name, canonical(text)}]...)
		}
	}
	slices.SortFunc(groups, func(a, b *group) int { return a.position - b.position })
	return slices.DeleteFunc(groups, func(g *group) bool { return !g.form.fits(config) || !g.setsOnly(config) })
}

func (x *index) withSecrets() []*group {
	if x.secret == nil {
		x.secret = slices.DeleteFunc(append([]*group{}, x.groups...), func(g *group) bool { return g.root().sources().secret == "" })
	}
	return x.secret
}

// setsOnly reports whether a request has every argument of the blocks. That tells our provider block
// from most others.
func (g *group) setsOnly(config map[string]any) bool {
	for name := range g.form.fields {
		if _, ok := config[name]; !ok && g.members[0].at.keyword == provider {
			return false
		}
	}
	return true
}

// follow finds where the group's values come from, once.
func (g *group) follow() {
	if g.followed {
		return
	}
	g.followed, g.createBeforeDestroy, g.ignored = true, true, ignoreList{}
	holes := make([][]*flow, len(g.members[0].written.holes))
	for _, m := range g.members {
		s := m.scopeOf(m.at, m.block)
		for i, e := range m.written.holes {
			holes[i] = append(holes[i], s.follow(e))
		}
		g.dependencies = g.dependencies.and(m.dependencies(m.block))
		maps.Copy(g.ignored, ignoredBy(m.block.body))
		g.createBeforeDestroy = g.createBeforeDestroy && m.block.createsFirst()
	}
	for _, flows := range holes {
		g.holes = append(g.holes, join(flows...))
	}
}
