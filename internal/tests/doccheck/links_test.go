package doccheck

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

func TestLinksResolve(t *testing.T) { eachPage(t, linksInto(repository)) }

var (
	codeSpan    = regexp.MustCompile("`[^`]*`")
	link        = regexp.MustCompile(`\]\(([^)\s]+)[^)]*\)|^\[[^^][^\]]*\]: +(\S+)`)
	heading     = regexp.MustCompile(`^#{1,6} +(.*\S)`)
	notInAnchor = regexp.MustCompile(`\]\([^)]*\)|[^\pL\pN_ -]`)
)

func linksInto(files fs.FS) func(*testing.T, page) error {
	return func(_ *testing.T, p page) error {
		var errs []error
		for i, line := range p.prose {
			for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(line, ""), -1) {
				target := match[1] + match[2]
				if err := follow(files, p, target); err != nil {
					errs = append(errs, p.errorf(i+1, "the link to %s: %v", target, err))
				}
			}
		}
		return errors.Join(errs...)
	}
}

func follow(files fs.FS, p page, target string) error {
	u, err := url.Parse(target)
	if err != nil || u.IsAbs() {
		return err
	}
	if u.Path != "" {
		name := path.Join(path.Dir(p.name), u.Path)
		if _, err := fs.Stat(files, name); err != nil || path.Ext(name) != ".md" {
			return err
		}
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		if p, err = parse(name, string(text)); err != nil {
			return err
		}
	}
	if u.Fragment != "" && !p.anchors()[u.Fragment] {
		return fmt.Errorf("%s has no such heading", p.name)
	}
	return nil
}

// anchors returns the names that GitHub gives the page's headings.
func (p page) anchors() map[string]bool {
	anchors := map[string]bool{}
	for _, line := range p.prose {
		if match := heading.FindStringSubmatch(line); match != nil {
			base := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")
			anchor := base
			for n := 1; anchors[anchor]; n++ {
				anchor = fmt.Sprint(base, "-", n)
			}
			anchors[anchor] = true
		}
	}
	return anchors
}

func TestLinkSamples(t *testing.T) {
	files := fstest.MapFS{
		"LICENSE":   {},
		"docs/b.md": {Data: []byte("# `Schema.SDK`, again\n## Limits\n## Limits\n```sh\n# comment\n```\n")},
	}
	eachSample(t, linksInto(files), map[string]sample{
		"files":       {"[a](../LICENSE) ['b'](b.md \"title\") [c](../docs/) [d](https://example.com/x)", ""},
		"headings":    {"# Top\n[a](#top) [b](b.md#schemasdk-again) [c](b.md#limits-1)", ""},
		"code":        {"'Offline[string](f)'\n'''text\n[a](nowhere)\n'''", ""},
		"no file":     {"\n[a](b.md) [b](LICENSE)", `^docs/a.md:2: the link to LICENSE: `},
		"no heading":  {"[a](b.md#comment)", `docs/b.md has no such heading`},
		"own heading": {"[a](#limits)", `docs/a.md has no such heading`},
		"a reference": {"[a]: c.md", `^docs/a.md:1: the link to c.md: `},
	})
}
