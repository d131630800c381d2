package gocode

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
)

// A truth is the value that a condition has after any error of the API, such as a 503.
type truth int

const (
	never truth = iota - 1
	depends
	always
)

// maxSteps limits the variables and helpers that are followed for one condition, as they may form a circle.
const maxSteps = 200

var (
	typeOfMissing = regexp.MustCompile(`(?i)404|notfound|nosuch|exist|missing|gone|empty`)
	failedStatus  = regexp.MustCompile(`(?i)(status|code)\S* (>= (300|400|http\.StatusBadRequest)|!= (200|http\.StatusOK))$`)
)

// onAnyError returns the truth of a condition in f. It follows variables, and helpers that get the error.
func (f *function) onAnyError(condition ast.Expr) truth { return new(evaluation).of(f, condition) }

type evaluation struct{ steps int }

func (v *evaluation) of(f *function, condition ast.Expr) truth {
	switch e := ast.Unparen(condition).(type) {
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			return -v.of(f, e.X)
		}
	case *ast.BinaryExpr:
		errorAndNil := f.isError(e.X) && types.ExprString(e.Y) == "nil"
		switch {
		case e.Op == token.LOR:
			return max(v.of(f, e.X), v.of(f, e.Y))
		case e.Op == token.LAND:
			return min(v.of(f, e.X), v.of(f, e.Y))
		case errorAndNil && e.Op == token.EQL:
			return never
		case errorAndNil || failedStatus.MatchString(types.ExprString(e)):
			return always
		}
	case *ast.Ident:
		return v.ofVariable(f, e)
	case *ast.TypeAssertExpr:
		if f.isError(e.X) {
			return hasType(e.Type)
		}
	case *ast.CallExpr:
		if !slices.ContainsFunc(e.Args, f.isError) {
			return depends
		}
		if types.ExprString(e.Fun) == "errors.As" && len(e.Args) == 2 {
			return hasType(f.typeOf(e.Args[1]))
		}
		v.steps++
		if helper := f.callee(e); helper != nil && v.steps < maxSteps {
			return v.result(helper, helper.body.List)
		}
	}
	return depends
}

// ofVariable looks at the last value that the variable gets before this use.
func (v *evaluation) ofVariable(f *function, variable *ast.Ident) truth {
	if constant, ok := map[string]truth{"true": always, "false": never}[variable.Name]; ok {
		return constant
	}
	v.steps++
	for _, value := range slices.Backward(f.variables()[variable.Name].values) {
		if _, isName := value.(*ast.Ident); isName || v.steps >= maxSteps { // a flag, which a branch may set
			break
		}
		if value.End() < variable.Pos() {
			return v.of(f, value)
		}
	}
	return depends
}

// result returns the truth of what a helper's statements return.
func (v *evaluation) result(f *function, list []ast.Stmt) truth {
	v.steps++
	for i, statement := range list {
		rest := list[i+1:]
		switch s := statement.(type) {
		case *ast.ReturnStmt:
			if len(s.Results) != 1 {
				return depends
			}
			return v.of(f, s.Results[0])
		case *ast.BlockStmt:
			return v.result(f, slices.Concat(s.List, rest))
		case *ast.IfStmt:
			if v.steps >= maxSteps {
				return depends
			}
			then, otherwise := v.result(f, slices.Concat(s.Body.List, rest)), v.result(f, append([]ast.Stmt{s.Else}, rest...))
			switch condition := v.of(f, s.Cond); {
			case condition == never:
				return otherwise
			case condition == always || then == otherwise:
				return then
			}
			return depends
		case *ast.TypeSwitchStmt:
			for _, clause := range s.Body.List {
				c, ok := clause.(*ast.CaseClause)
				if ok && slices.ContainsFunc(c.List, func(t ast.Expr) bool { return hasType(t) == always }) {
					return v.result(f, slices.Concat(c.Body, rest))
				}
			}
			return depends
		case *ast.SwitchStmt, *ast.ForStmt, *ast.RangeStmt:
			return depends
		}
	}
	return depends
}

// hasType takes an error to have any type that is not called after a missing object.
func hasType(t ast.Expr) truth {
	if _, name := nameOf(t); name == "" || name == "nil" || typeOfMissing.MatchString(name) {
		return depends
	}
	return always
}

var errorName = regexp.MustCompile(`^\w*[eE]rr$`)

func (f *function) isError(e ast.Expr) bool {
	_, declared := nameOf(f.typeOf(e))
	return declared == "error" || errorName.MatchString(types.ExprString(e))
}

// swallowsError reports whether statements that run after an error return false or nil, with a second
// result, and neither return the error nor report it.
func (f *function) swallowsError(list []ast.Stmt) bool {
	for _, statement := range list {
		switch s := statement.(type) {
		case *ast.ExprStmt:
			if !logging.MatchString(types.ExprString(s.X)) {
				return false
			}
		case *ast.AssignStmt:
			return false
		case *ast.ReturnStmt:
			if len(s.Results) != 2 {
				return false
			}
			first, second := types.ExprString(s.Results[0]), types.ExprString(s.Results[1])
			return (first == "false" || first == "nil") && (second == "nil" || second == "diags")
		}
	}
	return false
}
