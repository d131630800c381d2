package tfconfig

import (
	"github.com/hashicorp/hcl/v2"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

// This file follows references to what a module declares.

// builtinData is the one type of resource that Terraform serves itself.
const builtinData = "terraform_data"

// metaArguments are those of a block that its provider does not get.
var metaArguments = map[string]bool{
	"count": true, "for_each": true, "depends_on": true, "provider": true, "lifecycle": true, "provisioner": true, "connection": true,
}

// valueOf returns the flow of what an address stands for in an expression.
func (m *module) valueOf(at address) *flow {
	return m.once(question{at: at}, func(b *block) *flow {
		var f *flow
		switch at.keyword {
		case local:
			return scope{module: m}.follow(b.body["value"])
		case moduleCall:
			return m.instances(at, b, m.outputsOf(at))
		case variable:
			f = m.argument(at.name)
		case output:
			f = scope{module: m}.follow(b.body["value"]).with(m.dependencies(b))
		default:
			return m.instances(at, b, m.attributesOf(at, b))
		}
		if mayBeTrue(b.body["sensitive"]) || mayBeTrue(b.body["ephemeral"]) {
			return f.asSecret(m.nameOf(at))
		}
		return f
	})
}

// nameOf returns an address as the root module would spell it.
func (m *module) nameOf(at address) string {
	if at.keyword == output {
		return printable(m.prefix + at.name)
	}
	return printable(m.prefix + at.String())
}

// argument returns the flow of what the module's call gives for a variable.
func (m *module) argument(name string) *flow {
	if m.parent == nil {
		return nil
	}
	return m.parent.once(question{at: m.call, about: "var." + name}, func(call *block) *flow {
		return m.parent.scopeOf(m.call, call).follow(call.body[name])
	})
}

// scopeOf returns the scope of a block's arguments.
func (m *module) scopeOf(at address, b *block) scope {
	if b.body["for_each"] == nil {
		return scope{module: m}
	}
	return scope{module: m}.bind("each", m.eachOf(at))
}

func (m *module) eachOf(at address) *flow {
	return m.once(question{at, "each"}, func(b *block) *flow {
		collection := scope{module: m}.follow(b.body["for_each"])
		return entry(collection.keySources().public(), collection.anyPart()) // Terraform refuses secret keys
	})
}

// instances returns the flow of a block that may have count or for_each, given that of one instance.
func (m *module) instances(at address, b *block, instance *flow) *flow {
	switch {
	case b.body["count"] != nil:
		return build(flow{elements: instance})
	case b.body["for_each"] == nil:
		return instance
	}
	// The key of an instance is often the name of what it creates.
	keys := m.eachOf(at).field("key").sources().and(instance.keySources().public())
	return build(flow{keys: keys, others: instance})
}

// attributesOf returns the flow of one instance of a resource, data source or ephemeral resource.
func (m *module) attributesOf(at address, b *block) *flow {
	s := m.scopeOf(at, b)
	object := flow{own: m.orderOf(at), fields: map[string]*flow{}}
	if at.typeName == builtinData {
		input, triggers := s.follow(b.body["input"]), s.follow(b.body["triggers_replace"])
		object.own = object.own.and(triggers.sources().asOrder())
		object.fields = map[string]*flow{"input": input, "output": input, "triggers_replace": triggers, "id": whole(input.sources().asOrder())}
		return build(object)
	}

	class := settings.Resource
	if at.keyword == dataSource {
		class = settings.DataSource
	}
	sensitive, ours := m.config.schema(class, at.typeName)
	for name, e := range b.body {
		switch {
		case metaArguments[name]:
		case at.keyword == managed:
			object.fields[name] = whole(s.sourcesOf(e))
		default: // what it reads depends on all its arguments
			object.own = object.own.and(s.sourcesOf(e))
		}
	}
	for _, name := range sensitive {
		object.fields[name] = object.fields[name].asSecret(m.nameOf(at) + "." + name)
	}
	if !ours || at.keyword == ephemeral {
		object.own.secret = m.nameOf(at)
	}
	return build(object)
}

// followOutput follows a reference to a module call. If that names an output, it follows no other: two
// calls may each take an output of the other.
func (m *module) followOutput(call address, steps hcl.Traversal) *flow {
	child := m.children[call.name]
	for i, step := range steps[:min(2, len(steps))] {
		attribute, named := step.(hcl.TraverseAttr)
		if !named {
			continue
		}
		if at := (address{keyword: output, name: attribute.Name}); child != nil && child.blocks[at] != nil && m.hasInstances(call) == (i == 1) {
			return traverse(child.valueOf(at), steps[i+1:])
		}
		break
	}
	return traverse(m.valueOf(call), steps)
}

func (m *module) hasInstances(call address) bool {
	b := m.blocks[call][0].body
	return b["count"] != nil || b["for_each"] != nil
}

// outputsOf returns the flow of one instance of a module call.
func (m *module) outputsOf(call address) *flow {
	child := m.children[call.name]
	if child == nil {
		return whole(notInstalled(m.nameOf(call)))
	}
	object := flow{fields: map[string]*flow{}}
	for _, at := range child.addresses {
		if at.keyword == output {
			object.fields[at.name] = child.valueOf(at)
		}
	}
	for _, file := range child.unread {
		if file.mayDeclare(output) {
			object.own = object.own.and(child.unreadFile(file))
		}
	}
	return build(object)
}
