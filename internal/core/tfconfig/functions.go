package tfconfig

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Marked is the origin of a value that the function sensitive has marked. Such a secret may be spelt out
// in the source.
const Marked = "sensitive()"

// followCall returns the flow of a function's result. Some functions pick or parse a value, which may be null.
func (s scope) followCall(e *hclsyntax.FunctionCallExpr) *flow {
	name := strings.TrimPrefix(e.Name, "core::")
	mayBeNull := slices.Contains([]string{"one", "try", "lookup", "jsondecode", "yamldecode"}, name)
	return s.followArguments(name, e).with(sources{mayBeNull: mayBeNull})
}

// followArguments knows the functions that pass parts of their arguments on. Every part of another
// function's result may come from any part of its arguments.
func (s scope) followArguments(name string, e *hclsyntax.FunctionCallExpr) *flow {
	if name == "lookup" && len(e.Args) >= 2 && !e.ExpandFinal {
		return join(append(s.followEach(e.Args[2:]), s.followIndex(e.Args[0], e.Args[1]))...)
	}
	args := s.followEach(e.Args)
	if e.ExpandFinal && len(args) > 0 {
		args[len(args)-1] = args[len(args)-1].anyPart()
	}
	joined := join(args...)
	switch name {
	case "merge", "concat", "coalesce", "coalescelist", "try", "tolist", "toset", "tomap", "distinct", "compact", "reverse", "slice", "setunion":
		return joined
	case "one", "element":
		return joined.anyPart()
	case "values":
		return listOf(joined.anyPart())
	case "keys":
		return whole(joined.keySources())
	case "flatten":
		return listOf(flattened(joined))
	case entriesFunction:
		return listOf(entry(joined.keySources(), joined.anyPart()))
	case "sensitive":
		return joined.asSecret(Marked)
	case "nonsensitive":
		return whole(joined.sources().public())
	}
	return whole(joined.sources())
}

// flattened returns the flow of what is inside any depth of lists.
func flattened(f *flow) *flow {
	if f == nil || f.elements == nil {
		return f
	}
	inner := flattened(f.elements)
	return join(inner, build(flow{own: f.own, fields: f.fields, others: f.others}))
}

// entry returns the flow of `each`, or of a dynamic block's iterator.
func entry(key sources, value *flow) *flow {
	return build(flow{fields: map[string]*flow{"key": whole(key), "value": value}})
}

// asSecret marks a value as secret. If it is one already, its first origin says more.
func (f *flow) asSecret(origin string) *flow {
	if f != nil && f.own.secret != "" {
		return f
	}
	return f.with(sources{secret: origin})
}
