package evidence

import (
	"regexp"
	"strings"
)

var (
	fence = regexp.MustCompile("^[ \t]*(```+|~~~+)([^`]*)$")
	// An ellipsis on a line of its own stands for attributes that are left out.
	ellipsis      = regexp.MustCompile(`(?m)^[ \t]*(\.\.\.|…)[ \t]*(\r?)$`)
	importCommand = regexp.MustCompile(`\b(?:terraform|tofu) +import +(?:-\S+ +)*['"]?(\w+)\.\S+ +(?:"([^"]+)"|'([^']+)'|((?:\{\{.*?\}\}|<[^<>]*>|[^\s` + "`" + `])+))`)
)

// readMarkdown reads the fenced blocks of a page, whatever language they claim to be in.
func (f *file) readMarkdown(text string) {
	text = strings.ReplaceAll(text, "\u00a0", " ") // a page shows a no-break space as any other
	f.readImportCommands(text)

	var block strings.Builder
	opening, start, number := "", 0, 0
	end := func() {
		f.readSnippet(ellipsis.ReplaceAllString(block.String(), "$2"), start, true)
		block.Reset()
		opening = ""
	}
	for line := range strings.Lines(text) {
		number++
		m := fence.FindStringSubmatch(line)
		switch {
		case opening == "" && m != nil:
			opening, start = m[1], number+1
		case opening == "":
		case m != nil && strings.HasPrefix(m[1], opening) && strings.TrimSpace(m[2]) == "":
			end()
		default:
			block.WriteString(line)
		}
	}
	end() // the end of the page closes a block too
}

func (f *file) readConfiguration(text string) { f.readSnippet(text, 1, true) }

// readImportCommands finds `terraform import ADDRESS ID`.
func (f *file) readImportCommands(text string) {
	number := 0
	for line := range strings.Lines(text) {
		number++
		if !strings.Contains(line, " import ") {
			continue
		}
		if m := importCommand.FindStringSubmatch(line); m != nil && f.provider.Resources[m[1]] != nil {
			example := ImportExample{ID: m[2] + m[3] + m[4], At: f.at(number)}
			f.importExamples = append(f.importExamples, importUse{f.provider.Resources[m[1]], example})
		}
	}
}
