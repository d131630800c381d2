package gocode

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

var (
	isClient       = regexp.MustCompile(`(?i)client|conn|api|svc|service`)
	clientVariable = regexp.MustCompile(`^[\w.]*[cC]lient$`)
	writingName    = regexp.MustCompile(`^(Create|Update|Upsert|Delete|Put|Post|Patch|Enable|Disable|Edit|Modify|Assign|Attach|Detach|Rotate|Regenerate|Revoke|Ensure)([A-Z]\w*)?$|[a-z](Create|Update|Delete)$`)
	// These only prepare a request, or get a field.
	preparing = regexp.MustCompile(`^(Get|Is|Has)[A-Z]|(Client|Config|Context|Session|Request|Options|Params)$`)

	writingMethod = regexp.MustCompile(`^(http\.Method(Post|Put|Patch|Delete)|"(POST|PUT|PATCH|DELETE)")$`)
	// Functions with these names send a POST that changes nothing.
	postsToRead = regexp.MustCompile(`(?i:log_?in|authenticate|token|search|query|graphql)|^[rR]efresh$`)
)

// A writeSearch goes into every function of the checkout that a Read may call. Unlike a trace, it
// follows a method whose receiver is unclear to each method of that name.
type writeSearch struct {
	index *index
	seen  map[visit]bool
}

type visit struct {
	body    *ast.BlockStmt
	mayPost bool
}

// writeIn returns a call that may change something, in the functions or in any that they call, or "".
func (x *index) writeIn(functions []*function) string {
	s := writeSearch{x, map[visit]bool{}}
	for _, f := range functions {
		if write := s.in(f, false); write != "" {
			return write
		}
	}
	return ""
}

func (s writeSearch) in(f *function, mayPost bool) (write string) {
	if s.seen[visit{f.body, mayPost}] {
		return ""
	}
	s.seen[visit{f.body, mayPost}] = true
	ast.Inspect(f.body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CompositeLit: // a resource names its Create, and does not call it
			_, name := nameOf(n.Type)
			return name != "Resource"
		case *ast.CallExpr:
			if write == "" {
				write = s.call(f, n, mayPost)
			}
		}
		return write == ""
	})
	return write
}

func (s writeSearch) call(f *function, call *ast.CallExpr, mayPost bool) string {
	called := types.ExprString(call.Fun)
	if methodOfData(f, call) != "" || logging.MatchString(called) || wording.MatchString(called) || strings.Contains(called, ".Timeouts.") {
		return ""
	}
	if f.isWriteOfClient(call) {
		return called
	}
	next := s.candidates(f, call)
	for _, argument := range call.Args {
		text := types.ExprString(argument)
		if writingMethod.MatchString(text) && (!mayPost || !strings.Contains(strings.ToUpper(text), "POST")) {
			return called + " with " + text
		}
		if passed := f.functionCalled(argument); passed != nil && f.variables()[text].values == nil && f.typeOf(argument) == nil {
			next = append(next, passed)
		}
	}
	for _, callee := range next {
		takesData := slices.ContainsFunc(callee.decl.Type.Params.List, isResourceData)
		if write := s.in(callee, mayPost || !takesData && postsToRead.MatchString(callee.decl.Name.Name)); write != "" {
			return write
		}
	}
	return ""
}

func isResourceData(parameter *ast.Field) bool {
	_, name := nameOf(parameter.Type)
	return name == "ResourceData"
}

// isWriteOfClient reports whether a method has the name of a write, and the name, type or value of its
// receiver is that of a client. A function of another module may get the client as an argument instead.
func (f *function) isWriteOfClient(call *ast.CallExpr) bool {
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || !writingName.MatchString(method.Sel.Name) || preparing.MatchString(method.Sel.Name) {
		return false
	}
	isOwn := f.functionCalled(call) != nil
	if !isOwn && slices.ContainsFunc(call.Args, func(e ast.Expr) bool { return clientVariable.MatchString(types.ExprString(e)) }) {
		return true
	}
	root := method.X
	for field, ok := root.(*ast.SelectorExpr); ok; field, ok = root.(*ast.SelectorExpr) {
		root = field.X
	}
	v := f.variables()[types.ExprString(root)]
	return slices.ContainsFunc(append([]ast.Expr{method.X, v.declared}, v.values...), func(e ast.Expr) bool {
		return e != nil && isClient.MatchString(types.ExprString(e))
	})
}

// mayCall reports whether a call's arguments could be those of a method. It tells Header.Add("Accept", x)
// from a client's Add(ctx, x).
func (f *function) mayCall(call *ast.CallExpr, method *function) bool {
	parameters := method.decl.Type.Params.List
	if len(call.Args) == 0 || len(parameters) == 0 {
		return true
	}
	_, first := nameOf(parameters[0].Type)
	isText := f.text(call.Args[0]) != "" || strings.Contains(types.ExprString(call.Fun), "Header.")
	return first != "Context" || !isText
}

// candidates returns the functions and methods of the checkout to which a call may go.
func (s writeSearch) candidates(f *function, call *ast.CallExpr) (all []*function) {
	if called := f.functionCalled(call); called != nil {
		return []*function{called}
	}
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return nil
	}
	all = slices.DeleteFunc(slices.Clone(s.index.methods[method.Sel.Name]), func(m *function) bool { return !f.mayCall(call, m) })
	qualifier, receiver := nameOf(f.typeOf(method.X))
	if receiver != "" && f.packageOf(qualifier) == nil { // a type of another module
		return nil
	}
	isOthers := func(m *function) bool { return m.receiver() != receiver }
	if own := slices.DeleteFunc(slices.Clone(all), isOthers); len(own) > 0 {
		return own
	}
	return all
}
