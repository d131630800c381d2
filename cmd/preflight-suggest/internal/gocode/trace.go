package gocode

import (
	"cmp"
	"go/ast"
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// A trace goes through a Read or Create in the order of its source, and into each function of the
// checkout that it calls, once.
type trace struct {
	Type
	t    *provider.Type
	seen map[*ast.BlockStmt]bool
	// model is the struct into which a Framework type reads its state.
	model *ast.StructType
	// checkedError is set once an error has been looked at. If the state is written after that, and
	// outside any branch, the API has answered. What follows says nothing of how the object is found.
	checkedError, answered bool
	// swallowsError is set once a helper has answered "not there" to any error.
	swallowsError bool
	// checkedNotFound is set once there has been a branch for a missing object.
	checkedNotFound bool
	branches        int
	stores          []store
	// wrapped are the functions that a wrapper has been given, and has not called yet.
	wrapped []*function
	// elseIf is the statement after the latest "else", if that is an "if".
	elseIf *ast.IfStmt
}

// store is a value that is written to an attribute.
type store struct {
	attribute *provider.Attribute
	value     ast.Expr
	in        *function
}

var (
	// What these calls get is only shown to people.
	logging = regexp.MustCompile(`^(log|tflog|slog|logger)\.`)
	wording = regexp.MustCompile(`(Errorf|AddError|AddAttributeError|AddWarning|NewErrorDiagnostic|errors\.New)$`)

	forgetting = regexp.MustCompile(`\.RemoveResource$`)
	getsByName = regexp.MustCompile(`\.(Get|Read)\w*ByName$`)
)

// follow traces the functions. It goes into none that has been seen.
func follow(t *provider.Type, functions []*function, seen map[*ast.BlockStmt]bool) *trace {
	tr := &trace{t: t, seen: seen}
	for i, f := range functions {
		if i == 0 {
			tr.Read = f.String()
		}
		tr.wrapped = functions[i+1:]
		tr.enter(f, unguarded)
	}
	return tr
}

// enterWrapped traces the function that a wrapper calls. The wrapper may still act on that one's error.
func (tr *trace) enterWrapped(g guard) {
	inner := tr.wrapped[0]
	tr.wrapped, tr.Read = tr.wrapped[1:], inner.String()
	tr.enter(inner, g)
	tr.answered = false
}

// callsWrapped reports whether a call passes the provider's meta on to a function that was passed in, and
// that returns only an error or diagnostics.
func (tr *trace) callsWrapped(f *function, call *ast.CallExpr) bool {
	name, ok := call.Fun.(*ast.Ident)
	if !ok || len(tr.wrapped) == 0 || len(call.Args) == 0 || f.typeOf(name) == nil {
		return false
	}
	last := f.typeOf(call.Args[len(call.Args)-1])
	isMeta := last != nil && slices.Contains([]string{"any", "interface{}"}, types.ExprString(last))
	return isMeta && tr.wrapped[0].decl.Type.Results.NumFields() == 1
}

func (tr *trace) enter(f *function, g guard) {
	if f != nil && !tr.seen[f.body] {
		tr.seen[f.body] = true
		tr.walk(f, f.body, g)
	}
}

func (tr *trace) walk(f *function, node ast.Node, g guard) {
	if node == nil {
		return
	}
	ast.Inspect(node, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.BlockStmt:
			tr.statements(f, n.List, g)
		case *ast.CaseClause:
			tr.ChoosesByBlock = tr.ChoosesByBlock || !tr.answered && tr.isAboutBlock(f, n)
			tr.statements(f, n.Body, g.withinCase(f, n))
		case *ast.IfStmt:
			asked, isElse := len(tr.Asks), n == tr.elseIf
			tr.walk(f, n.Init, g)
			tr.walk(f, n.Cond, g)
			next, _ := n.Else.(*ast.IfStmt)
			if isElse || next != nil || returns(n.Body) { // it excludes another branch
				tr.Alternatives = append(tr.Alternatives, tr.Asks[asked:]...)
			}
			tr.noteCheck(types.ExprString(n.Cond))
			tr.branches++
			tr.walk(f, n.Body, g.within(f, n.Cond))
			tr.elseIf = next
			tr.walk(f, n.Else, g.unless(f, n.Cond))
			tr.branches--
		case *ast.AssignStmt:
			tr.assignment(f, n, g)
		case *ast.CallExpr:
			tr.call(f, n, g)
		case *ast.SelectorExpr:
			tr.ask(tr.fieldOfModel(f, n))
			return true
		default:
			return true
		}
		return false
	})
}

// noteCheck passes over the diagnostics that the Framework gives for reading the state.
func (tr *trace) noteCheck(condition string) {
	if !aboutError.MatchString(condition) && (tr.Asks == nil || !strings.Contains(condition, "HasError()")) {
		return
	}
	tr.checkedError = true
	if !tr.answered {
		tr.AsksLate = nil
	}
}

func (tr *trace) statements(f *function, list []ast.Stmt, g guard) {
	tr.checkedNotFound = tr.checkedNotFound || g == notFound
	tr.swallowsError = tr.swallowsError || g == anyError && tr.Asks != nil && !tr.answered && f.swallowsError(list)
	for _, statement := range list {
		tr.walk(f, statement, g)
		if branch, ok := statement.(*ast.IfStmt); ok && returns(branch.Body) {
			g = g.unless(f, branch.Cond)
		}
	}
}

func returns(block *ast.BlockStmt) bool {
	return slices.ContainsFunc(block.List, func(s ast.Stmt) bool { _, ok := s.(*ast.ReturnStmt); return ok })
}

func (tr *trace) assignment(f *function, assignment *ast.AssignStmt, g guard) {
	for _, value := range assignment.Rhs {
		tr.walk(f, value, g)
	}
	if a := tr.fieldOfModel(f, assignment.Lhs[0]); a != nil {
		tr.store(f, a, assignment.Rhs[0])
	}
}

func (tr *trace) call(f *function, call *ast.CallExpr, g guard) {
	called := types.ExprString(call.Fun)
	if logging.MatchString(called) {
		return
	}
	if wording.MatchString(called) || called == "fmt.Sprintf" {
		tr.message(f, call, g)
	}
	if wording.MatchString(called) || called == "fmt.Sprintf" && g == notFound {
		return
	}
	tr.walk(f, call.Fun, g)
	for _, argument := range call.Args {
		tr.walk(f, argument, g)
	}

	tr.ask(tr.attributeRead(f, call))
	tr.GetsByName = tr.GetsByName || !tr.answered && getsByName.MatchString(called)
	switch method := methodOfData(f, call); {
	case method == "SetId" && len(call.Args) == 1 && types.ExprString(call.Args[0]) == `""`, forgetting.MatchString(called):
		tr.forget(g)
	case method == "SetId" && len(call.Args) == 1:
		tr.store(f, tr.t.Attributes["id"], call.Args[0])
	case method == "Set" && len(call.Args) == 2:
		tr.store(f, tr.t.Attributes[f.text(call.Args[0])], call.Args[1])
	case method != "":
	case strings.HasSuffix(called, "State.Set"):
		tr.answered = true
	case readsModel.MatchString(called) && len(call.Args) == 2:
		tr.model = cmp.Or(tr.model, f.structOf(call.Args[1]))
	case strings.HasSuffix(called, ".RetryableError") && len(call.Args) == 1:
		isAsking := tr.Asks != nil && !tr.answered
		tr.RetriesMissing = tr.RetriesMissing || isAsking && g == anyError && f.isError(call.Args[0]) && !tr.checkedNotFound
	case called == "strconv.Atoi" || called == "strconv.ParseInt":
		tr.NumericID = tr.NumericID || !tr.answered
	case tr.callsWrapped(f, call):
		tr.enterWrapped(g)
	case f.isWriteOfClient(call): // what the client does with it says nothing of the state
	default:
		tr.enter(f.callee(call), g)
	}
}

func (tr *trace) forget(g guard) {
	if g == unguarded && !tr.checkedError { // the state is unfit, and the API has not been asked
		return
	}
	if !tr.answered {
		tr.Forgets, tr.ForgetsOnAnyError = g == notFound, tr.ForgetsOnAnyError || g == anyError
	}
	tr.ForgetsOnAnyError = tr.ForgetsOnAnyError || g != notFound && tr.swallowsError
	tr.answered = true
}

func (tr *trace) store(f *function, a *provider.Attribute, value ast.Expr) {
	tr.answered = tr.answered || tr.checkedError && tr.branches == 0
	if a != nil {
		tr.stores = append(tr.stores, store{a, value, f})
	}
}

func (tr *trace) ask(a *provider.Attribute) {
	if a == nil || !a.Scalar() || a.Nested() || tr.answered || slices.Contains(tr.Asks, a) {
		return
	}
	tr.Asks = append(tr.Asks, a)
	if tr.checkedError {
		tr.AsksLate = append(tr.AsksLate, a)
	}
}

// methodOfData returns the name of the method if the call is one of a schema.ResourceData, or "".
func methodOfData(f *function, call *ast.CallExpr) string {
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		if _, name := nameOf(f.typeOf(selector.X)); name == "ResourceData" {
			return selector.Sel.Name
		}
	}
	return ""
}

// attributeRead returns the attribute that a call gets from the state or configuration, or nil.
func (tr *trace) attributeRead(f *function, call *ast.CallExpr) *provider.Attribute {
	_, name := nameOf(call)
	switch method := methodOfData(f, call); {
	case method == "Id":
		return tr.t.Attributes["id"]
	case strings.HasPrefix(method, "Get") && len(call.Args) == 1:
		return tr.t.Attributes[f.text(call.Args[0])]
	case name == "GetAttribute" && len(call.Args) == 3:
		if root, ok := call.Args[1].(*ast.CallExpr); ok && len(root.Args) == 1 {
			return tr.t.Attributes[f.text(root.Args[0])]
		}
	}
	return nil
}

var readsModel = regexp.MustCompile(`\.(State|Config|Plan)\.Get$`)

// structOf returns the struct of the checkout that a variable is declared as, or nil.
func (f *function) structOf(variable ast.Expr) *ast.StructType {
	qualifier, name := nameOf(f.typeOf(variable))
	if p := f.packageOf(qualifier); p != nil {
		return p.structs[name]
	}
	return nil
}

// fieldOfModel returns the attribute that an expression such as state.Name stands for, or nil.
func (tr *trace) fieldOfModel(f *function, expr ast.Expr) *provider.Attribute {
	selector, ok := expr.(*ast.SelectorExpr)
	if !ok || !tr.isModel(f, selector.X) {
		return nil
	}
	for _, field := range tr.model.Fields.List {
		if field.Tag != nil && len(field.Names) == 1 && field.Names[0].Name == selector.Sel.Name {
			tag, _ := stringOf(field.Tag)
			return tr.t.Attributes[reflect.StructTag(tag).Get("tfsdk")]
		}
	}
	return attributeLike(tr.t, selector.Sel.Name) // the field of an embedded struct
}

// isAboutBlock reports whether a case looks at a field of the model that is no attribute.
func (tr *trace) isAboutBlock(f *function, clause *ast.CaseClause) bool {
	for _, condition := range clause.List {
		for n := range ast.Preorder(condition) {
			if field, ok := n.(*ast.SelectorExpr); ok && tr.isModel(f, field.X) && tr.fieldOfModel(f, field) == nil {
				return true
			}
		}
	}
	return false
}

func (tr *trace) isModel(f *function, variable ast.Expr) bool {
	return tr.model != nil && f.structOf(variable) == tr.model
}

// attributeLike returns the attribute that has the name of a Go field, or nil.
func attributeLike(t *provider.Type, field string) *provider.Attribute {
	for _, a := range t.Sorted() {
		if strings.EqualFold(strings.ReplaceAll(a.Path, "_", ""), field) {
			return a
		}
	}
	return nil
}
