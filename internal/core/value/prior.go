package value

import "sync"

// Prior holds the values in the prior state from which a configured value may have come. There are
// several if an edited block cannot be matched with one earlier block. Many values share a Prior, so it
// caches its results.
type Prior struct {
	Values []*Value

	mu      sync.Mutex
	indexes map[any]map[string]*Prior
	parts   map[string]*Prior
}

// Like returns the values for which key gives the same result as for v, or nil. id identifies the key
// function in the cache.
func (p *Prior) Like(v *Value, id any, key func(*Value) string) *Prior {
	if len(p.Values) == 1 && len(p.Values[0].Items) == 0 {
		if key(p.Values[0]) != key(v) {
			return nil
		}
		return p
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	index := p.indexes[id]
	if index == nil {
		index = make(map[string]*Prior, len(p.Values))
		for _, old := range p.Values {
			k := key(old)
			index[k] = index[k].With(old)
		}
		if p.indexes == nil {
			p.indexes = map[any]map[string]*Prior{}
		}
		p.indexes[id] = index
	}
	return index[key(v)]
}

// Part returns the values' attributes or map entries of that name, or for ""
// all their elements. It returns nil if there are none.
func (p *Prior) Part(name string) *Prior {
	if len(p.Values) == 1 && p.Values[0].Parent == nil && name != "" { // no other value shares the whole state
		if item := p.Values[0].Child(name); item != nil {
			return &Prior{Values: []*Value{item}}
		}
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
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
