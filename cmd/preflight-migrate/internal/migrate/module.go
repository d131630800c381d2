package migrate

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
)

// A module is a parsed go.mod.
type module struct {
	dir       string
	name      string // of go.mod, for messages
	text      []byte
	file      *modfile.File
	workspace *workspace // set once the plan touches the module, if it is in one
	dropped   bool       // the plan removes Preflight's requirement
}

// moduleOf returns the module that holds dir, or nil.
func (p *Plan) moduleOf(dir string) (*module, error) {
	if m, ok := p.modules[dir]; ok {
		return m, nil
	}
	path := filepath.Join(dir, "go.mod")
	var m *module
	text, err := os.ReadFile(path)
	switch {
	case err == nil:
		m = &module{dir: dir, name: p.name(path), text: text}
		m.file, err = modfile.Parse(m.name, text, nil)
	case !errors.Is(err, fs.ErrNotExist):
		err = fileError(p.name(path), err)
	case filepath.Dir(dir) == dir:
		err = nil
	default:
		m, err = p.moduleOf(filepath.Dir(dir))
	}
	if err != nil {
		return nil, err
	}
	p.modules[dir] = m
	return m, nil
}

func (m *module) path() string {
	if m == nil || m.file.Module == nil {
		return ""
	}
	return m.file.Module.Mod.Path
}

// protected reports whether m is Preflight or a module that it wraps. Moving
// their imports would make packages import themselves.
func (m *module) protected() bool {
	return m.path() == ourModule || mirrored[m.path()] != ""
}

func (m *module) requirement(path string) *modfile.Require {
	for _, r := range m.file.Require {
		if r.Mod.Path == path {
			return r
		}
	}
	return nil
}

// addModules plans the change to each go.mod, after the Go files are known.
func (p *Plan) addModules(files []*source) error {
	var order []*module
	members := map[*module][]*source{}
	for _, f := range files {
		if members[f.module] == nil {
			order = append(order, f.module)
		}
		members[f.module] = append(members[f.module], f)
	}
	for _, m := range order {
		changed := slices.IndexFunc(members[m], (*source).changed)
		if m.path() == "" { // an empty go.mod only cuts a folder off from the module above
			if changed >= 0 {
				p.notef("%s: is in no module, so no requirement was changed", members[m][changed].name)
			}
			continue
		}
		after, err := p.newGoMod(m, members[m])
		if err != nil {
			return err
		}
		if after != nil {
			path, err := filepath.EvalSymlinks(filepath.Join(m.dir, "go.mod"))
			if err != nil {
				return fileError(m.name, err)
			}
			p.Changes = append(p.Changes, Change{Name: p.name(path), path: path, before: m.text, after: after})
		}
		if after != nil || changed >= 0 {
			if err := p.touch(m); err != nil {
				return err
			}
		}
	}
	return nil
}

// newGoMod returns m's new go.mod, or nil if it needs no change.
func (p *Plan) newGoMod(m *module, files []*source) ([]byte, error) {
	required := m.requirement(ourModule) != nil
	if p.direction == ToPreflight {
		if required || !slices.ContainsFunc(files, func(f *source) bool { return f.usesOurs }) {
			return nil, nil
		}
		return m.withRequirement(), nil
	}
	if !required || m.requirement(ourModule).Indirect ||
		slices.ContainsFunc(m.file.Tool, func(t *modfile.Tool) bool { return isOurs(t.Path) }) {
		return nil, nil
	}
	if used, err := p.usedElsewhere(m, files); used || err != nil {
		return nil, err
	}
	m.dropped = true
	return m.withoutRequirement(), nil
}

// usedElsewhere reports whether m imports Preflight in code that the plan does not rewrite. That is a
// file that is not in files, a broken file that Go ignores, or a skipped package.
func (p *Plan) usedElsewhere(m *module, files []*source) (bool, error) {
	rewritten := map[string]bool{}
	for _, f := range files {
		rewritten[f.name] = f.excused == nil
	}
	paths, err := p.walk(m.dir)
	if err != nil {
		return false, err
	}
	importers := slices.Clone(files)
	var remaining []importLine
	for _, path := range paths {
		if owner, _ := p.moduleOf(filepath.Dir(path)); owner != m || rewritten[p.name(path)] {
			continue
		}
		text, err := os.ReadFile(path)
		if err != nil {
			return true, nil //nolint:nilerr // The file was not asked for, and keeping a requirement is harmless.
		}
		imports, parsed := parseImports(p.name(path), text)
		if !parsed && bytes.Contains(text, []byte(ourModule)) {
			return true, nil
		}
		importers = append(importers, &source{dir: filepath.Dir(path), module: m, imports: imports})
		remaining = append(remaining, imports...)
	}
	for _, pkg := range p.skippedPackages(importers, []string{m.dir}) {
		if owner, _ := p.moduleOf(pkg.dir); owner == m {
			remaining = append(remaining, pkg.imports...)
		}
	}
	return slices.ContainsFunc(remaining, func(i importLine) bool { return isOurs(i.path) }), nil
}
