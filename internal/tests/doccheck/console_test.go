package doccheck

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestConsoleOutputIsReal(t *testing.T) {
	eachPage(t, exceptTutorial(quotesFrom(find(t, ".golden"))))
}

func quotesFrom(goldens map[string]string) func(*testing.T, page) error {
	return func(_ *testing.T, p page) error {
		var errs []error
		for _, b := range p.in("console") {
			for _, run := range runs(b) {
				switch n := longestQuote(run.lines, goldens); {
				case n == 0:
					errs = append(errs, p.errorf(run.line, "no golden file has the line %q", run.lines[0]))
				case n < len(run.lines):
					errs = append(errs, p.errorf(run.line+n, "no golden file goes on with %q; write ... where lines are left out", run.lines[n]))
				}
			}
		}
		return errors.Join(errs...)
	}
}

// runs returns the output between commands and gaps, less the empty lines around it.
func runs(b block) []block {
	var found []block
	start := 0
	for i, line := range append(slices.Clone(b.lines), "...") {
		if line != "..." && !strings.HasPrefix(line, "$ ") {
			continue
		}
		end := i
		for start < end && b.lines[start] == "" {
			start++
		}
		for start < end && b.lines[end-1] == "" {
			end--
		}
		if start < end {
			found = append(found, block{line: b.line + start, lines: b.lines[start:end]})
		}
		start = i + 1
	}
	return found
}

// longestQuote returns how many of the first lines stand together in one golden file.
func longestQuote(lines []string, goldens map[string]string) (longest int) {
	for _, text := range goldens {
		golden := strings.Split(text, "\n")
		for start := range golden {
			n := 0
			for n < len(lines) && start+n < len(golden) && lines[n] == strings.TrimRight(golden[start+n], " \r") {
				n++
			}
			longest = max(longest, n)
		}
	}
	return longest
}

func TestConsoleSamples(t *testing.T) {
	eachSample(t, quotesFrom(map[string]string{"a": "one\ntwo\n\nthree\nfour\n", "b": "five\n"}), map[string]sample{
		"a run":           {"'''console\n$ anything\ntwo\n\nthree\n\n$ more\nfive\n'''", ""},
		"a marked gap":    {"'''console\none\n...\nfour\n'''", ""},
		"an unmarked gap": {"'''console\none\ntwo\nthree\n'''", `^docs/a.md:4: no golden file goes on with "three"`},
		"made up":         {"'''console\none\n...\n\nsix\n'''", `^docs/a.md:5: no golden file has the line "six"`},
		"part of a line":  {"'''console\nthre\n'''", `^docs/a.md:2: `},
		"two files":       {"'''console\nfour\nfive\n'''", `^docs/a.md:3: `},
	})
}
