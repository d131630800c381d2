package evidence

import (
	"fmt"
	"go/ast"
	"io/fs"
	"maps"
	"path"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/gocode"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// file is what one file shows. Files are read at once, so each has its own.
type file struct {
	name     string
	provider *provider.Provider

	uses         []Use
	imports      map[*provider.Type][]string
	objects      []map[*provider.Type][]Object // by configuration
	descriptions map[*provider.Attribute]string
	snippets     int
	unparsed     []Problem
	code         *ast.File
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
		files[i] = &file{name: name, provider: p, imports: map[*provider.Type][]string{}}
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
	return merge(files, p), nil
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

func merge(files []*file, p *provider.Provider) *Evidence {
	e := &Evidence{
		Uses: map[*provider.Attribute][]Use{}, Imports: map[*provider.Type][]string{},
		Objects: map[*provider.Type][][]Object{}, Descriptions: map[*provider.Attribute]string{},
	}
	code := map[string]*ast.File{}
	for _, f := range files {
		e.Snippets += f.snippets
		e.Unparsed = append(e.Unparsed, f.unparsed...)
		maps.Copy(e.Descriptions, f.descriptions)
		for _, u := range f.uses {
			e.Uses[u.Attribute] = append(e.Uses[u.Attribute], u)
		}
		for t, ids := range f.imports {
			e.Imports[t] = append(e.Imports[t], ids...)
		}
		for _, configuration := range f.objects {
			for t, objects := range configuration {
				e.Objects[t] = append(e.Objects[t], objects)
			}
		}
		if f.code != nil {
			code[f.name] = f.code
		}
	}
	e.Code = gocode.Analyze(code, p)
	return e
}
