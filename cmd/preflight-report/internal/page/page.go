// Package page lays out text for a terminal, or as Markdown. The parts of a [words.Text] that
// come from outside stay text in both.
package page

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// Page is a document that grows at its end.
type Page struct {
	markdown bool
	text     strings.Builder
	// headings has the offset in text of each section but the first.
	headings []int
	// listGoesOn means that an item needs no empty line before it.
	listGoesOn bool
}

// New returns an empty page, which is for a terminal unless markdown is set.
func New(markdown bool) *Page { return &Page{markdown: markdown} }

// String returns the page. Markdown is cut to fit in a comment.
func (p *Page) String() string {
	text := p.text.String()
	if !p.markdown || len(text) <= maxComment {
		return text
	}
	var sections []string
	start := 0
	for _, end := range p.headings {
		sections, start = append(sections, text[start:end]), end
	}
	return fit(append(sections, text[start:]))
}

// Paragraph adds one line that stands alone.
func (p *Page) Paragraph(text words.Text) { p.block("%s", "%s", text) }

// Warning adds a paragraph that stands out.
func (p *Page) Warning(text words.Text) { p.block("WARNING: %s", "> **Warning:** %s", text) }

// Heading starts a section.
func (p *Page) Heading(title string) {
	p.headings = append(p.headings, p.text.Len())
	p.block("%s", "### %s", words.Own(title))
	p.listGoesOn = !p.markdown
}

// Item adds to a list.
func (p *Page) Item(text words.Text) {
	if !p.listGoesOn {
		p.separate()
	}
	p.line("  %s", "- %s", text)
	p.listGoesOn = true
}

// Detail adds a line below the last item.
func (p *Page) Detail(text words.Text) { p.line("    - %s", "  - %s", text) }

// Row is a name from outside, and its texts or counts.
type Row struct {
	Name   string
	Texts  []words.Text
	Counts []int
}

// Table adds a table. The first title is that of the names. It needs a row.
func (p *Page) Table(titles []string, rows []Row) {
	p.separate()
	if p.markdown {
		p.markdownTable(titles, rows)
	} else {
		p.terminalTable(titles, rows)
	}
}

func (p *Page) markdownTable(titles []string, rows []Row) {
	fmt.Fprintf(&p.text, "| %s |\n|---|%s%s\n", strings.Join(titles, " | "), strings.Repeat("---|", len(rows[0].Texts)), strings.Repeat("--:|", len(rows[0].Counts)))
	// A pipe ends a cell even in a code span, and renderers differ on backslashes before one.
	inCell := func(text string) string { return strings.ReplaceAll(codeSpan(text), "|", `\x7c`) }
	for _, row := range rows {
		fmt.Fprintf(&p.text, "| %s |", inCell(row.Name))
		for _, text := range row.Texts {
			fmt.Fprintf(&p.text, " %s |", text.MapOutside(inCell))
		}
		for _, n := range row.Counts {
			fmt.Fprintf(&p.text, " %d |", n)
		}
		p.text.WriteByte('\n')
	}
}

func (p *Page) terminalTable(titles []string, rows []Row) {
	table := tabwriter.NewWriter(&p.text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "  %s\n", strings.Join(titles, "\t"))
	for _, row := range rows {
		fmt.Fprintf(table, "  %s", oneLine(row.Name))
		for _, text := range row.Texts {
			fmt.Fprintf(table, "\t%s", text.MapOutside(oneLine))
		}
		for _, n := range row.Counts {
			fmt.Fprintf(table, "\t%d", n)
		}
		fmt.Fprintln(table)
	}
	_ = table.Flush() // A strings.Builder cannot fail.
}

func (p *Page) block(terminal, markdown string, text words.Text) {
	p.separate()
	p.line(terminal, markdown, text)
}

func (p *Page) separate() {
	if p.text.Len() > 0 {
		p.text.WriteByte('\n')
	}
	p.listGoesOn = false
}

// line writes the text in the one of the two formats that suits the page.
func (p *Page) line(terminal, markdown string, text words.Text) {
	format, escape := terminal, oneLine
	if p.markdown {
		format, escape = markdown, codeSpan
	}
	fmt.Fprintf(&p.text, format+"\n", text.MapOutside(escape))
}
