package apicheck

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/doc"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestExamplesStandAlone compiles each Example as a program in another module, as a reader who copies it would.
func TestExamplesStandAlone(t *testing.T) {
	var programs []program
	for _, pkg := range public(t) {
		folder := strings.TrimPrefix(pkg.PkgPath, module)
		paths, err := filepath.Glob(filepath.Join(root, folder, "*_test.go"))
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range paths {
			found, err := programsIn(path, nil)
			if err != nil {
				t.Error(err)
			}
			programs = append(programs, found...)
		}
	}
	if len(programs) == 0 {
		t.Fatal("found no Example")
	}
	if output, err := compileOutside(t, programs); err != nil {
		t.Errorf("an Example does not compile outside the module: %v\n%s", err, output)
	}
}

func TestExamplesThatCannotBeCopiedAreFound(t *testing.T) {
	const internal = module + "internal/core/near"
	for name, c := range map[string]struct{ source, want string }{
		"a helper from another file": {"package a_test\nfunc Example() { helper() }", "another file"},
		"the package's own names":    {"package a\nfunc Example() {}", "_test package"},
		"an internal package":        {"package a_test\nimport _ \"" + internal + "\"\nfunc Example() {}", "use of internal package"},
		"a wrong type in a helper":   {"package a_test\nfunc f() int { return \"\" }\nfunc Example() { f() }", "cannot use"},
		"a wrong type":               {"package a_test\nfunc Example() { var _ int = \"\" }", "cannot use"},
	} {
		t.Run(name, func(t *testing.T) {
			var output string
			programs, err := programsIn("a/a_test.go", c.source)
			if err == nil {
				output, err = compileOutside(t, programs)
			}
			if err == nil || !strings.Contains(err.Error()+output, c.want) {
				t.Errorf("got %v\n%s\nwant an error with %q", err, output, c.want)
			}
		})
	}
}

// A program is an Example as the documentation shows it, with the declarations that it uses from its file.
type program struct {
	name       string // such as validation-ExampleKind
	text       []byte
	hasHelpers bool // it declares more than its main function
}

// programsIn returns the program of each Example in a file. It reads the file if source is nil.
func programsIn(path string, source any) ([]program, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, source, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	var programs []program
	for _, example := range doc.Examples(file) {
		p := program{name: filepath.Base(filepath.Dir(path)) + "-Example" + example.Name}
		if example.Play == nil {
			return nil, fmt.Errorf("%s: Example%s must be in a _test package, and use nothing from another file", path, example.Name)
		}
		p.hasHelpers = removeMain(example.Play)
		var text bytes.Buffer
		if err := format.Node(&text, files, example.Play); err != nil {
			return nil, fmt.Errorf("%s: Example%s: %w", path, example.Name, err)
		}
		p.text = text.Bytes()
		programs = append(programs, p)
	}
	return programs, nil
}

// removeMain renames the package main to example, so that nothing is linked. It renames the function main
// to _, so that programs can share a package. It reports whether the file declares anything else.
func removeMain(file *ast.File) (hasHelpers bool) {
	file.Name = ast.NewIdent("example")
	for _, decl := range file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Name.Name == "main" {
			f.Name = ast.NewIdent("_")
		} else if g, ok := decl.(*ast.GenDecl); !ok || g.Tok != token.IMPORT {
			hasHelpers = true
		}
	}
	return hasHelpers
}

// compileOutside builds the programs in a new module that requires this one.
func compileOutside(t *testing.T, programs []program) (output string, err error) {
	t.Helper()
	clone, err := filepath.Abs(root)
	if err != nil {
		t.Fatal(err)
	}
	// The new module starts from our own requirements, so that nothing is downloaded.
	files := map[string][]byte{}
	for _, name := range []string{"go.mod", "go.sum"} {
		if files[name], err = os.ReadFile(filepath.Join(clone, name)); err != nil {
			t.Fatal(err)
		}
	}
	ours := strings.TrimSuffix(module, "/")
	files["go.mod"] = bytes.Replace(files["go.mod"], []byte("module "+ours), []byte("module example.com/reader"), 1)
	files["go.mod"] = fmt.Appendf(files["go.mod"], "\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", ours, clone)
	// Each package takes a third of a second to compile, so the programs that declare no name share one.
	for i, p := range programs {
		name := fmt.Sprintf("%s-%d", p.name, i)
		if p.hasHelpers {
			files[filepath.Join(name, "example.go")] = p.text
		} else {
			files[name+".go"] = p.text
		}
	}

	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.CommandContext(t.Context(), "go", "build", "./...")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOWORK=off", "GOPROXY=off")
	out, err := cmd.CombinedOutput()
	return string(out), err
}
