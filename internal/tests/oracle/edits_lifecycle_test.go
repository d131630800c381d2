package oracle_test

import "slices"

// replace changes an attribute that forces replacement.
func (e *editor) replace(b *block) bool {
	b.generation = e.unique("g")
	e.easeReplacement(b)
	return true
}

// easeReplacement mostly does what the API needs: an object in use is replaced
// under create_before_destroy, and that takes new names.
func (e *editor) easeReplacement(b *block) {
	if e.oneIn(5) || e.addressesInUse() {
		return
	}
	b.createBeforeDestroy = b.createBeforeDestroy || slices.ContainsFunc(e.config.blocks, func(other *block) bool {
		return slices.ContainsFunc(kindNamed(other.kind).references, func(r reference) bool { return r.target == b.kind })
	})
	if b.createBeforeDestroy || e.oneIn(3) {
		for i := range b.names {
			b.names[i] = e.unique(b.kind)
		}
	}
}

func (e *editor) replaceByFlag(b *block) bool {
	address := b.instanceAddress(e.IntN(len(b.names)))
	if e.ids[address] == "" {
		return false
	}
	e.flags = append(e.flags, "-replace="+address)
	e.easeReplacement(b)
	return true
}

func (e *editor) taint(b *block) bool {
	address := b.instanceAddress(e.IntN(len(b.names)))
	if e.ids[address] == "" {
		return false
	}
	e.taints = append(e.taints, address)
	e.easeReplacement(b)
	return true
}

// ignoreChanges often edits the name too, which is then ignored until a replacement.
func (e *editor) ignoreChanges(b *block) bool {
	if b.ignore != "" {
		b.ignore = ""
		return true
	}
	if b.ignore = pick(e.Rand, append(kindNamed(b.kind).attributes(), "name")); e.oneIn(2) {
		e.rename(b)
	}
	return true
}

func (e *editor) createBeforeDestroy(b *block) bool {
	if b.createBeforeDestroy = !b.createBeforeDestroy; b.createBeforeDestroy && e.oneIn(2) {
		e.replace(b)
	}
	return true
}

// addressesInUse reports whether an import or moved block relies on the addresses as they are.
func (e *editor) addressesInUse() bool { return len(e.config.imports)+len(e.config.moves) > 0 }

// move gives b a new label, and sometimes forgets the moved block.
func (e *editor) move(b *block) bool {
	if e.addressesInUse() {
		return false
	}
	from := b.address()
	if b.label = e.unique("r"); !e.oneIn(4) {
		e.config.moves = []pair{{from, b.address()}}
	}
	return true
}

// repeat switches among count, for_each and neither, mostly with moved blocks.
func (e *editor) repeat(b *block) bool {
	old, repeat := *b, pick(e.Rand, []string{"", "count", "for_each"})
	if repeat == b.repeat || e.addressesInUse() {
		return false
	}
	if b.repeat = repeat; repeat == "" {
		b.names = b.names[:1]
	}
	if !e.oneIn(4) {
		for i := range b.names {
			e.config.moves = append(e.config.moves, pair{old.instanceAddress(i), b.instanceAddress(i)})
		}
	}
	if repeat != "" && len(b.names) < maxInstances {
		b.names = append(b.names, e.name(b.kind))
	}
	return true
}
