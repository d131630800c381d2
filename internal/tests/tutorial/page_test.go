package tutorial

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

// A block is fenced code on the page.
type block struct {
	line     int
	language string
	file     string // the name that ends the text before the block, if any
	text     string
}

var fenced = regexp.MustCompile("(?ms)(?:`([^`\\s]+)`:\n\n)?^```(\\w*)\n(.*?)^```$")

func blocks(page string) []block {
	var found []block
	for _, at := range fenced.FindAllStringSubmatchIndex(page, -1) {
		b := block{line: 1 + strings.Count(page[:at[4]], "\n"), language: page[at[4]:at[5]], text: page[at[6]:at[7]]}
		if at[2] >= 0 {
			b.file = page[at[2]:at[3]]
		}
		found = append(found, b)
	}
	return found
}

// A command is one line of a console block, with the output that the page shows for it.
type command struct{ line, output string }

func commands(console string) ([]command, error) {
	var found []command
	for line := range strings.Lines(console) {
		if text, ok := strings.CutPrefix(line, "$ "); ok {
			found = append(found, command{line: strings.TrimSpace(text)})
		} else if len(found) == 0 {
			return nil, fmt.Errorf("no command comes before %q", line)
		} else {
			found[len(found)-1].output += line
		}
	}
	return found, nil
}

// matches reports whether shown is the output, with "..." for lines that are left out.
// Spaces at the end of a line and empty lines at the end of the output do not count.
func matches(shown, output string) bool {
	var pattern, got strings.Builder
	for line := range strings.Lines(shown) {
		if line == "...\n" {
			pattern.WriteString(`(?:.*\n)*`)
		} else {
			pattern.WriteString(regexp.QuoteMeta(line))
		}
	}
	for line := range strings.Lines(output) {
		got.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return regexp.MustCompile(`\A` + pattern.String() + `\n*\z`).MatchString(got.String())
}

// patch applies a diff with one hunk and no header. Its old lines must occur once in the text.
func patch(text, diff string) (string, error) {
	var before, after string
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			before += line[1:]
		}
		if line[0] != '-' {
			after += line[1:]
		}
	}
	if n := strings.Count("\n"+text, "\n"+before); n != 1 {
		return "", fmt.Errorf("the file has these lines %d times:\n%s", n, before)
	}
	return strings.Replace("\n"+text, "\n"+before, "\n"+after, 1)[1:], nil
}

func TestMatches(t *testing.T) {
	const output = "one \ntwo\nthree\n\n"
	for shown, want := range map[string]bool{
		"one\ntwo\nthree\n":      true,
		"...\ntwo\n...\n":        true,
		"...\none\n...\nthree\n": true,
		"":                       false,
		"one\nthree\n":           false,
		"one\ntwo\n":             false,
		"...\ntw\n...\n":         false,
		"...\nt.o\n...\n":        false,
		"...\ntwo\n...\none\n":   false,
	} {
		if got := matches(shown, output); got != want {
			t.Errorf("matches(%q) = %v", shown, got)
		}
	}
}

func TestPatch(t *testing.T) {
	const text = "a\nb\nab\nb\n"
	for diff, want := range map[string]string{
		" a\n-b\n+c\n": "a\nc\nab\nb\n",
		" ab\n+c\n":    "a\nb\nab\nc\nb\n",
		"-b\n":         "", // twice in the text
		"-c\n":         "",
	} {
		if got, err := patch(text, diff); got != want || (err != nil) != (want == "") {
			t.Errorf("patch(%q) = %q, %v", diff, got, err)
		}
	}
}
