package oracle_test

import (
	"maps"
	"slices"
	"strings"
)

func (f failure) explain() (_ class, detail string) {
	switch f.Reason {
	case "taken":
		return f.explainTaken()
	case "missing":
		return f.explainMissing()
	case "in use":
		return f.explainInUse()
	case "over quota":
		return f.explainOverQuota()
	case "invalid":
		return f.explainInvalid()
	}
	return unlisted, "by the time of the write"
}

// changeOf returns the change that an object had before the apply, or that has created it.
func (f failure) changeOf(id string) (change, bool) {
	if c, ok := f.plan.holding(id); ok {
		return c, true
	}
	return f.plan.at(addressOf(f.ids, id))
}

func (f failure) explainTaken() (class, string) {
	taker, _ := f.plan.at(f.address)
	holder, managed := f.changeOf(f.OtherID)
	hadName := f.before.Find(f.Kind, f.ParentID, f.Key) == f.OtherID
	sameAlias := holder.aliased == taker.aliased
	switch {
	case taker.before["id"] == f.OtherID:
		return listed, "by itself, under create_before_destroy"
	case taker.nameIsUnknown():
		return listed, "while the name or parent is unknown"
	case !managed:
		return foreseeable, "outside Terraform"
	case holder.nameIsUnknown() && (sameAlias || !hadName):
		return listed, "by a resource whose name or parent is unknown"
	case !hadName && !sameAlias:
		return listed, "by a claim in another alias"
	case !hadName:
		return foreseeable, "by another claim in the same plan"
	case holder.keeps("name") && holder.keeps(kindNamed(f.Kind).parent().attribute):
		return foreseeable, "by a resource that keeps it"
	case holder.tainted && sameAlias:
		return listed, "by a tainted resource"
	}
	return foreseeable, "by a resource that changes or goes"
}

func (f failure) explainMissing() (class, string) {
	user, _ := f.plan.at(f.address)
	within := kindNamed(user.kind).reference(f.Field).within
	if user.isUnknown(f.Field, within) {
		return listed, "while the name or parent is unknown"
	}
	maker, planned := f.plan.find(func(c change) bool {
		return c.kind == f.Kind && c.after["name"] == f.Key && (c.after[within] == user.after[within] || c.isUnknown(within))
	})
	holder, existed := f.plan.holding(f.before.Find(f.Kind, f.ParentID, f.Key))
	parent, _ := f.changeOf(f.ParentID)
	switch {
	case strings.HasPrefix(parent.address, otherPrefix) && !existed:
		return listed, "from a parent of the other provider"
	case planned && maker.isUnknown(within):
		return listed, "while one is planned in an unknown parent"
	case planned:
		return listed, "until later in the apply"
	case existed:
		return f.explainRelease(holder, user)
	case f.ParentID != "" && f.before.Objects[f.ParentID].Kind == "":
		return foreseeable, "from a new parent"
	}
	return foreseeable, "all along"
}

// explainRelease is for a plan in which holder gives up a name or id that user is to have as a reference.
func (f failure) explainRelease(holder, user change) (class, string) {
	switch {
	case holder.aliased != user.aliased:
		return listed, "while another alias deletes or renames it"
	case holder.nameIsUnknown():
		return listed, "while its new name or parent is unknown"
	case holder.tainted:
		// The provider is asked to plan a create, and never told of the delete.
		return listed, "while it is tainted"
	}
	return foreseeable, "while the plan deletes or renames it"
}

func (f failure) explainInUse() (class, string) {
	holder, _ := f.plan.holding(f.Key)
	user, managed := f.changeOf(f.OtherID)
	if !managed {
		return listed, "outside Terraform"
	}
	key := holder.before["name"]
	if kindNamed(user.kind).reference(f.Field).byID {
		key = f.Key
	}
	_, nameStays := f.plan.find(func(c change) bool { return c.kind == holder.kind && c.after["name"] == key })
	switch {
	case user.after[f.Field] != key:
		return listed, "until later in the apply"
	case nameStays:
		// Not every API refuses to replace an object in use, and no check says that this one does.
		return listed, "while it is replaced under its name"
	}
	return f.explainRelease(holder, user)
}

func (f failure) explainOverQuota() (class, string) {
	free := f.before.Free()
	first := f.plan.growth(func(c change) bool { return !c.aliased })
	second := f.plan.growth(func(c change) bool { return c.aliased })
	overlap := 0
	for _, c := range f.plan {
		if c.createsFirst {
			overlap += c.before.Size()
		}
	}
	switch {
	case max(first, second) > free:
		return foreseeable, "within one alias"
	case slices.ContainsFunc(f.plan, func(c change) bool { return c.isUnknown("size") }):
		return listed, "while a size is unknown"
	case first+second > free:
		return listed, "only over both aliases"
	case first+second+overlap > free:
		return listed, "only while create_before_destroy has both objects"
	}
	return listed, "until later in the apply"
}

// explainInvalid follows docs/rules.md: a dry run waits for apply while any value is
// unknown, or names an object that the plan has yet to create or change.
func (f failure) explainInvalid() (class, string) {
	c, _ := f.plan.at(f.address)
	if c.isUnknown(kindNamed(c.kind).attributes()...) {
		return listed, "while a value is unknown"
	}
	for _, r := range kindNamed(c.kind).references {
		key := c.after[r.attribute]
		if _, pending := f.plan.find(func(target change) bool {
			named := slices.Contains([]string{target.before["id"], target.before["name"], target.after["name"]}, key)
			return target.kind == r.target && named && (target.deletes || !maps.Equal(target.before, target.after))
		}); pending {
			return listed, "while it names an object that changes"
		}
	}
	return foreseeable, "as a dry run shows"
}
