package tfconfig

import "github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"

// This file follows depends_on.

// dependencies returns the resources that a block waits for by depends_on: its own, that of the calls of
// its module, and so on along each chain.
func (m *module) dependencies(b *block) sources {
	all := m.dependsOn(b)
	if m.parent != nil {
		all = all.and(m.parent.once(question{m.call, "depends_on"}, func(call *block) *flow {
			return whole(m.parent.dependencies(call))
		}).sources())
	}
	return all.asOrder()
}

func (m *module) dependsOn(b *block) (all sources) {
	for _, e := range items(b.body["depends_on"]) {
		names := reference(e)
		at, _ := addressOf(names)
		switch {
		case len(names) == 0:
			all = all.and(scope{module: m}.sourcesOf(e))
		case at.keyword == variable || at.keyword == local:
			all = all.and(m.valueOf(at).sources())
		default:
			all = all.and(m.waitFor(at))
		}
	}
	return all
}

// waitFor returns what a depends_on for an address waits for. A terraform_data or a data source does nothing
// itself, so it stands for the resources that its arguments come from.
func (m *module) waitFor(at address) sources {
	if at.typeName == builtinData || at.keyword == dataSource {
		return m.valueOf(at).sources().and(m.orderOf(at))
	}
	return m.orderOf(at)
}

// orderOf returns the resources that are applied before anything that refers to an address.
func (m *module) orderOf(at address) sources {
	return m.once(question{at, "order"}, func(b *block) *flow {
		all := m.dependencies(b)
		switch at.keyword {
		case managed:
			all = all.and(m.itself(at, b))
		case moduleCall:
			all = all.and(m.contentsOf(at))
		}
		return whole(all)
	}).sources().public()
}

// itself returns a resource as a source.
func (m *module) itself(at address, b *block) sources {
	opaque := sources{doubt: Doubt{Name: m.nameOf(at)}}
	if b.body["provisioner"] != nil {
		return opaque
	}
	if at.typeName == builtinData {
		return sources{}
	}
	if _, ours := m.config.schema(settings.Resource, at.typeName); !ours {
		return opaque
	}
	return sources{ours: []resource{{m.providerOf(at.typeName, b.body), m.aliasOf(at.typeName, b.body), at.typeName, opaque.doubt}}}
}

// contentsOf returns the resources of a module call, and those that they wait for.
func (m *module) contentsOf(call address) (all sources) {
	child := m.children[call.name]
	if child == nil {
		return notInstalled(m.nameOf(call))
	}
	for _, at := range child.addresses {
		if at.keyword == moduleCall || at.keyword == managed || at.keyword == dataSource {
			all = all.and(child.waitFor(at))
		}
	}
	for _, file := range child.unread {
		all = all.and(child.unreadFile(file))
	}
	return all
}
