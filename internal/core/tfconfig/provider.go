package tfconfig

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// This file finds the provider block that serves a resource.

// providerName is how a module refers to a provider block. The default block has no alias.
type providerName struct{ local, alias string }

// providerNameIn returns the zero value if e is no reference.
func providerNameIn(e expression) providerName {
	switch outer := e.(type) {
	case *hclsyntax.IndexExpr: // OpenTofu's providers can have for_each
		e = outer.Collection
	case *hclsyntax.ObjectConsKeyExpr:
		e = outer.Wrapped
	}
	names := append(reference(e), "", "")
	return providerName{names[0], names[1]}
}

func providerNameOf(typeName string, b body) providerName {
	name := providerNameIn(b["provider"])
	if name.local == "" {
		name.local, _, _ = strings.Cut(typeName, "_")
	}
	return name
}

// providerOf returns the namespace and name of the provider that serves a block, whatever its local name.
func (f *folder) providerOf(typeName string, b body) string {
	name := providerNameOf(typeName, b).local
	for _, required := range f.blocks[address{keyword: requirement, name: name}] {
		if source, ok := literal(bodyOf(required.body["value"])["source"]); ok {
			name = source
		}
	}
	parts := strings.Split("hashicorp/"+strings.ToLower(name), "/")
	return strings.Join(parts[len(parts)-2:], "/")
}

// aliasOf returns the alias that serves a block, as the root module calls it.
func (m *module) aliasOf(typeName string, b body) string {
	name := providerNameOf(typeName, b)
	for ; m.parent != nil; m = m.parent {
		name = m.passedAs(name)
	}
	return name.alias
}

// passedAs returns the parent's name for one of the module's providers.
func (m *module) passedAs(name providerName) providerName {
	for _, call := range m.parent.blocks[m.call] {
		passed, ok := call.body["providers"].(*hclsyntax.ObjectConsExpr)
		if !ok {
			continue
		}
		for _, item := range passed.Items {
			if providerNameIn(item.KeyExpr) == name {
				return providerNameIn(item.ValueExpr)
			}
		}
	}
	return name
}
