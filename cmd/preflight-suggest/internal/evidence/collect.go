package evidence

import (
	"fmt"
	"io/fs"
	"path"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// file is what one file shows. Files are read at once, so each has its own.
type file struct {
	name     string
	provider *provider.Provider

	references     []Reference
	notNames       []use
	literals       []use
	importExamples []importUse
	importTests    []importUse
	snippets       int
	unparsed       []Problem
	code           code
}

type use struct {
	attribute *provider.Attribute
	value     string
	at        Place
}

type importUse struct {
	resource *provider.Type
	ImportExample
}

// Collect reads the docs, examples, tests and code in a checkout.
func Collect(checkout fs.FS, p *provider.Provider) (*Evidence, error) {
	names, err := listFiles(checkout)
	if err != nil {
		return nil, err
	}
	files, errs := make([]*file, len(names)), make([]error, len(names))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		files[i] = &file{name: name, provider: p}
		group.Go(func() error {
			errs[i] = files[i].read(checkout)
			return nil
		})
	}
	_ = group.Wait() // the errors are kept by file, so that each run reports the same one
	for _, err := range errs {
		if err != nil {
			return nil, err
		}
	}
	return merge(files), nil
}

// listFiles returns the files that may hold evidence, with tests last. It follows no links.
func listFiles(checkout fs.FS) ([]string, error) {
	var names, tests []string
	err := fs.WalkDir(checkout, ".", func(name string, entry fs.DirEntry, err error) error {
		base := path.Base(name)
		switch {
		case err != nil:
			return err
		case name != "." && entry.IsDir() && (strings.HasPrefix(base, ".") || base == "vendor" || base == "node_modules"):
			return fs.SkipDir
		case !entry.Type().IsRegular() || strings.HasPrefix(base, ".") || readerOf(name) == nil:
		case isTest(name):
			tests = append(tests, name)
		default:
			names = append(names, name)
		}
		return nil
	})
	return append(names, tests...), err
}

func isTest(name string) bool {
	return strings.HasSuffix(name, "_test.go") || strings.Contains("/"+name, "/testdata/")
}

// readerOf returns nil for a file that holds no evidence.
func readerOf(name string) func(*file, string) {
	switch strings.ToLower(path.Ext(name)) {
	case ".md", ".markdown", ".mdx":
		return (*file).readMarkdown
	case ".tf", ".tofu":
		return (*file).readConfiguration
	case ".sh":
		return (*file).readImportCommands
	case ".go":
		return (*file).readGo
	}
	return nil
}

func (f *file) read(checkout fs.FS) error {
	data, err := fs.ReadFile(checkout, f.name)
	if err != nil {
		return err
	}
	text, err := Decode(data)
	if err != nil {
		return fmt.Errorf("%s: %w", f.name, err)
	}
	readerOf(f.name)(f, string(text))
	return nil
}

// Decode returns the UTF-8 of a file, which is in that or starts with a byte order mark.
func Decode(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return text, err
}

func (f *file) at(line int) Place { return Place{f.name, line} }

func merge(files []*file) *Evidence {
	e := &Evidence{
		NotNames: map[*provider.Attribute]Place{}, Literals: map[*provider.Attribute][]string{},
		ImportExamples: map[*provider.Type][]ImportExample{}, ImportTests: map[*provider.Type]Place{},
		Sources: sourcesOf(files),
	}
	for _, f := range files {
		e.References = append(e.References, f.references...)
		e.Snippets += f.snippets
		e.Unparsed = append(e.Unparsed, f.unparsed...)
		for _, u := range f.notNames {
			if _, seen := e.NotNames[u.attribute]; !seen {
				e.NotNames[u.attribute] = u.at
			}
		}
		for _, u := range f.importTests {
			if _, seen := e.ImportTests[u.resource]; !seen {
				e.ImportTests[u.resource] = u.At
			}
		}
		if isTest(f.name) { // its values are mostly format verbs
			continue
		}
		for _, u := range f.literals {
			e.Literals[u.attribute] = append(e.Literals[u.attribute], u.value)
		}
		for _, u := range f.importExamples {
			e.ImportExamples[u.resource] = append(e.ImportExamples[u.resource], u.ImportExample)
		}
	}
	return e
}
