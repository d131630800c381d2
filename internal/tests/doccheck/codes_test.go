package doccheck

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
)

// A code that a message can have needs a heading, since Settings.HelpURL links to it.
func TestEveryCodeIsExplained(t *testing.T) {
	read := func(name string) string {
		text, err := fs.ReadFile(repository, name)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	page := read("docs/settings.md")
	codes := regexp.MustCompile(`Code = "(\w+)"`).FindAllStringSubmatch(read("internal/core/outcome/code.go"), -1)
	if len(codes) < len(outcome.ShownCodes) {
		t.Fatalf("found only %d codes", len(codes))
	}
	for _, match := range codes {
		want := "\n| `" + match[1] + "` |"
		if slices.Contains(outcome.ShownCodes, match[1]) {
			want = "\n### " + match[1] + "\n"
		}
		if !strings.Contains(page, want) {
			t.Errorf("docs/settings.md lacks %q", want)
		}
	}
}
