package near

import (
	"slices"
	"strings"
)

// table has the edit distances between the prefixes of a typed name and of a candidate,
// which grows and shrinks at its end.
type table struct {
	typed, candidate []rune // in lower case
	cells            []int  // a row for each prefix of the candidate, the empty one first
}

func newTable(typed string) *table {
	t := &table{typed: []rune(strings.ToLower(typed))}
	for i := range len(t.typed) + 1 {
		t.cells = append(t.cells, i)
	}
	return t
}

func (t *table) row(i int) []int {
	width := len(t.typed) + 1
	return t.cells[i*width : (i+1)*width]
}

// truncate keeps the first n letters of the candidate.
func (t *table) truncate(n int) {
	t.candidate, t.cells = t.candidate[:n], t.cells[:(n+1)*(len(t.typed)+1)]
}

// push adds a letter to the candidate.
func (t *table) push(letter rune) {
	n := len(t.candidate)
	above, edits := t.row(n), n+1
	t.cells = append(t.cells, edits)
	for i, typed := range t.typed {
		change := above[i]
		if typed != letter {
			change++
		}
		edits = min(change, above[i+1]+1, edits+1)
		if n > 0 && i > 0 && typed == t.candidate[n-1] && t.typed[i-1] == letter { // a swap
			edits = min(edits, t.row(n - 1)[i-1]+1)
		}
		t.cells = append(t.cells, edits)
	}
	t.candidate = append(t.candidate, letter)
}

// distance returns the edits between the typed name and the candidate.
func (t *table) distance() int { return t.cells[len(t.cells)-1] }

// least returns the fewest edits for any name that starts with the candidate.
func (t *table) least() int { return slices.Min(t.row(len(t.candidate))) }
