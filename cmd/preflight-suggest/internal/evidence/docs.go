package evidence

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

var (
	fence = regexp.MustCompile("^[ \t]*(```+|~~~+)([^`]*)$")
	// Docs mix these lines into configurations: an ellipsis, and the command that does what an import block does.
	notHCL = regexp.MustCompile(`(?m)^[ \t]*(\.\.\.|…|(?:terraform|tofu) import [^\r\n]*)[ \t]*(\r?)$`)
	// A list item that starts with a name in backquotes describes that attribute.
	listItem      = regexp.MustCompile("(?m)^[ \t]*[-*+] +\\**`(\\w+)`(.*(?:\n[ \t]*[\\w(].*)?)")
	continuation  = regexp.MustCompile(`\\[ \t\r]*\n[ \t]*`)
	importCommand = regexp.MustCompile(`\b(?:terraform|tofu) +import +(?:-\S+ +)*['"]?(\w+)\.(?:<[^<>]*>|\S)+ +(?:"([^"]+)"|'([^']+)'|((?:\{\{.*?\}\}|<[^<>]*>|[^\s` + "`" + `])+))`)
)

// readMarkdown reads the fenced blocks of a page, whatever language they claim to be in.
func (f *file) readMarkdown(text string) {
	text = strings.ReplaceAll(text, "\u00a0", " ") // a page shows a no-break space as any other
	f.readImportCommands(text)
	f.readDescriptions(text)

	var block strings.Builder
	opening, start, number := "", 0, 0
	end := func() {
		f.readSnippet(notHCL.ReplaceAllString(block.String(), "$2"), start, true)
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

// readImportCommands finds `terraform import ADDRESS ID`, also if a backslash continues it.
func (f *file) readImportCommands(text string) {
	for line := range strings.Lines(continuation.ReplaceAllString(text, " ")) {
		if !strings.Contains(line, " import ") { // which is much quicker than the pattern
			continue
		}
		if m := importCommand.FindStringSubmatch(line); m != nil {
			f.addImport(m[1], m[2]+m[3]+m[4])
		}
	}
}

func (f *file) addImport(typeName, id string) {
	if t := f.provider.Resources[typeName]; t != nil {
		f.imports[t] = append(f.imports[t], id)
	}
}

// readDescriptions reads what the page of a resource says of its attributes.
func (f *file) readDescriptions(text string) {
	folder := path.Base(path.Dir(f.name))
	name, _, _ := strings.Cut(path.Base(f.name), ".")
	t := cmp.Or(f.provider.Resources[name], f.provider.Resources[f.provider.Name+"_"+name])
	if t == nil || folder != "resources" && folder != "r" {
		return
	}
	items := map[string]string{}
	for _, m := range listItem.FindAllStringSubmatch(text, -1) {
		items[m[1]] = cmp.Or(items[m[1]], m[2])
	}
	f.descriptions = map[*provider.Attribute]string{}
	for _, a := range t.Attributes {
		f.descriptions[a] = items[a.Name()]
	}
}
