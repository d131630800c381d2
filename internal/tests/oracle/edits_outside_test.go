package oracle_test

import (
	"errors"
	"maps"
	"slices"
	"strconv"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

// drift changes the API behind Terraform's back.
func (e *editor) drift(b *block) bool {
	id := e.ids[b.instanceAddress(e.IntN(len(b.names)))]
	w := write{Op: cloud.Update, Kind: b.kind, Key: id}
	switch e.IntN(4) {
	case 0:
		return e.createBeside(id) != ""
	case 1:
		w.Fields = values{"name": e.name(b.kind)}
	case 2:
		w.Fields = values{"note": e.unique("note")}
		if b.size != 0 {
			w.Fields["size"] = strconv.Itoa(e.someSize())
		}
	default:
		return e.deleteWithUsers(id)
	}
	_, err := e.store.Answer(w)
	return err == nil
}

func (e *editor) deleteWithUsers(id string) bool {
	o, exists := e.store.Objects[id]
	for exists {
		_, err := e.store.Answer(write{Op: cloud.Delete, Kind: o.Kind, Key: id})
		var refused *refusal
		if !errors.As(err, &refused) {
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
		b.names[0] = e.store.Objects[id].Fields["name"]
	}
	return id != ""
}

// createBeside makes an object like the one with this id, and returns its id or "".
func (e *editor) createBeside(id string) string {
	v := e.store.Read(id)
	if v == nil {
		return ""
	}
	kind := e.store.Objects[id].Kind
	v["name"], v["note"], v["generation"] = e.unique(kind), "", ""
	created, _ := e.store.Answer(write{Op: cloud.Create, Kind: kind, Fields: v})
	return created.ID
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
	imported := e.newBlock(b.kind, e.store.Objects[id].Fields["name"])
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
