package oracle_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
)

const (
	maxBlocks    = 12
	maxInstances = 3
)

// An editor turns the end of one step into the start of the next.
type editor struct {
	*rand.Rand
	trial
	config  config
	ids     map[string]string // by address, as in the state
	serials int
}

// edit makes the mistake, if there is one and it fits, and else a few random edits. It is a
// function of its arguments.
func edit(seed uint64, step int, mistake *namedEdit, c config, from world) (config, trial) {
	e := editor{
		Rand:    rand.New(rand.NewPCG(seed, uint64(step))),
		trial:   trial{world: world{storeAt(-step, from.store), from.state}, epoch: step},
		config:  c.next(),
		ids:     from.state.ids(),
		serials: step * 100,
	}
	switch {
	case len(c.blocks) == 0:
		e.addEveryKind()
	case mistake != nil && slices.ContainsFunc(e.Perm(len(c.blocks)), func(i int) bool { return e.try(*mistake, e.config.blocks[i]) }):
	default:
		for want := 1 + e.IntN(3); len(e.edits) < want; {
			e.try(pick(e.Rand, edits), pick(e.Rand, e.config.blocks))
		}
	}
	if e.oneIn(4) {
		for _, b := range e.config.blocks {
			b.slow = e.oneIn(3)
		}
	}
	e.updateLiterals()
	e.text = e.config.String()
	return e.config, e.trial
}

func (e *editor) try(next namedEdit, b *block) bool {
	fits := next.apply(e, b)
	if fits {
		e.edits = append(e.edits, next.name)
	}
	return fits
}

func pick[T any](r *rand.Rand, items []T) T { return items[r.IntN(len(items))] }

func (e *editor) oneIn(n int) bool { return e.IntN(n) == 0 }

// unique returns a text that the walk has not used before.
func (e *editor) unique(prefix string) string {
	e.serials++
	return prefix + strconv.Itoa(e.serials)
}

// name returns a new name or, now and then, one that the API or a block has.
func (e *editor) name(kind string) string {
	var used []string
	for _, id := range e.objects(kind) {
		used = append(used, e.store.Objects[id].Fields["name"])
	}
	for _, b := range e.blocks(kind) {
		used = append(used, b.names...)
	}
	if len(used) > 0 && e.oneIn(10) {
		return pick(e.Rand, used)
	}
	return e.unique(kind)
}

func (e *editor) blocks(kind string) []*block {
	return slices.DeleteFunc(slices.Clone(e.config.blocks), func(b *block) bool { return b.kind != kind })
}

func (e *editor) objects(kind string) []string {
	return slices.DeleteFunc(e.store.IDs(), func(id string) bool { return e.store.Objects[id].Kind != kind })
}

// newBlock adds a block without links.
func (e *editor) newBlock(kind, name string) *block {
	label := e.unique("r")
	b := &block{serial: e.serials, kind: kind, label: label, names: []string{name}, links: map[string]link{}}
	b.resourceType, b.aliased = pick(e.Rand, kindNamed(kind).types()), e.oneIn(4)
	if kindNamed(kind).sized {
		b.size = e.someSize()
	}
	e.config.blocks = append(e.config.blocks, b)
	return b
}

// addEveryKind starts a walk with a configuration that applies. It has two disks, to share the quota.
func (e *editor) addEveryKind() {
	for _, k := range append(slices.Clip(kinds), kindNamed("disk")) {
		b := e.newBlock(k.name, e.unique(k.name))
		for _, r := range k.references {
			e.link(b, r, pick(e.Rand, []linkStyle{expression, expression, literalWithDependsOn}))
		}
	}
	e.edits = []string{"start"}
}

// link points r at a block, which it adds if there is none.
func (e *editor) link(b *block, r reference, style linkStyle) {
	if len(e.blocks(r.target)) == 0 {
		e.addBlock(r.target)
	}
	target := pick(e.Rand, e.blocks(r.target))
	l := link{style: style, serial: target.serial, instance: e.IntN(len(target.names)), attribute: "name"}
	if r.byID {
		l.attribute = "id"
	}
	if l.text = e.config.spell(l, e.ids); l.text == "" {
		l.style, l.text = expression, "no-such-id"
	}
	b.links[r.attribute] = l
	if r.within != "" {
		l.attribute = r.within
		if e.oneIn(2) {
			l = target.links[r.within]
		}
		l.text = e.config.spell(l, e.ids)
		b.links[r.within] = l
	}
}

func (e *editor) style() linkStyle {
	return pick(e.Rand, []linkStyle{expression, expression, expression, literalWithDependsOn, literalWithDependsOn, literal})
}

// updateLiterals makes most literals follow a target that was renamed.
func (e *editor) updateLiterals() {
	for _, b := range e.config.blocks {
		for _, r := range kindNamed(b.kind).references {
			if l := b.links[r.attribute]; l.style == expression || !e.oneIn(4) {
				l.text = e.config.spell(l, e.ids)
				b.links[r.attribute] = l
			}
		}
	}
}
