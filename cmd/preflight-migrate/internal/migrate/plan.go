// Package migrate moves Go source between the Terraform plugin SDK's packages
// and Preflight's drop-ins for them.
//
// [Prepare] reads everything and decides everything without writing, so a
// problem in any file stops the whole migration. The resulting [Plan] can be
// shown as a diff or written.
package migrate

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/sync/errgroup"
)

// A Direction says which way imports move.
type Direction int

// The two directions.
const (
	ToPreflight Direction = iota
	ToSDK
)

// A Plan is a migration that has not been written yet.
type Plan struct {
	// Changes holds the Go files and go.mod files to replace, by name.
	Changes []Change
	// Notes holds what the author should look at, each with its place.
	Notes []string

	direction Direction
	cwd       string
	modules   map[string]*module // by folder; nil for a folder outside any module
	touched   []*module
}

// A Change replaces the contents of one file.
type Change struct {
	// Name is relative to the working directory if the file is below it.
	Name string

	path          string // absolute, links resolved
	before, after []byte
}

// Prepare plans the migration of the files and folders in args. A folder, with
// or without a trailing "/...", stands for all the Go files below it. The error
// has one line for each problem found.
func Prepare(args []string, direction Direction) (*Plan, error) {
	cwd, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	if cwd, err = filepath.EvalSymlinks(cwd); err != nil {
		return nil, err
	}
	p := &Plan{direction: direction, cwd: cwd, modules: map[string]*module{}}

	files, roots, err := p.find(args)
	if err != nil {
		return nil, err
	}
	err = each(files, func(f *source) error { return f.load(direction) })
	if direction == ToSDK {
		err = errors.Join(err, refuseAdditions(files))
	} else {
		err = errors.Join(err, refuseV1(files))
	}
	if err != nil {
		return nil, err
	}

	p.addSources(files)
	p.noteSkippedPackages(files, roots)
	if err := p.addModules(files); err != nil {
		return nil, err
	}
	slices.SortFunc(p.Changes, func(a, b Change) int { return strings.Compare(a.Name, b.Name) })
	return p, nil
}

// addSources records each file once, however many links lead to it.
func (p *Plan) addSources(files []*source) {
	moving := slices.ContainsFunc(files, (*source).changed)
	seen := map[string]bool{}
	for _, f := range files {
		if seen[f.path] {
			continue
		}
		seen[f.path] = true
		if f.excused != nil {
			p.notef("%v; left as it is, since Go ignores the file", f.excused)
		}
		if moving {
			p.Notes = append(p.Notes, f.notes...)
		}
		if f.changed() {
			p.Changes = append(p.Changes, Change{Name: p.name(f.path), path: f.path, before: f.before, after: f.after})
		}
	}
}

// Diff returns the change as a unified diff that "git apply" accepts.
func (c Change) Diff() string {
	name := strings.TrimPrefix(filepath.ToSlash(c.Name), "/")
	return udiff.Unified("a/"+name, "b/"+name, string(c.before), string(c.after))
}

// name returns how messages spell an absolute path.
func (p *Plan) name(path string) string {
	if rel, err := filepath.Rel(p.cwd, path); err == nil && filepath.IsLocal(rel) {
		return rel
	}
	return path
}

// notef adds a note, unless the plan has it already.
func (p *Plan) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(p.Notes, note) {
		p.Notes = append(p.Notes, note)
	}
}

// each calls f on all items in parallel and joins the errors in item order.
func each[T any](items []T, f func(T) error) error {
	errs := make([]error, len(items))
	var g errgroup.Group
	g.SetLimit(runtime.GOMAXPROCS(0))
	for i, item := range items {
		g.Go(func() error {
			errs[i] = f(item)
			return nil
		})
	}
	_ = g.Wait() // errors are in errs
	return errors.Join(errs...)
}

// fileError words err as "name: cause", without the system call's name.
func fileError(name string, err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("%s: %w", name, err)
}
