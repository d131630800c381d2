package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/draft"
)

const defaultPackage = "checks"

// packageFor returns the package that a new file at the path would be in. It fails if the file
// exists, so that nobody waits for a draft which cannot be written.
func packageFor(path string) (draft.Package, error) {
	if path == standardStream {
		return draft.Package{Name: defaultPackage}, nil
	}
	if _, err := os.Lstat(path); err == nil {
		return draft.Package{}, fmt.Errorf("%s exists; choose another file with -o, or compare with -o -", path)
	}
	folder, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return draft.Package{}, err
	}
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return draft.Package{}, err
	}

	pkg := draft.Package{Name: filepath.Base(folder)}
	if !token.IsIdentifier(pkg.Name) || pkg.Name == "_" {
		pkg.Name = defaultPackage
	}
	for _, entry := range entries {
		if entry.IsDir() || filepath.Ext(entry.Name()) != ".go" || strings.ContainsAny(entry.Name()[:1], "._") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(folder, entry.Name()), nil, parser.SkipObjectResolution)
		if err != nil {
			return draft.Package{}, fmt.Errorf("the draft's package does not parse: %w", err)
		}
		// A generator beside a library is in package main, and an external test in its own.
		if name := file.Name.Name; !strings.HasSuffix(name, "_test") && (name != "main" || pkg.Declared == nil || pkg.Name == "main") {
			pkg.Name, pkg.Declared = name, append(pkg.Declared, declaredIn(file)...)
			pkg.HasTests = pkg.HasTests || strings.HasSuffix(entry.Name(), "_test.go")
		}
	}
	return pkg, nil
}

// declaredIn returns the names that a file gives to its package, and those of its methods.
func declaredIn(file *ast.File) (names []string) {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			names = append(names, decl.Name.Name)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					names = append(names, spec.Name.Name)
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						names = append(names, name.Name)
					}
				}
			}
		}
	}
	return names
}

// create writes a file that does not exist yet, and leaves none if that fails.
func create(path string, source []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.Write(source)
	if err = errors.Join(err, f.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
