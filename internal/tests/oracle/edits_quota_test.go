package oracle_test

import "slices"

// sizeStep divides every size, so that a plan often fills the quota exactly.
const sizeStep = 10

func (e *editor) someSize() int { return sizeStep * (1 + e.IntN(4)) }

// sizedBlock returns a random block that has a size and is not the given one, or nil.
func (e *editor) sizedBlock(not *block) *block {
	sized := slices.DeleteFunc(slices.Clone(e.config.blocks), func(b *block) bool { return b.size == 0 || b == not })
	if len(sized) == 0 {
		return nil
	}
	return pick(e.Rand, sized)
}

// grow enlarges a block, and sometimes a second one, which may fit only by itself.
func (e *editor) grow(*block) bool {
	b := e.sizedBlock(nil)
	if b == nil {
		return false
	}
	b.size += e.someSize()
	if other := e.sizedBlock(b); other != nil && e.oneIn(3) {
		other.size += e.someSize()
	}
	return true
}

func (e *editor) shrink(*block) bool {
	b := e.sizedBlock(nil)
	if b == nil || b.size == sizeStep {
		return false
	}
	b.size = max(sizeStep, b.size-e.someSize())
	return true
}

// replaceSized replaces a block, mostly at another size and sometimes under create_before_destroy.
func (e *editor) replaceSized(*block) bool {
	b := e.sizedBlock(nil)
	if b == nil {
		return false
	}
	if !e.oneIn(3) {
		b.size = e.someSize()
	}
	b.createBeforeDestroy = e.oneIn(3)
	return pick(e.Rand, []func(*block) bool{e.replace, e.replaceByFlag, e.taint})(b) || e.replace(b)
}

// moveRoom shrinks one block, and grows another by that and all that is free. The second mostly depends on the first.
func (e *editor) moveRoom(*block) bool {
	from := e.sizedBlock(nil)
	to := e.sizedBlock(from)
	if to == nil || from.size == sizeStep {
		return false
	}
	to.size += from.size - sizeStep + e.store.Free()
	if from.size = sizeStep; !e.oneIn(4) {
		to.after, from.after = from.serial, 0
	}
	return true
}
