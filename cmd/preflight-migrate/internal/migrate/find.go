package migrate

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// find lists the Go files that args name, each once, and the resolved args.
func (p *Plan) find(args []string) (files []*source, roots []string, err error) {
	var errs []error
	for _, arg := range args {
		root, err := p.resolve(arg)
		roots, errs = append(roots, root), append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, nil, err
	}

	seen := map[string]bool{}
	for i, root := range roots {
		paths, err := p.walk(root)
		if err != nil {
			return nil, nil, err
		}
		if len(paths) == 0 {
			return nil, nil, fmt.Errorf("%s: no Go files", args[i])
		}
		for _, path := range paths {
			if seen[path] {
				continue
			}
			seen[path] = true
			f, err := p.newSource(path, roots)
			if err != nil {
				return nil, nil, err
			}
			if f.module.protected() {
				p.notef("%s: skipped, as it is a copy of %s", p.name(f.module.dir), f.module.path())
				continue
			}
			files = append(files, f)
		}
	}
	return files, roots, nil
}

// resolve turns an argument into an absolute path without links.
func (p *Plan) resolve(arg string) (string, error) {
	path := filepath.FromSlash(arg)
	if filepath.Base(path) == "..." {
		path = filepath.Dir(path)
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(p.cwd, path)
	}
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", fileError(arg, err)
	}
	info, err := os.Stat(path)
	if err != nil {
		return "", fileError(arg, err)
	}
	dir := path
	if !info.IsDir() {
		if !info.Mode().IsRegular() || filepath.Ext(path) != ".go" {
			return "", fmt.Errorf("%s: not a Go file or a folder", arg)
		}
		dir = filepath.Dir(path)
	}
	m, err := p.moduleOf(dir)
	if err != nil {
		return "", err
	}
	if m.protected() {
		return "", fmt.Errorf("%s: belongs to %s itself, which must keep its imports; name a provider's folder", arg, m.path())
	}
	return path, nil
}

// walk lists the Go files at or below root. Like the go command, it does not
// follow links to folders.
func (p *Plan) walk(root string) ([]string, error) {
	var paths []string
	err := filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		if err != nil {
			return fileError(p.name(path), err)
		}
		if d.IsDir() && path != root {
			skip, err := p.skipsFolder(path)
			if skip {
				return filepath.SkipDir
			}
			return err
		}
		if d.IsDir() || path != root && hidden(d.Name()) || !strings.HasSuffix(path, ".go") {
			return nil
		}
		info, err := os.Stat(path)
		if err != nil {
			return fileError(p.name(path), err)
		}
		if info.Mode().IsRegular() {
			paths = append(paths, path)
		}
		return nil
	})
	return paths, err
}

// newSource describes the file at path, which may be a link. Go compiles a link as part of the folder
// that holds it, so the file belongs to that folder's module.
func (p *Plan) newSource(path string, roots []string) (*source, error) {
	f := &source{name: p.name(path), dir: filepath.Dir(path), given: slices.Contains(roots, path)}
	var err error
	if f.module, err = p.moduleOf(f.dir); err != nil {
		return nil, err
	}
	if f.path, err = filepath.EvalSymlinks(path); err != nil {
		return nil, fileError(f.name, err)
	}
	if f.path != path {
		owner, err := p.moduleOf(filepath.Dir(f.path))
		if err != nil {
			return nil, err
		}
		f.outside = owner.protected() || !below(roots, f.path)
	}
	return f, nil
}
