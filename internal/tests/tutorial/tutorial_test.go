package tutorial

import (
	"errors"
	"fmt"
	"go/format"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
)

func TestMain(m *testing.M) { clitest.Main(m, nil) }

func TestTutorial(t *testing.T) {
	cli := clitest.Setup(t)
	clone, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	listFolders(t, clone)
	page, err := os.ReadFile(filepath.Join(clone, "docs/tutorial.md"))
	if err != nil {
		t.Fatal(err)
	}
	steps := blocks(string(page))
	if fences := strings.Count(string(page), "```"); len(steps) == 0 || fences != 2*len(steps) {
		t.Fatalf("the page has %d fences, but %d blocks were read", fences, len(steps))
	}
	sh := newShell(t, cli, clone)
	for _, b := range steps {
		if err := follow(sh, b); err != nil {
			t.Fatalf("docs/tutorial.md:%d: %v", b.line, err)
		}
	}
}

// listFolders makes Go's test cache notice a change to the library, which this package does not import.
func listFolders(t *testing.T, clone string) {
	err := filepath.WalkDir(clone, func(_ string, d fs.DirEntry, err error) error {
		if err == nil && d.IsDir() && d.Name() == ".git" {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// follow does what a reader does with the block.
func follow(sh *shell, b block) error {
	switch b.language {
	case "go", "hcl", "diff":
		return edit(sh.dir, b)
	case "console":
		return replay(sh, b.text)
	case "sh":
		if output, err := sh.run(b.text); err != nil {
			return fmt.Errorf("%w\n%s", err, output)
		}
		return nil
	}
	return fmt.Errorf("a block of the language %q cannot be tested", b.language)
}

// edit writes or changes the block's file.
func edit(dir string, b block) error {
	if b.file == "" {
		return errors.New("the text before the block must end with a file's name and a colon")
	}
	path, text := filepath.Join(dir, b.file), b.text
	if b.language == "diff" {
		old, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if text, err = patch(string(old), b.text); err != nil {
			return err
		}
	}
	if filepath.Ext(path) == ".go" {
		if formatted, err := format.Source([]byte(text)); err != nil {
			return err
		} else if string(formatted) != text {
			return fmt.Errorf("gofmt would change %s to:\n%s", b.file, formatted)
		}
	}
	return os.WriteFile(path, []byte(text), 0o600)
}

// replay runs the commands of a console block, and compares their output with the page's.
func replay(sh *shell, console string) error {
	all, err := commands(console)
	if err != nil {
		return err
	}
	for _, c := range all {
		run := sh.run
		if strings.HasSuffix(c.line, "# leave this running") {
			run = sh.start
		}
		output, failure := run(c.line)
		mustFail := strings.Contains("\n"+c.output, "\nError: ")
		if (failure != nil) != mustFail || !matches(c.output, output) {
			return fmt.Errorf("%s\nended with the error %v, and printed:\n%s\nThe page shows:\n%s", c.line, fmt.Sprint(failure), output, c.output)
		}
	}
	return nil
}
