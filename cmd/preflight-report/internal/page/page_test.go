package page_test

import (
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-report/internal/page"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

func TestOutsideTextStaysText(t *testing.T) {
	long := strings.Repeat("é", 300)
	for _, tt := range []struct{ text, terminal, markdown string }{
		{"größe 名前 100%d", "größe 名前 100%d", "`größe 名前 100%d`"},
		{"\x1b]0;a\a\r\t\u009b\x7f", `\x1b]0;a\a\r\t\u009b\x7f`, "`\\x1b]0;a\\a\\r\\t\\u009b\\x7f`"},
		{"a\u202eb\u2028", `a\u202eb\u2028`, "`a\\u202eb\\u2028`"},
		{"a\n\n# b", "a  # b", "`a  # b`"},
		{"@a #1 <b> [c](d) www.example.com", "@a #1 <b> [c](d) www.example.com", "`@a #1 <b> [c](d) www.example.com`"},
		{"`a`` @b`", "`a`` @b`", "``` `a`` @b` ```"},
		{long + "é", long + "...", "`" + long + "...`"},
	} {
		for markdown, want := range map[bool]string{false: tt.terminal, true: tt.markdown} {
			p := page.New(markdown)
			p.Paragraph(words.Outside(tt.text))
			if got := p.String(); got != want+"\n" {
				t.Errorf("%q gave %q, want %q", tt.text, got, want)
			}
		}
	}
}

func TestANameStaysInItsCell(t *testing.T) {
	for markdown, want := range map[bool]string{
		false: "  Name    N\n  a|\\|\\t  7\n",
		true:  "| Name | N |\n|---|--:|\n| `a\\x7c\\\\x7c\\t` | 7 |\n",
	} {
		p := page.New(markdown)
		p.Table([]string{"Name", "N"}, []page.Row{{Name: "a|\\|\t", Counts: []int{7}}})
		if got := p.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
