package value

// Prior holds the values of the prior state that a configured value may
// continue. There are several when an edited block cannot be tied to one
// predecessor. Many values share a Prior, so it remembers what it computed; it
// is not safe for concurrent use.
type Prior struct {
	Values []*Value

	keys  map[any]map[string]bool
	parts map[string]*Prior
}

// Has reports whether one of the values has the same key as v. id stands for
// the key function.
func (p *Prior) Has(v *Value, id any, key func(*Value) string) bool {
	if len(p.Values) == 1 && len(p.Values[0].Items) == 0 {
		return key(p.Values[0]) == key(v)
	}
	if p.keys[id] == nil {
		if p.keys == nil {
			p.keys = map[any]map[string]bool{}
		}
		p.keys[id] = make(map[string]bool, len(p.Values))
		for _, old := range p.Values {
			p.keys[id][key(old)] = true
		}
	}
	return p.keys[id][key(v)]
}

// Part returns the values' attributes or map entries of that name, or for ""
// all their elements. It returns nil if there are none.
func (p *Prior) Part(name string) *Prior {
	if p.parts == nil {
		p.parts = map[string]*Prior{}
		for _, old := range p.Values {
			for _, item := range old.Items {
				if item != nil {
					p.parts[item.Key] = p.parts[item.Key].With(item)
				}
			}
		}
	}
	return p.parts[name]
}

// With adds v to p, which may be nil, before p is first used.
func (p *Prior) With(v *Value) *Prior {
	if p == nil {
		p = &Prior{}
	}
	p.Values = append(p.Values, v)
	return p
}
