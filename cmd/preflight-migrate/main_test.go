package main

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// TestTranscripts unpacks each archive in testdata, runs the "$" lines in its
// header, and compares the output and exit statuses with the golden file.
func TestTranscripts(t *testing.T) {
	testdata, err := filepath.Abs("testdata")
	if err != nil {
		t.Fatal(err)
	}
	archives, err := fs.Glob(os.DirFS(testdata), "*.txtar")
	if err != nil || len(archives) == 0 {
		t.Fatalf("no archives: %v", err)
	}
	for _, archive := range archives {
		name := strings.TrimSuffix(archive, ".txtar")
		t.Run(name, func(t *testing.T) {
			var got strings.Builder
			for line := range strings.Lines(unpack(t, filepath.Join(testdata, archive))) {
				if args, ok := strings.CutPrefix(line, "$ preflight-migrate"); ok {
					got.WriteString(line + execute(t, strings.Fields(args)) + "\n")
				}
			}
			golden := filepath.Join(testdata, name+".golden")
			if *update {
				if err := os.WriteFile(golden, []byte(got.String()), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(golden)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(string(want), got.String()); diff != "" {
				t.Errorf("transcript (-want +got):\n%s", diff)
			}
		})
	}
}

// execute runs the command, and fails if it wrote without -w or in spite of a problem.
func execute(t *testing.T, args []string) string {
	t.Helper()
	before := snapshot(t)
	var stdout, stderr strings.Builder
	status := run(args, &stdout, &stderr)
	if status != exitOK || !slices.Contains(args, "-w") {
		if diff := cmp.Diff(before, snapshot(t)); diff != "" {
			t.Errorf("%q wrote (-before +after):\n%s", args, diff)
		}
	}
	out := stdout.String()
	if stderr.Len() > 0 {
		out += "[stderr]\n" + stderr.String()
	}
	return out + fmt.Sprintf("[exit %d]\n", status)
}

// unpack makes the archive's files the working directory and returns its header.
func unpack(t *testing.T, path string) string {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	files, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}
	return string(archive.Comment)
}

func snapshot(t *testing.T) map[string]string {
	t.Helper()
	files := map[string]string{}
	root := os.DirFS(".")
	err := fs.WalkDir(root, ".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		text, err := fs.ReadFile(root, path)
		files[path] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestUndoRestoresEveryByte(t *testing.T) {
	for _, name := range []string{"provider", "layout", "workspace", "ignored", "skipped"} {
		t.Run(name, func(t *testing.T) {
			unpack(t, filepath.Join("testdata", name+".txtar"))
			before := snapshot(t)
			execute(t, []string{"-w", "./..."})
			if cmp.Equal(before, snapshot(t)) {
				t.Fatal("-w changed nothing")
			}
			execute(t, []string{"-undo", "-w", "./..."})
			if diff := cmp.Diff(before, snapshot(t)); diff != "" {
				t.Errorf("after -undo (-want +got):\n%s", diff)
			}
		})
	}
}

func TestRefusesThisRepository(t *testing.T) {
	var stdout, stderr strings.Builder
	status := run([]string{"../../..."}, &stdout, &stderr)
	if status != exitProblem || !strings.Contains(stderr.String(), "must keep its imports") {
		t.Errorf("status %d, stderr %q", status, &stderr)
	}
}
