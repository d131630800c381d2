package tfconfig

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// This file finds the literals that tell one call of a module from another.

// writtenHere returns what the block spells out in its module call. An argument that only passes a literal
// on counts as that literal.
func (m member) writtenHere() *written {
	var resolved body
	for name, e := range m.block.body {
		if found := m.literalBehind(e); found != nil && found != e {
			if resolved == nil {
				resolved = maps.Clone(m.block.body)
			}
			resolved[name] = found
		}
	}
	if resolved != nil {
		return writtenOf(m.at.keyword, resolved)
	}
	if m.block.written == nil {
		m.block.written = writtenOf(m.at.keyword, m.block.body)
	}
	return m.block.written
}

// literalBehind returns the literal that e is, or gets unchanged through locals and the variables of
// modules. It returns nil if there is none, or if it becomes a secret on the way.
func (m *module) literalBehind(e expression) expression {
	if _, ok := literal(e); ok {
		return e
	}
	ref, ok := e.(*hclsyntax.ScopeTraversalExpr)
	if !ok || len(ref.Traversal) != 2 {
		return nil
	}
	at, _ := addressOf(namesOf(ref.Traversal))
	// A cycle has a flow too, so this ends.
	if at.keyword != local && at.keyword != variable || len(m.blocks[at]) != 1 || m.valueOf(at) != nil {
		return nil
	}
	if at.keyword == local {
		return m.literalBehind(m.blocks[at][0].body["value"])
	}
	if m.parent == nil || len(m.parent.blocks[m.call]) != 1 {
		return nil
	}
	return m.parent.literalBehind(m.parent.blocks[m.call][0].body[at.name])
}

// disables reports whether a block, or a call of its module, has a literal count = 0.
func (m *module) disables(b *block) bool {
	if count, _ := literal(b.body["count"]); count == "0" {
		return true
	}
	return m.parent != nil && !slices.ContainsFunc(m.parent.blocks[m.call], func(call *block) bool { return !m.parent.disables(call) })
}
