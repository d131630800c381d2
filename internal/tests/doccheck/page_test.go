package doccheck

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const root = "../../.."

var repository = os.DirFS(root)

// A page is a Markdown file.
type page struct {
	name   string   // from the repository's root
	prose  []string // its lines, with those of blocks left empty
	blocks []block
}

// A block is fenced code.
type block struct {
	language string
	line     int // of lines[0], counting from 1
	lines    []string
}

func (b block) text() string { return strings.Join(b.lines, "\n") + "\n" }

func (p page) in(language string) []block {
	return slices.DeleteFunc(slices.Clone(p.blocks), func(b block) bool { return b.language != language })
}

func (p page) errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", p.name, line, fmt.Sprintf(format, args...))
}

var opening = regexp.MustCompile("^( *)(```+|~~~+) *([^`\\s]*)[^`]*$")

// synonyms are other names for the languages that we check. A block with one would not be checked.
var synonyms = map[string]string{"golang": "go", "terraform": "hcl", "tf": "hcl", "shell-session": "console"}

func parse(name, text string) (page, error) {
	p := page{name: name, prose: strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")}
	var open block
	var indent, fence string
	for i, line := range p.prose {
		switch match := opening.FindStringSubmatch(line); {
		case fence == "" && match == nil:
			continue
		case fence == "":
			indent, fence = match[1], match[2]
			open = block{language: strings.ToLower(match[3]), line: i + 2}
			if language, ok := synonyms[open.language]; ok {
				return p, p.errorf(i+1, "mark this block %s, so that it is checked", language)
			}
		case match != nil && match[3] == "" && strings.HasPrefix(match[2], fence):
			p.blocks, fence = append(p.blocks, open), ""
		default:
			open.lines = append(open.lines, strings.TrimPrefix(line, indent))
		}
		p.prose[i] = ""
	}
	if fence != "" {
		return p, p.errorf(open.line-1, "this block is never closed")
	}
	return p, nil
}

// find returns the text of each file with the extension, by name. It lists every
// folder, so Go's test cache also notices a change to the code that pages use.
func find(t *testing.T, extension string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(repository, ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && name != "." && strings.HasPrefix(d.Name(), "."):
			return fs.SkipDir
		case d.IsDir() || path.Ext(name) != extension:
			return nil
		}
		text, err := fs.ReadFile(repository, name)
		files[name] = string(text)
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("found no %s file: %v", extension, err)
	}
	return files
}

// eachPage checks every page in a subtest of its own.
func eachPage(t *testing.T, check func(*testing.T, page) error) {
	for name, text := range find(t, ".md") {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, err := parse(name, text)
			if err == nil {
				err = check(t, p)
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
}

// exceptTutorial leaves out the page whose files and commands the package tutorial runs.
func exceptTutorial(check func(*testing.T, page) error) func(*testing.T, page) error {
	return func(t *testing.T, p page) error {
		if p.name == "docs/tutorial.md" {
			t.Skip("internal/tests/tutorial runs this page")
		}
		return check(t, p)
	}
}

// A sample is a page, with ' for each backquote, that tests a check.
type sample struct {
	text string
	want string // a pattern for the error, or empty for none
}

func eachSample(t *testing.T, check func(*testing.T, page) error, samples map[string]sample) {
	for name, s := range samples {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, err := parse("docs/a.md", strings.ReplaceAll(s.text, "'", "`"))
			if err == nil {
				err = check(t, p)
			}
			if (err == nil) != (s.want == "") || err != nil && !regexp.MustCompile(s.want).MatchString(err.Error()) {
				t.Errorf("got the error %v, want %q", err, s.want)
			}
		})
	}
}

func TestFences(t *testing.T) {
	eachSample(t, checkHCL, map[string]sample{
		"unclosed":        {"text\n'''hcl\na = 1\n", `^docs/a.md:2: .* never closed`},
		"synonym":         {"'''terraform\n'''", `^docs/a.md:1: mark this block hcl`},
		"in a list":       {"1. Write:\n   '''hcl\n   a = = 1\n   '''", `^docs/a.md:3,`},
		"within a longer": {"''''text\n'''hcl\n{\n'''\n''''", ""},
	})
}
