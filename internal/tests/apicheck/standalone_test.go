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
	programs := map[string][]byte{}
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
			for name, program := range found {
				programs[filepath.Join(folder, name)] = program
			}
		}
	}
	if len(programs) == 0 {
		t.Fatal("found no Example")
	}
	for name, program := range programs {
		for _, old := range superseded {
			if bytes.Contains(program, []byte("validation."+old+"(")) {
				t.Errorf("%s calls validation.%s; use a Kind", name, old)
			}
		}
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
		"a wrong type":               {"package a_test\nfunc Example() { var _ int = \"\" }", "cannot use"},
	} {
		t.Run(name, func(t *testing.T) {
			var output string
			programs, err := programsIn("a_test.go", c.source)
			if err == nil {
				output, err = compileOutside(t, programs)
			}
			if err == nil || !strings.Contains(err.Error()+output, c.want) {
				t.Errorf("got %v\n%s\nwant an error with %q", err, output, c.want)
			}
		})
	}
}

// programsIn returns, by name, the program that the documentation shows for each Example in a file.
// It reads the file if source is nil.
func programsIn(path string, source any) (map[string][]byte, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, source, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	programs := map[string][]byte{}
	for _, example := range doc.Examples(file) {
		name := "Example" + example.Name
		if example.Play == nil {
			return nil, fmt.Errorf("%s: %s must be in a _test package, and use nothing from another file", path, name)
		}
		var program bytes.Buffer
		if err := format.Node(&program, files, asLibrary(example.Play)); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", path, name, err)
		}
		programs[name] = program.Bytes()
	}
	return programs, nil
}

// asLibrary renames the package main, so that the go command spends no time on linking it.
func asLibrary(program *ast.File) *ast.File {
	program.Name = &ast.Ident{NamePos: program.Name.NamePos, Name: "example"}
	return program
}

// compileOutside builds each program in a folder of its name, in a new module that requires this one.
func compileOutside(t *testing.T, programs map[string][]byte) (output string, err error) {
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
	for name, program := range programs {
		files[filepath.Join(name, "main.go")] = program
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
