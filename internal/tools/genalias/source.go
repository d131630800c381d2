package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/tools/go/packages"
)

// load returns the types and syntax of the upstream packages, at the versions
// that the module in root requires.
func load(root string, paths []string) ([]*packages.Package, error) {
	pkgs, err := packages.Load(&packages.Config{
		Dir:  root,
		Mode: packages.NeedName | packages.NeedTypes | packages.NeedSyntax,
	}, paths...)
	errs := []error{err}
	for _, pkg := range pkgs {
		for _, e := range pkg.Errors {
			errs = append(errs, fmt.Errorf("loading %s: %w", pkg.ID, e))
		}
	}
	return pkgs, errors.Join(errs...)
}

// declared returns the package-level names of the hand-written files in dir.
func declared(dir string) (map[string]bool, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil {
		return nil, err
	}
	names := make(map[string]bool)
	for _, path := range paths {
		if filepath.Base(path) == output || strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for name := range declarations(file) {
			names[name] = true
		}
	}
	return names, nil
}

var deprecationNotice = regexp.MustCompile(`(?m)^Deprecated: `)

// deprecated returns the package-level names whose doc comment has a notice.
func deprecated(pkg *packages.Package) map[string]bool {
	names := make(map[string]bool)
	for _, file := range pkg.Syntax {
		for name, doc := range declarations(file) {
			names[name] = deprecationNotice.MatchString(doc)
		}
	}
	return names
}

// declarations returns each package-level name in file with its doc comment,
// which includes the comment of the group that it is in.
func declarations(file *ast.File) map[string]string {
	docs := make(map[string]string)
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil {
				docs[decl.Name.Name] = decl.Doc.Text()
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					docs[spec.Name.Name] = decl.Doc.Text() + spec.Doc.Text()
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						docs[name.Name] = decl.Doc.Text() + spec.Doc.Text()
					}
				}
			}
		}
	}
	return docs
}
