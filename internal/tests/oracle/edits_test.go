package oracle_test

import "slices"

// A namedEdit gets a random block, and returns false, having changed nothing, if it does not fit.
type namedEdit struct {
	name  string
	apply func(*editor, *block) bool
}

// edits are equally likely, so the common ones are listed twice.
var edits = []namedEdit{
	{"add", (*editor).add},
	{"add", (*editor).add},
	{"add twins", (*editor).addTwins},
	{"copy", (*editor).copy},
	{"remove", (*editor).remove},
	{"remove", (*editor).remove},
	{"rename", (*editor).rename},
	{"rename", (*editor).rename},
	{"swap", (*editor).swap},
	{"hand over", (*editor).handOver},
	{"note", (*editor).note},
	{"relink", (*editor).relink},
	{"link to the other provider", (*editor).linkToForeign},
	{"typo", (*editor).typo},
	{"replace", (*editor).replace},
	{"-replace", (*editor).replaceByFlag},
	{"taint", (*editor).taint},
	{"import", (*editor).importObject},
	{"moved", (*editor).move},
	{"repeat", (*editor).repeat},
	{"instances", (*editor).addOrDropInstance},
	{"instances", (*editor).addOrDropInstance},
	{"ignore_changes", (*editor).ignoreChanges},
	{"create_before_destroy", (*editor).createBeforeDestroy},
	{"drift", (*editor).drift},
	{"drift", (*editor).drift},
	{"name taken outside", (*editor).renameToTaken},
	{"alias", (*editor).switchAlias},
	{"unknown", (*editor).makeUnknown},
	{"grow", (*editor).grow},
	{"grow", (*editor).grow},
	{"shrink", (*editor).shrink},
	{"replace sized", (*editor).replaceSized},
	{"move room", (*editor).moveRoom},
	{"protect", (*editor).protect},
	{"delete protected", (*editor).deleteProtected},
	{"invalid", (*editor).makeInvalid},
}

func (e *editor) add(*block) bool {
	if len(e.config.blocks) >= maxBlocks {
		return false
	}
	e.addBlock(pick(e.Rand, kinds).name)
	return true
}

func (e *editor) addBlock(kind string) {
	b := e.newBlock(kind, e.name(kind))
	for _, r := range kindNamed(kind).references {
		e.link(b, r, e.style())
	}
}

// copy adds a block like b, and sometimes forgets to change the name.
func (e *editor) copy(b *block) bool {
	if len(e.config.blocks) >= maxBlocks {
		return false
	}
	name := b.names[0]
	if !e.oneIn(3) {
		name = e.name(b.kind)
	}
	e.newBlock(b.kind, name).links = b.clone().links
	return true
}

// addTwins adds two blocks like b, with one new name.
func (e *editor) addTwins(b *block) bool {
	if len(e.config.blocks)+2 > maxBlocks {
		return false
	}
	name := e.unique(b.kind)
	for range 2 {
		e.newBlock(b.kind, name).links = b.clone().links
	}
	return true
}

// remove mostly takes along the blocks that point at b. If not, their links become literals.
func (e *editor) remove(b *block) bool {
	gone, cascade := map[int]bool{b.serial: true}, !e.oneIn(4)
	for range kinds { // no chain of links is longer
		for _, other := range e.config.blocks {
			for _, l := range other.links {
				gone[other.serial] = gone[other.serial] || cascade && gone[l.serial]
			}
		}
	}
	rest := slices.DeleteFunc(slices.Clone(e.config.blocks), func(b *block) bool { return gone[b.serial] })
	if len(rest) < 2 || e.addressesInUse() {
		return false
	}
	e.config.blocks = rest
	return true
}

func (e *editor) rename(b *block) bool {
	if b.repeat == "for_each" && e.addressesInUse() {
		return false
	}
	b.names[e.IntN(len(b.names))] = e.name(b.kind)
	return true
}

func (e *editor) swap(b *block) bool {
	other := pick(e.Rand, e.blocks(b.kind))
	x, y := &b.names[e.IntN(len(b.names))], &other.names[e.IntN(len(other.names))]
	if *x == *y || e.addressesInUse() {
		return false
	}
	*x, *y = *y, *x
	return true
}

// handOver renames b, and gives its name to a new block that mostly depends on b.
func (e *editor) handOver(b *block) bool {
	name := b.names[0]
	if e.addressesInUse() || !e.copy(b) {
		return false
	}
	heir := e.config.blocks[len(e.config.blocks)-1]
	if b.names[0], heir.names[0] = e.unique(b.kind), name; !e.oneIn(4) {
		heir.after = b.serial
	}
	return true
}

func (e *editor) note(b *block) bool {
	b.note = e.unique("note")
	return true
}

func (e *editor) protect(b *block) bool {
	b.note = protectedNote
	return true
}

// makeInvalid fails an apply only if that also creates or replaces an instance of b.
func (e *editor) makeInvalid(b *block) bool {
	if b.note = invalidNote; e.oneIn(2) {
		e.replace(b)
	}
	return true
}

func (e *editor) relink(b *block) bool {
	if len(b.links) == 0 {
		return false
	}
	e.link(b, pick(e.Rand, kindNamed(b.kind).references), e.style())
	return true
}

func (e *editor) typo(b *block) bool {
	if len(b.links) == 0 {
		return false
	}
	attribute := pick(e.Rand, kindNamed(b.kind).references).attribute
	b.links[attribute] = link{text: b.links[attribute].text + "x"}
	return true
}

func (e *editor) addOrDropInstance(b *block) bool {
	switch {
	case b.repeat == "" || e.addressesInUse():
		return false
	case len(b.names) == 1 || len(b.names) < maxInstances && e.oneIn(2):
		b.names = slices.Insert(b.names, e.IntN(len(b.names)+1), e.name(b.kind))
	default:
		i := e.IntN(len(b.names))
		b.names = slices.Delete(b.names, i, i+1)
	}
	return true
}

func (e *editor) switchAlias(b *block) bool {
	b.aliased = !b.aliased
	return true
}

// makeUnknown hides a value until apply, and mostly changes it too.
func (e *editor) makeUnknown(b *block) bool {
	b.unknown = pick(e.Rand, slices.DeleteFunc(kindNamed(b.kind).attributes(), isOptional))
	switch {
	case e.oneIn(3):
	case b.unknown == "name":
		e.rename(b)
	case b.unknown == "size":
		b.size = e.someSize() + e.someSize()
	case e.oneIn(3):
		e.typo(b)
	default:
		e.relink(b)
	}
	return true
}
