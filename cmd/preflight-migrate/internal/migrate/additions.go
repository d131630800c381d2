package migrate

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"path/filepath"
	"slices"
)

// refuseAdditions returns an error for each use of something that only Preflight has. That code would
// not compile after -undo.
func refuseAdditions(files []*source) error {
	type key struct{ dir, pkg string }
	index := map[key]int{}
	var packages [][]*source
	for _, f := range files {
		if f.pkg == "" {
			continue
		}
		k := key{filepath.Dir(f.name), f.pkg}
		if _, ok := index[k]; !ok {
			index[k], packages = len(packages), append(packages, nil)
		}
		packages[index[k]] = append(packages[index[k]], f)
	}
	return each(packages, func(files []*source) error {
		if !slices.ContainsFunc(files, func(f *source) bool { return f.suspect }) {
			return nil
		}
		return checkPackage(files)
	})
}

// mentionsAddition is a quick test by name. Only code that passes it needs a type check.
func mentionsAddition(root ast.Node) bool {
	for n := range ast.Preorder(root) {
		switch n := n.(type) {
		case *ast.Ident:
			if addedNames[n.Name] {
				return true
			}
		case *ast.ImportSpec:
			if hasNoOriginal(importPath(n)) {
				return true
			}
		}
	}
	return false
}

func hasNoOriginal(path string) bool { return isOurs(path) && originals[path] == "" }

// checkPackage type-checks one package against outlines of Preflight's packages. An outline declares
// only what Preflight adds to the SDK. This needs no dependencies and no build tags, yet tells
// Resource.Rules from the Rules of an API client. It misses a field of a value that comes from a third
// package.
func checkPackage(files []*source) error {
	fset := token.NewFileSet()
	trees := make([]*ast.File, len(files))
	for i, f := range files {
		var err error
		if _, trees[i], err = f.parse(fset); err != nil {
			return err
		}
		for _, decl := range trees[i].Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && !mentionsAddition(fn) {
				fn.Body = nil
			}
		}
	}
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	config := types.Config{Importer: outlineImporter{}, Error: func(error) {}}
	_, _ = config.Check("provider", fset, trees, info) // fails on all that the outlines leave out

	var errs []error
	for _, tree := range trees {
		for n := range ast.Preorder(tree) {
			what := ""
			switch n := n.(type) {
			case *ast.ImportSpec:
				if hasNoOriginal(importPath(n)) {
					what = importPath(n)
				}
			case *ast.Ident:
				if obj := info.Uses[n]; obj != nil && obj.Pkg() != nil && additions[obj.Pkg().Path()].has(obj) {
					what = n.Name
				}
			}
			if what != "" {
				errs = append(errs, fmt.Errorf("%s: the SDK has no %s; remove this use before going back",
					place(fset.File(n.Pos()), n.Pos()), what))
			}
		}
	}
	return errors.Join(errs...)
}

// outlineImporter imports the packages in additions, and no other.
type outlineImporter struct{}

func (outlineImporter) Import(importPath string) (*types.Package, error) {
	added, ok := additions[importPath]
	if !ok {
		return nil, errors.ErrUnsupported
	}
	src := "package " + path.Base(importPath) + "\n" + added.outline()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", src, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	return new(types.Config).Check(importPath, fset, []*ast.File{file}, nil)
}
