package tfconfig

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// maxFollowed limits the depth of expressions and references together, and so the stack.
const maxFollowed = 10_000

// splatItem is the name that is bound to the element of a splat.
const splatItem = "*"

// scope is a module, and the names that are bound around an expression in it.
type scope struct {
	*module
	bound *binding
}

type binding struct {
	name  string
	flow  *flow
	outer *binding
}

func (s scope) bind(name string, f *flow) scope {
	s.bound = &binding{name, f, s.bound}
	return s
}

func (s scope) lookUp(name string) (f *flow, bound bool) {
	for b := s.bound; b != nil; b = b.outer {
		if b.name == name {
			return b.flow, true
		}
	}
	return nil, false
}

// follow returns where the value of an expression comes from. e may be nil.
func (s scope) follow(e expression) *flow {
	s.config.depth++
	defer func() { s.config.depth-- }()
	if s.config.depth > maxFollowed {
		return whole(unread("an expression", "is too long to follow"))
	}
	switch e := e.(type) {
	case nil:
		return nil
	case *hclsyntax.LiteralValueExpr:
		return whole(sources{mayBeNull: e.Val.IsNull()})
	case *hclsyntax.ScopeTraversalExpr:
		return s.followReference(e.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		return traverse(s.follow(e.Source), e.Traversal)
	case *hclsyntax.IndexExpr:
		return s.followIndex(e.Collection, e.Key)
	case *hclsyntax.SplatExpr:
		return listOf(s.bind(splatItem, s.follow(e.Source).element()).follow(e.Each))
	case *hclsyntax.AnonSymbolExpr:
		item, _ := s.lookUp(splatItem)
		return item
	case *hclsyntax.TupleConsExpr:
		return listOf(join(s.followEach(e.Exprs)...))
	case *hclsyntax.ObjectConsExpr:
		return s.followObject(e)
	case *hclsyntax.ForExpr:
		return s.followFor(e)
	case *hclsyntax.FunctionCallExpr:
		return s.followCall(e)
	case *hclsyntax.ConditionalExpr:
		return join(s.follow(e.TrueResult), s.follow(e.FalseResult)).with(s.sourcesOf(e.Condition).and(sources{mayBeNull: true}))
	case *hclsyntax.ParenthesesExpr:
		return s.follow(e.Expression)
	case *hclsyntax.ObjectConsKeyExpr:
		return s.follow(e.Wrapped)
	case *hclsyntax.TemplateWrapExpr:
		return s.follow(e.Wrapped)
	case *hclsyntax.TemplateExpr:
		return whole(s.sourcesOf(e.Parts...))
	case *hclsyntax.TemplateJoinExpr:
		return whole(s.sourcesOf(e.Tuple))
	case *hclsyntax.BinaryOpExpr:
		return whole(s.sourcesOf(e.LHS, e.RHS))
	case *hclsyntax.UnaryOpExpr:
		return whole(s.sourcesOf(e.Val))
	}
	return whole(unread("an expression", errSyntax.Error()))
}

func (s scope) followEach(expressions []expression) []*flow {
	flows := make([]*flow, len(expressions))
	for i, e := range expressions {
		flows[i] = s.follow(e)
	}
	return flows
}

func (s scope) sourcesOf(expressions ...expression) (all sources) {
	for _, e := range expressions {
		all = all.and(s.follow(e).sources())
	}
	return all
}

func (s scope) followReference(traversal hcl.Traversal) *flow {
	if f, bound := s.lookUp(traversal.RootName()); bound {
		return traverse(f, traversal[1:])
	}
	names := namesOf(traversal)
	switch names[0] {
	case "count", "path", "terraform", "tofu":
		return nil
	}
	at, used := addressOf(names)
	rest := traversal[used:]
	if at.keyword == moduleCall {
		return s.followOutput(at, rest)
	}
	return traverse(s.valueOf(at), rest)
}

// addressOf returns what a reference refers to, and how many of its names say so.
func addressOf(names []string) (at address, used int) {
	padded := append(names[:len(names):len(names)], "", "", "")
	switch keyword := padded[0]; keyword {
	case variable, local, moduleCall:
		return address{keyword: keyword, name: padded[1]}, min(2, len(names))
	case managed, dataSource, ephemeral:
		return address{keyword, padded[1], padded[2]}, min(3, len(names))
	}
	return address{managed, padded[0], padded[1]}, min(2, len(names))
}

func traverse(f *flow, steps hcl.Traversal) *flow {
	for _, step := range steps {
		switch step := step.(type) {
		case hcl.TraverseAttr:
			f = f.field(step.Name)
		case hcl.TraverseIndex:
			key, _ := scalarText(step.Key)
			f = f.field(key)
		}
	}
	return f
}

func (s scope) followIndex(collection, key expression) *flow {
	if name, ok := literal(key); ok {
		return s.follow(collection).field(name)
	}
	return s.follow(collection).anyPart().with(s.sourcesOf(key))
}

func (s scope) followObject(e *hclsyntax.ObjectConsExpr) *flow {
	object := flow{fields: map[string]*flow{}}
	var others []*flow
	for _, item := range e.Items {
		f := s.follow(item.ValueExpr)
		if name, ok := literal(item.KeyExpr); !ok {
			object.keys, others = object.keys.and(s.sourcesOf(item.KeyExpr)), append(others, f)
		} else if f != nil {
			object.fields[name] = join(object.fields[name], f)
		}
	}
	object.others = join(others...)
	return build(object)
}

func (s scope) followFor(e *hclsyntax.ForExpr) *flow {
	collection := s.follow(e.CollExpr)
	inner := s.bind(e.KeyVar, whole(collection.keySources())).bind(e.ValVar, collection.anyPart())
	values, condition := inner.follow(e.ValExpr), inner.sourcesOf(e.CondExpr)
	if e.KeyExpr == nil {
		return listOf(values).with(condition)
	}
	if e.Group {
		values = listOf(values)
	}
	return build(flow{own: condition, keys: inner.sourcesOf(e.KeyExpr), others: values})
}
