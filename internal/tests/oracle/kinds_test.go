package oracle_test

import "slices"

// A kind is a type of object. The API, the provider and the
// edits all follow the table of kinds.
//
// Besides its references, each has a name, a note, which changes in place, and
// a generation, which forces replacement.
type kind struct {
	name          string
	sdkTypes      []string // of the resources that can manage such an object
	frameworkType string
	references    []reference
	sized         bool // it has a size, which changes in place and counts against the quota
}

// A reference is an attribute that must name an existing object.
type reference struct {
	attribute string
	target    string // a kind
	byID      bool   // else by name
	parent    bool   // the object's name is unique only within the target
	forceNew  bool
	within    string // the sibling that names the target's parent, in an attribute of the same name
}

// kinds lists targets before the kinds that refer to them, and a reference
// after the one that it is within.
var kinds = []kind{
	{name: "user", sdkTypes: []string{"walk_user", "walk_robot"}, frameworkType: "walk_fw_user"},
	{name: "net", sdkTypes: []string{"walk_net"}, frameworkType: "walk_fw_net"},
	{name: "key", sdkTypes: []string{"walk_key"}, frameworkType: "walk_fw_key", references: []reference{
		{attribute: "user_id", target: "user", byID: true, parent: true, forceNew: true},
	}},
	{name: "subnet", sdkTypes: []string{"walk_subnet"}, frameworkType: "walk_fw_subnet", references: []reference{
		{attribute: "net", target: "net", parent: true},
	}},
	{name: "host", sdkTypes: []string{"walk_host"}, frameworkType: "walk_fw_host", references: []reference{
		{attribute: "net", target: "net"},
		{attribute: "subnet", target: "subnet", within: "net"},
		{attribute: "owner_id", target: "user", byID: true},
	}},
	{name: "disk", sdkTypes: []string{"walk_disk"}, frameworkType: "walk_fw_disk", sized: true, references: []reference{
		{attribute: "owner", target: "user"},
	}},
}

func kindIndex(name string) int {
	return slices.IndexFunc(kinds, func(k kind) bool { return k.name == name })
}

func kindNamed(name string) kind { return kinds[kindIndex(name)] }

func kindOfType(resourceType string) kind {
	return kinds[slices.IndexFunc(kinds, func(k kind) bool {
		return slices.Contains(k.types(), resourceType) || resourceType == k.otherType()
	})]
}

// isTarget reports whether any kind refers to this one.
func isTarget(name string) bool {
	return slices.ContainsFunc(kinds, func(k kind) bool {
		return slices.ContainsFunc(k.references, func(r reference) bool { return r.target == name })
	})
}

// reference returns the zero reference if the attribute is not one.
func (k kind) reference(attribute string) reference {
	for _, r := range k.references {
		if r.attribute == attribute {
			return r
		}
	}
	return reference{}
}

// parent returns the zero reference if the kind's names are global.
func (k kind) parent() reference {
	for _, r := range k.references {
		if r.parent {
			return r
		}
	}
	return reference{}
}

func (k kind) attributes() []string {
	names := []string{"name", "note", "generation"}
	for _, r := range k.references {
		names = append(names, r.attribute)
	}
	if k.sized {
		names = append(names, "size")
	}
	return names
}

func (k kind) types() []string { return append(slices.Clip(k.sdkTypes), k.frameworkType) }

func (k kind) forcesNew(attribute string) bool {
	return attribute == "generation" || k.reference(attribute).forceNew
}

func isOptional(attribute string) bool { return attribute == "note" || attribute == "generation" }
