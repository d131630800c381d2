package migrate

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"
)

// Steps lists the commands that finish the migration of one module.
type Steps struct {
	Dir      string
	Commands []string
}

// Next returns what to run once the plan is written, module by module.
func (p *Plan) Next() []Steps {
	var next []Steps
	for _, m := range p.touched {
		var commands []string
		replaced := slices.ContainsFunc(m.file.Replace, func(r *modfile.Replace) bool { return r.Old.Path == ourModule })
		if p.direction == ToPreflight && !replaced {
			commands = append(commands, "go mod edit -replace "+ourModule+"=/path/to/your/clone  # until Preflight is published")
		}
		if m.dropped && replaced {
			commands = append(commands, "go mod edit -dropreplace "+ourModule)
		}
		commands = append(commands, "go mod tidy")
		if m.workspace != nil {
			commands = append(commands, "go work use") // raises go.work's Go version to the module's
		}
		if m.workspace != nil && vendored(m.workspace.dir) {
			commands = append(commands, "go work vendor")
		} else if m.workspace == nil && vendored(m.dir) {
			commands = append(commands, "go mod vendor")
		}
		next = append(next, Steps{Dir: p.name(m.dir), Commands: append(commands, "go vet ./...")})
	}
	return next
}

func vendored(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "vendor", "modules.txt"))
	return err == nil
}

// touch records that the plan changes something in m.
func (p *Plan) touch(m *module) (err error) {
	if m.workspace, err = p.workspaceOf(m); err != nil {
		return err
	}
	p.touched = append(p.touched, m)
	if p.direction == ToPreflight {
		p.noteReplacements(m.name, m.file.Replace)
		if w := m.workspace; w != nil {
			p.noteReplacements(w.name, w.file.Replace)
		}
	}
	return nil
}

// noteReplacements adds a note for each replace directive of a module that Preflight is built on.
func (p *Plan) noteReplacements(name string, replacements []*modfile.Replace) {
	for _, r := range replacements {
		version, ok := mirrored[r.Old.Path]
		switch {
		case !ok:
		case r.Old.Version != "" && semver.Compare(r.Old.Version, version) < 0:
			p.notef("%s:%d: this replacement is for %s only, and stops applying because Preflight requires %s",
				name, r.Syntax.Start.Line, r.Old.Version, version)
		default:
			p.notef("%s:%d: Preflight will be built on this replacement, which must have the API of %s %s",
				name, r.Syntax.Start.Line, r.Old.Path, version)
		}
	}
}

// A workspace is a parsed go.work.
type workspace struct {
	dir, name string
	file      *modfile.WorkFile
}

// workspaceOf returns the nearest go.work if it uses m, or nil.
func (p *Plan) workspaceOf(m *module) (*workspace, error) {
	for dir := m.dir; ; dir = filepath.Dir(dir) {
		path := filepath.Join(dir, "go.work")
		text, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			if filepath.Dir(dir) == dir {
				return nil, nil
			}
			continue
		}
		w := &workspace{dir: dir, name: p.name(path)}
		if err != nil {
			return nil, fileError(w.name, err)
		}
		if w.file, err = modfile.ParseWork(w.name, text, nil); err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(w.file.Use, func(u *modfile.Use) bool { return absolute(dir, u.Path) == m.dir }) {
			return nil, nil
		}
		return w, nil
	}
}
