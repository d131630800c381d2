package evidence

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

func (f *file) readGo(text string) {
	positions := token.NewFileSet()
	syntax, err := parser.ParseFile(positions, f.name, text, parser.SkipObjectResolution)
	var list scanner.ErrorList
	if errors.As(err, &list) && len(list) > 0 {
		f.unparsed = append(f.unparsed, Problem{f.at(list[0].Pos.Line), list[0].Msg})
	}
	if err != nil {
		return
	}
	g := goFile{f, positions}
	if strings.HasSuffix(f.name, "_test.go") {
		for _, decl := range withoutFailing(syntax) {
			g.readTests(decl)
		}
	} else if !isTest(f.name) {
		f.code = syntax
	}
}

// goFile is a file while its syntax tree is read.
type goFile struct {
	*file
	positions *token.FileSet
}

func (g goFile) placeOf(n ast.Node) Place { return g.at(g.positions.PositionFor(n.Pos(), false).Line) }

// readTests reads the configurations in a test file's strings.
func (g goFile) readTests(code ast.Node) {
	ast.Inspect(code, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CompositeLit:
			return !expectsError(n)
		case *ast.BasicLit:
			if text, ok := stringOf(n); ok {
				g.readSnippet(withoutVerbs(text), g.placeOf(n).Line, strings.HasPrefix(n.Value, "`"))
			}
		case *ast.BinaryExpr:
			if n.Op == token.ADD {
				g.readSum(n)
				return false
			}
		}
		return true
	})
}

// readSum reads a sum of strings as one, with a format verb for each term that is no literal.
// Such a term may have configurations of its own.
func (g goFile) readSum(sum ast.Expr) {
	var format strings.Builder
	for _, term := range addends(sum) {
		text, ok := stringOf(term)
		if !ok {
			text = "%s"
			g.readTests(term)
		}
		format.WriteString(text)
	}
	g.readSnippet(withoutVerbs(format.String()), g.placeOf(sum).Line, false)
}

func addends(expr ast.Expr) []ast.Expr {
	if sum, ok := expr.(*ast.BinaryExpr); ok && sum.Op == token.ADD {
		return append(addends(sum.X), addends(sum.Y)...)
	}
	return []ast.Expr{expr}
}

// withoutFailing returns the declarations, except the functions that only steps which expect an error call.
func withoutFailing(syntax *ast.File) []ast.Decl {
	calls, failing := map[string]int{}, map[string]int{}
	countCalls := func(within ast.Node, counts map[string]int) {
		for n := range ast.Preorder(within) {
			if call, ok := n.(*ast.CallExpr); ok {
				if name, ok := call.Fun.(*ast.Ident); ok {
					counts[name.Name]++
				}
			}
		}
	}
	countCalls(syntax, calls)
	for n := range ast.Preorder(syntax) {
		if step, ok := n.(*ast.CompositeLit); ok && expectsError(step) {
			countCalls(step, failing)
		}
	}
	return slices.DeleteFunc(slices.Clone(syntax.Decls), func(decl ast.Decl) bool {
		function, ok := decl.(*ast.FuncDecl)
		return ok && failing[function.Name.Name] > 0 && failing[function.Name.Name] == calls[function.Name.Name]
	})
}

// expectsError reports whether a literal is a test step whose configuration is wrong on purpose.
func expectsError(step *ast.CompositeLit) bool {
	return slices.ContainsFunc(step.Elts, func(element ast.Expr) bool {
		field, ok := element.(*ast.KeyValueExpr)
		return ok && types.ExprString(field.Key) == "ExpectError"
	})
}

// formatted, with a number after it, takes the place of each placeholder. A literal that has it is not known.
const formatted = "918273645"

// placeholder matches a format verb, an action of text/template, or a name in the form %{name}.
// A string that is formatted twice has verbs such as %%s.
const placeholder = `%%?(?:\[\d+\])?[-+#0]*\d*(?:\.\d+)?(?:\[\d+\])?[bdefgqstvxX]|\{\{[^{}\n]*\}\}|%\{\w+\}`

var (
	placeholders = regexp.MustCompile(placeholder + `|%%`)
	// Placeholders that start a line stand for whole attributes or blocks, if nothing else follows.
	wholeLines = regexp.MustCompile(`(?m)^[ \t]*(?:(?:` + placeholder + `)[ \t]*)+(\r?$|(?:resource|data) ")`)
)

// withoutVerbs turns a format string into HCL with the same lines. Two placeholders become the same
// text only if they have the same index or name.
func withoutVerbs(format string) string {
	if !strings.Contains(format, "resource") && !strings.Contains(format, "data") {
		return format
	}
	numbers, last := map[string]int{}, 0
	return placeholders.ReplaceAllStringFunc(wholeLines.ReplaceAllString(format, "$1"), func(verb string) string {
		if numbers[verb] == 0 || !strings.ContainsAny(verb, "[{") {
			last++
			numbers[verb] = last
		}
		text := formatted + strconv.Itoa(numbers[verb])
		switch {
		case verb == "%%":
			return "%"
		case verb == "%{else}" || verb == "%{endif}" || verb == "%{endfor}": // HCL's own
			return verb
		case strings.HasSuffix(verb, "q"):
			return `"` + text + `"`
		case strings.HasSuffix(verb, "d"):
			return text
		}
		return "x" + text
	})
}

func stringOf(expr ast.Expr) (string, bool) {
	literal, ok := expr.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return "", false
	}
	text, err := strconv.Unquote(literal.Value)
	return text, err == nil
}
