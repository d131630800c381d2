package oracle_test

// mistakes are the edits of the steered steps, which take them in turn. Each is for one
// sort of check to stop, so a short walk notices if any sort is lost.
var mistakes = []namedEdit{
	{"name taken outside", (*editor).renameToTaken},
	{"typo", (*editor).typo},
	{"add twins", (*editor).addTwinsInOneAlias},
	{"exceed the quota", (*editor).exceedQuota},
	{"add invalid", (*editor).addInvalid},
	{"delete protected", (*editor).deleteProtected},
}

func (e *editor) addTwinsInOneAlias(b *block) bool {
	if !e.addTwins(b) {
		return false
	}
	twins := e.config.blocks[len(e.config.blocks)-2:]
	twins[1].aliased = twins[0].aliased
	return true
}

func (e *editor) exceedQuota(b *block) bool {
	if b.size == 0 {
		return false
	}
	b.size += e.store.Free() + sizeStep
	return true
}

func (e *editor) addInvalid(b *block) bool {
	if len(e.config.blocks) >= maxBlocks {
		return false
	}
	added := e.newBlock(b.kind, e.unique(b.kind))
	added.links, added.note = b.clone().links, invalidNote
	return true
}

// deleteProtected protects an object outside Terraform, and then removes or replaces its block.
// Nothing can refer to the object, so the API will not refuse the delete.
func (e *editor) deleteProtected(b *block) bool {
	id := e.ids[b.instanceAddress(0)]
	if isTarget(b.kind) || len(b.names) > 1 || e.store.Objects[id].Kind == "" {
		return false
	}
	if _, err := e.store.Answer(write{Op: "update", Kind: b.kind, Key: id, Fields: values{"note": protectedNote}}); err != nil {
		return false
	}
	taintAndRename := func(b *block) bool { return e.taint(b) && e.rename(b) }
	return pick(e.Rand, []func(*block) bool{e.remove, e.replace, e.replaceByFlag, e.taint, taintAndRename})(b) || e.replace(b)
}
