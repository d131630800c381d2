package oracle_test

import (
	"maps"
	"slices"
	"strconv"
)

// drift changes the API behind Terraform's back.
func (e *editor) drift(b *block) bool {
	id := e.ids[b.instanceAddress(e.IntN(len(b.names)))]
	w := write{Op: "update", Kind: b.kind, ID: id}
	switch e.IntN(4) {
	case 0:
		return e.createBeside(id) != ""
	case 1:
		w.Values = values{"name": e.name(b.kind)}
	case 2:
		w.Values = values{"note": e.unique("note")}
		if b.size != 0 {
			w.Values["size"] = strconv.Itoa(e.someSize())
		}
	default:
		return e.deleteWithUsers(id)
	}
	_, refused := e.store.apply(w, -e.epoch)
	return refused == nil
}

func (e *editor) deleteWithUsers(id string) bool {
	_, exists := e.store[id]
	for exists {
		refused := e.store.delete(id)
		if refused == nil {
			break
		}
		e.deleteWithUsers(refused.OtherID)
	}
	return exists
}

// renameToTaken gives b the name of an object that is made outside Terraform.
func (e *editor) renameToTaken(b *block) bool {
	if e.addressesInUse() {
		return false
	}
	id := e.createBeside(e.ids[b.instanceAddress(0)])
	if id != "" {
		b.names[0] = e.store[id].Values["name"]
	}
	return id != ""
}

// createBeside makes an object like the one with this id, and returns its id or "".
func (e *editor) createBeside(id string) string {
	v := e.store.read(id)
	if v == nil {
		return ""
	}
	kind := e.store[id].Kind
	v["name"], v["note"], v["generation"] = e.unique(kind), "", ""
	id, _ = e.store.apply(write{Op: "create", Kind: kind, Values: v}, -e.epoch)
	return id
}

// importObject adds a block like b for an object that no resource manages.
func (e *editor) importObject(b *block) bool {
	if len(e.config.blocks) >= maxBlocks || e.addressesInUse() {
		return false
	}
	managed := slices.Collect(maps.Values(e.ids))
	free := slices.DeleteFunc(e.objects(b.kind), func(id string) bool { return slices.Contains(managed, id) })
	if len(free) == 0 {
		free = []string{e.createBeside(e.ids[b.instanceAddress(0)])}
	}
	id := pick(e.Rand, free)
	if id == "" {
		return false
	}
	imported := e.newBlock(b.kind, e.store[id].Values["name"])
	imported.links = b.clone().links
	switch e.IntN(5) {
	case 0:
		imported.names[0] = e.name(b.kind)
	case 1:
		imported.generation = e.unique("g")
	}
	e.config.imports = []pair{{id, imported.address()}}
	return true
}
