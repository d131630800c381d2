package gocode

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// A guard is what the conditions around a statement say of the API's answer.
type guard int

const (
	unguarded guard = iota
	anyError        // there was an error, of any sort
	someError       // there was an error, and a further condition holds
	notFound        // the API said that there is no such object
)

var (
	aboutError    = regexp.MustCompile(`\b\w*[eE]rr [!=]= nil`)
	hasError      = regexp.MustCompile(`[eE]rr != nil|HasError\(\)`)
	aboutNotFound = regexp.MustCompile(`(?i)404|not[ _-]?found|nosuch|notexist`)
)

// within returns the guard of the statements that run if the condition holds.
func (g guard) within(f *function, condition ast.Expr) guard {
	switch {
	case g == notFound:
		return notFound
	case f.onAnyError(condition) == always: // whatever its helpers are called
		return anyError
	case saysNotFound(condition, true):
		return notFound
	case g == anyError || hasError.MatchString(types.ExprString(condition)):
		return someError
	}
	return g
}

// unless returns the guard of the statements that run if the condition does not hold.
func (g guard) unless(f *function, condition ast.Expr) guard {
	switch {
	case (g == unguarded || g == anyError) && f.onAnyError(condition) == never:
		return anyError
	case saysNotFound(condition, false):
		return notFound
	}
	return g
}

func (g guard) withinCase(f *function, clause *ast.CaseClause) guard {
	if len(clause.List) == 0 {
		return g
	}
	return g.within(f, clause.List[0])
}

// saysNotFound reports whether a condition that has the given value is about a missing object.
func saysNotFound(condition ast.Expr, value bool) bool {
	switch e := ast.Unparen(condition).(type) {
	case *ast.UnaryExpr:
		return e.Op == token.NOT && saysNotFound(e.X, !value)
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			return saysNotFound(e.X, value) || saysNotFound(e.Y, value)
		}
		value = value != (e.Op == token.NEQ)
	}
	return value && aboutNotFound.MatchString(types.ExprString(condition))
}

var (
	saysMissing = regexp.MustCompile(`(?i)not[ _-]found|not exist|doesn't exist|no such|\bno .*\b(found|exists?|match)|(not|n't|unable to|failed to) (find|be found)|no results`)
	saysSeveral = regexp.MustCompile(`(?i)too many|multiple|more than (one|1)|ambiguous|not unique|more specific`)
	saysTaken   = regexp.MustCompile(`(?i)\bname\b.*\b(already (exists|in use)|taken)`)
	aboutSetup  = regexp.MustCompile(`(?i)credentials|\bapi (client|key|token)|configur`)
	aboutLabels = regexp.MustCompile(`(?i)\b(for|with) (the )?(label )?selector`) // which many objects are meant to match
	verb        = regexp.MustCompile(`%[-+#0-9.\[\]]*[a-zA-Z]`)
	namesError  = regexp.MustCompile(`\b\w*[eE]rr\b`)
)

// message notes the wording of an error that can only mean a missing object. An error that wraps
// another may mean anything, whatever it says, unless a condition has looked at that one. A missing
// client or credential is no missing object.
func (tr *trace) message(f *function, call *ast.CallExpr, g guard) {
	wraps := slices.ContainsFunc(call.Args, func(e ast.Expr) bool {
		_, isText := stringOf(e)
		return !isText && namesError.MatchString(types.ExprString(e))
	})
	for _, argument := range call.Args {
		if inner, ok := argument.(*ast.CallExpr); ok {
			tr.message(f, inner, g)
		}
		text := f.text(argument)
		tr.RefusesName = tr.RefusesName || saysTaken.MatchString(text)
		if saysSeveral.MatchString(text) {
			tr.FindsSeveral = tr.FindsSeveral || !aboutLabels.MatchString(text)
			continue
		}
		if tr.answered || !saysMissing.MatchString(text) || g != notFound && (g != unguarded || wraps || aboutSetup.MatchString(text)) {
			continue
		}
		if pattern := patternOf(text); !slices.Contains(tr.Missing, pattern) {
			tr.Missing = append(tr.Missing, pattern)
		}
	}
}

// patternOf returns a regular expression for the texts that a format gives.
func patternOf(format string) string {
	fixed := verb.Split(format, -1)
	for i, text := range fixed {
		fixed[i] = regexp.QuoteMeta(text)
	}
	pattern := strings.Join(fixed, ".*")
	return strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(pattern, ".*"), ".*"))
}
