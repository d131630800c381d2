package migrate

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// An entry is the whole lines of one import, with the comments above and beside it.
type entry struct {
	spec       *ast.ImportSpec
	start, end int // offsets
	hasDoc     bool
}

// A row is a range of lines that cannot be split: imports and comments that
// share a line belong to one row.
type row struct {
	first, last int
	specs       []*ast.ImportSpec
}

// groups returns the entries of decl, split at blank lines. It returns nothing
// if an import shares its line with another or with a parenthesis, as lines
// cannot be reordered then.
func (r rewriter) groups(decl *ast.GenDecl) [][]entry {
	if !decl.Lparen.IsValid() {
		return nil
	}
	var groups [][]entry
	doc := 0 // first line of the comments directly above, if any
	previous := 0
	for _, row := range r.rows(decl) {
		if row.first <= r.line(decl.Lparen) || row.last >= r.line(decl.Rparen) || len(row.specs) > 1 {
			if len(row.specs) > 0 {
				return nil
			}
			continue
		}
		if row.first > previous+1 {
			groups, doc = append(groups, nil), 0
		}
		previous = row.last
		if len(row.specs) == 0 {
			doc = cmp.Or(doc, row.first)
			continue
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], entry{
			spec:   row.specs[0],
			start:  r.tf.Offset(r.tf.LineStart(cmp.Or(doc, row.first))),
			end:    r.tf.Offset(r.tf.LineStart(row.last + 1)),
			hasDoc: doc != 0,
		})
		doc = 0
	}
	return groups
}

func (r rewriter) rows(decl *ast.GenDecl) []row {
	var parts []row
	for _, s := range decl.Specs {
		parts = append(parts, row{r.line(s.Pos()), r.line(s.End()), []*ast.ImportSpec{s.(*ast.ImportSpec)}})
	}
	for _, group := range r.comments {
		for _, c := range group.List {
			if decl.Lparen < c.Pos() && c.Pos() < decl.Rparen {
				// c.End is too small in a CRLF file, since c.Text has lost its \r.
				first := r.line(c.Pos())
				parts = append(parts, row{first: first, last: first + strings.Count(c.Text, "\n")})
			}
		}
	}
	slices.SortFunc(parts, func(a, b row) int { return a.first - b.first })

	rows := []row{parts[0]}
	for _, part := range parts[1:] {
		if last := &rows[len(rows)-1]; part.first <= last.last {
			last.last, last.specs = max(last.last, part.last), append(last.specs, part.specs...)
		} else {
			rows = append(rows, part)
		}
	}
	return rows
}

func (r rewriter) line(pos token.Pos) int { return r.tf.PositionFor(pos, false).Line }

// sorted returns group in an order that gofmt will not change. Each comment stays with its import.
// gofmt sorts the sections between comment lines separately, so sorted keeps those sections where it
// can.
func (r rewriter) sorted(group []entry) []entry {
	whole := slices.Clone(group)
	slices.SortStableFunc(whole, byPath(r.newPath))
	if slices.IsSortedFunc(group, byPath(importPath)) {
		return whole
	}
	sections := slices.Clone(group)
	start := 0
	for end := 1; end <= len(group); end++ {
		if end < len(group) && !group[end].hasDoc {
			continue
		}
		slices.SortStableFunc(sections[start:end], byPath(r.newPath))
		if group[start].hasDoc && sections[start] != group[start] {
			return whole
		}
		start = end
	}
	return sections
}

func byPath(path func(*ast.ImportSpec) string) func(a, b entry) int {
	name := func(e entry) string {
		if e.spec.Name == nil {
			return ""
		}
		return e.spec.Name.Name
	}
	return func(a, b entry) int {
		return cmp.Or(strings.Compare(path(a.spec), path(b.spec)), strings.Compare(name(a), name(b)))
	}
}
