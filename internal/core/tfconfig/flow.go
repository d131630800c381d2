package tfconfig

import (
	"slices"
	"strconv"
)

// maxParts is the most parts that a flow tells apart. It keeps every operation on a flow cheap.
const maxParts = 1000

// flow says where each part of a value comes from. It does not change once built. A value that comes only
// from literals and plain variables has the flow nil, and so has such a part.
type flow struct {
	own      sources // of the value as a whole, and so of every part
	keys     sources
	fields   map[string]*flow
	others   *flow // the entries whose keys are not written out
	elements *flow // of a list or set; a conversion may reorder them, so they are not told apart

	all  sources // of all the above
	size int
}

// build completes a flow.
func build(f flow) *flow {
	f.all, f.size = f.own.and(f.keys), 1
	count := func(part *flow) {
		if part != nil {
			f.all, f.size = f.all.and(part.all), f.size+part.size
		}
	}
	count(f.others)
	count(f.elements)
	for _, field := range f.fields {
		count(field)
	}
	switch {
	case f.all.isEmpty():
		return nil
	case f.size > maxParts:
		return whole(f.all)
	}
	return &f
}

// whole returns the flow of a value whose parts are not told apart.
func whole(s sources) *flow { return build(flow{own: s}) }

// listOf returns the flow of a list. It may become a set, whose keys are its elements.
func listOf(elements *flow) *flow { return build(flow{elements: elements, keys: elements.sources()}) }

// join returns the flow of a value that may be any of these.
func join(flows ...*flow) *flow {
	flows = slices.Compact(slices.DeleteFunc(slices.Clone(flows), func(f *flow) bool { return f == nil }))
	switch len(flows) {
	case 0:
		return nil
	case 1:
		return flows[0]
	}
	var joined flow
	var others, elements []*flow
	fields := map[string][]*flow{}
	for _, f := range flows {
		joined.own, joined.keys = joined.own.and(f.own), joined.keys.and(f.keys)
		others, elements = append(others, f.others), append(elements, f.elements)
		for name, field := range f.fields {
			fields[name] = append(fields[name], field)
		}
	}
	joined.others, joined.elements, joined.fields = join(others...), join(elements...), make(map[string]*flow, len(fields))
	for name, alternatives := range fields {
		joined.fields[name] = join(alternatives...)
	}
	return build(joined)
}

func (f *flow) sources() sources {
	if f == nil {
		return sources{}
	}
	return f.all
}

func (f *flow) keySources() sources {
	if f == nil {
		return sources{}
	}
	return f.own.and(f.keys)
}

// with returns f with more sources for the value as a whole.
func (f *flow) with(s sources) *flow {
	if f == nil {
		return whole(s)
	}
	if s.isEmpty() {
		return f
	}
	more := *f
	more.own, more.all = f.own.and(s), f.all.and(s)
	return &more
}

// field returns the flow of an attribute or entry. It looks inside a list too, since a single nested
// block is written like a list of them.
func (f *flow) field(name string) *flow {
	if f == nil {
		return nil
	}
	if _, err := strconv.Atoi(name); err == nil {
		return join(f.fields[name], f.others, f.elements).with(f.own)
	}
	return join(f.fields[name], f.others, f.elements.field(name)).with(f.own)
}

// element returns the flow of a list's elements. An object counts as a list of one, as it does for a splat
// and for a block in JSON.
func (f *flow) element() *flow {
	if f == nil {
		return nil
	}
	return join(f.elements, build(flow{own: f.own, fields: f.fields, others: f.others}))
}

// anyPart returns the flow of an element or entry whose key is not known.
func (f *flow) anyPart() *flow {
	if f == nil {
		return nil
	}
	parts := []*flow{f.others, f.elements}
	for _, field := range f.fields {
		parts = append(parts, field)
	}
	return join(parts...).with(f.own)
}
