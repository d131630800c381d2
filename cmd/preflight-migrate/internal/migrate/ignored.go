package migrate

import (
	"bytes"
	"go/build"
	"go/parser"
	"go/token"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// hidden reports whether the go command passes over a file or folder of this name.
func hidden(name string) bool { return name[0] == '.' || name[0] == '_' }

// skipsFolder reports whether ./... leaves out dir, given that it includes dir's parent.
func (p *Plan) skipsFolder(dir string) (bool, error) {
	if name := filepath.Base(dir); hidden(name) || name == "vendor" || name == "testdata" {
		return true, nil
	}
	m, err := p.moduleOf(filepath.Dir(dir))
	if m == nil {
		return false, err
	}
	rel := "/" + strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(dir, m.dir)), "/")
	return slices.ContainsFunc(m.file.Ignore, func(ignore *modfile.Ignore) bool {
		pattern, fromRoot := strings.CutPrefix(ignore.Path, "./")
		pattern = "/" + strings.Trim(filepath.ToSlash(pattern), "/")
		return rel == pattern || !fromRoot && strings.HasSuffix(rel, pattern)
	}), nil
}

// ignoredByGo reports whether a build without -tags leaves the file out. It tries
// every platform that Terraform is released for, so that all machines agree.
func (f *source) ignoredByGo() bool {
	if f.module != nil && f.module.path() == "" {
		return true // an empty go.mod cuts its folder off, and nothing can be built there
	}
	clause, err := parser.ParseFile(token.NewFileSet(), "", f.before, parser.PackageClauseOnly)
	if err == nil && clause.Name.Name == "documentation" {
		return true // go/build reserves this name
	}
	context := build.Context{
		Compiler:    "gc",
		ReleaseTags: build.Default.ReleaseTags,
		OpenFile:    func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(f.before)), nil },
	}
	for _, context.GOOS = range []string{"linux", "darwin", "windows", "freebsd", "openbsd", "solaris"} {
		for _, context.GOARCH = range []string{"amd64", "arm64", "386", "arm", "s390x"} {
			for _, context.CgoEnabled = range []bool{false, true} {
				if built, err := context.MatchFile("", filepath.Base(f.name)); built || err != nil {
					return false
				}
			}
		}
	}
	return true
}
