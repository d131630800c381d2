package main

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/decisions"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/draft"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/evidence"
)

// output is the generated file and what is beside it, as they were before this run.
type output struct {
	path string
	// source is nil if there is no such file.
	source []byte
	pkg    draft.Package
	// hasTests means that the package has tests which are not external.
	hasTests bool

	decisionsPath string
	decisions     *decisions.File
	hasDecisions  bool
	// decisionsText begins as decisionsAsRead, and is what write leaves in the file.
	decisionsAsRead, decisionsText []byte
}

func readOutput(path string) (*output, error) {
	out := &output{path: path, decisionsPath: strings.TrimSuffix(path, ".go") + ".hcl"}
	var err error
	if out.source, err = readIfThere(path); err != nil {
		return nil, err
	}
	if err := out.readPackage(); err != nil {
		return nil, err
	}
	text, err := readIfThere(out.decisionsPath)
	if err != nil {
		return nil, err
	}
	out.decisionsAsRead = text
	if out.hasDecisions = text != nil; !out.hasDecisions {
		text = []byte(decisions.Empty)
	}
	out.decisionsText = text
	if out.decisions, err = decisions.Parse(out.decisionsPath, text); err != nil {
		return nil, err
	}
	return out, out.findHandWrittenKinds()
}

// readIfThere returns a file in UTF-8 and with Unix line ends, or nil.
func readIfThere(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err == nil {
		data, err = evidence.Decode(data)
	}
	return append([]byte{}, bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))...), err
}

// isAuthors reports whether the file exists and was not generated.
func (out *output) isAuthors() bool {
	return out.source != nil && !slices.Contains(strings.Split(string(out.source), "\n"), draft.Header)
}

func (out *output) readPackage() error {
	folder, err := filepath.Abs(filepath.Dir(out.path))
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	declared, hasTests := map[string][]string{}, map[string]bool{}
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || filepath.Ext(name) != ".go" || strings.ContainsAny(name[:1], "._") || name == filepath.Base(out.path) {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(folder, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return fmt.Errorf("the draft's package does not parse: %w", err)
		}
		if pkg := file.Name.Name; !strings.HasSuffix(pkg, "_test") {
			declared[pkg] = append(declared[pkg], declaredIn(file)...)
			hasTests[pkg] = hasTests[pkg] || strings.HasSuffix(name, "_test.go")
		}
	}

	name := filepath.Base(folder)
	if !token.IsIdentifier(name) || name == "_" {
		name = "checks"
	}
	for _, pkg := range slices.Sorted(maps.Keys(declared)) {
		if pkg != "main" || len(declared) == 1 { // a generator beside a library is in package main
			name = pkg
		}
	}
	out.pkg, out.hasTests = draft.Package{Name: name, Declared: declared[name]}, hasTests[name]
	return nil
}

// declaredIn returns the names that a file gives to its package.
func declaredIn(file *ast.File) (names []string) {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil {
				names = append(names, decl.Name.Name)
			}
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

func (out *output) findHandWrittenKinds() error {
	var errs []error
	for _, c := range out.decisions.Checks {
		for _, entry := range c.Kinds {
			if decisions.IsVariable(entry) && !slices.Contains(out.pkg.Declared, entry) {
				errs = append(errs, decisions.Errorf(c.At, "no file in %s declares %s; a drafted kind is called after its key, as in \"acme_role.name\"", filepath.Dir(out.path), entry))
			}
		}
	}
	for _, k := range out.decisions.Kinds {
		for _, variable := range []string{k.String, k.Int} {
			if variable != "" && !slices.Contains(out.pkg.Declared, variable) {
				errs = append(errs, decisions.Errorf(k.At, "no file in %s declares %s", filepath.Dir(out.path), variable))
			}
		}
	}
	return errors.Join(errs...)
}

// compare prints how the file would change, and returns errStale if it would.
func (out *output) compare(source []byte, w io.Writer) error {
	if bytes.Equal(out.source, source) {
		return nil
	}
	printLines(w, udiff.Unified(out.path, "the new draft", string(out.source), string(source)))
	return errStale
}

// write replaces the generated file and the file of decisions, if they have changed.
func (out *output) write(source []byte) error {
	if err := os.MkdirAll(filepath.Dir(out.path), 0o777); err != nil {
		return err
	}
	if !bytes.Equal(out.decisionsAsRead, out.decisionsText) {
		if err := replaceFile(out.decisionsPath, out.decisionsText); err != nil {
			return err
		}
	}
	if bytes.Equal(out.source, source) {
		return nil
	}
	return replaceFile(out.path, source)
}

// replaceFile writes in one step. It follows a link, and keeps Windows line ends.
func replaceFile(path string, text []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if old, _ := os.ReadFile(path); bytes.Contains(old, []byte("\r\n")) {
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	temporary := fmt.Sprintf("%s.%d.tmp", path, os.Getpid())
	defer os.Remove(temporary)
	if err := os.WriteFile(temporary, text, 0o666); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}
