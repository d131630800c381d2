package tfconfig

import "slices"

// place is a part of a request's configuration, as a group of blocks may have written it.
type place struct {
	group *group
	forms []*form // none is a hole
	flow  *flow   // of the holes that may hold the part
}

func (g *group) root() place {
	g.follow()
	return place{group: g, forms: []*form{g.form}}
}

// among returns the place that may be any of the forms, or come from the flow.
func (p place) among(forms []*form, f *flow) place {
	next, flows := place{group: p.group}, []*flow{f}
	for _, form := range forms {
		if form.kind == holeForm {
			flows = append(flows, p.group.holes[form.hole])
		} else {
			next.forms = append(next.forms, form)
		}
	}
	next.flow = join(flows...)
	return next
}

// field returns the place of an attribute or entry.
func (p place) field(name string) place {
	var forms []*form
	flows := []*flow{p.flow.field(name)}
	for _, f := range p.forms {
		if f.kind == listForm { // a single nested block
			inner := p.among(f.items, nil).field(name)
			forms, flows = append(forms, inner.forms...), append(flows, inner.flow)
		} else if field := f.fields[name]; field != nil {
			forms = append(forms, field)
		}
	}
	return p.among(forms, join(flows...))
}

// anyIndex stands for the position of an element of a set.
const anyIndex = -1

// element returns the place of an element.
func (p place) element(index int) place {
	var forms []*form
	for _, f := range p.forms {
		switch {
		case f.kind == objectForm: // a block in JSON
			forms = append(forms, f)
		case index != anyIndex && index < len(f.items):
			forms = append(forms, f.items[index])
		default:
			forms = append(forms, f.items...)
		}
	}
	return p.among(forms, p.flow.element())
}

// sources returns those of everything at the place.
func (p place) sources() sources {
	all := p.flow.sources()
	for _, f := range p.forms {
		all = all.and(p.group.sourcesOf(f))
	}
	return all
}

func (g *group) sourcesOf(f *form) (all sources) {
	if f.kind == holeForm {
		return g.holes[f.hole].sources()
	}
	for _, item := range f.items {
		all = all.and(g.sourcesOf(item))
	}
	for _, field := range f.fields {
		all = all.and(g.sourcesOf(field))
	}
	return all
}

// spells reports whether a scalar is written at the place as a literal.
func (p place) spells(text string) bool {
	text = canonical(text)
	return slices.ContainsFunc(p.forms, func(f *form) bool { return f.kind == literalForm && f.text == text })
}
