package journal

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
)

// start returns the journal that a provider process of the command would have.
func start(t *testing.T, command int) *Journal {
	t.Helper()
	j := New()
	j.file, j.salt = fileOf(command)
	if j.file == nil {
		t.Skip("this system has no journal")
	}
	return j
}

func (f *file) path() string { return filepath.Join(f.folder, f.name) }

func TestWhoSharesAJournal(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	first := start(t, os.Getpid())
	first.Add("secret-name")
	if second := start(t, os.Getpid()); !second.Has("other", "secret-name") || second.Has("other") {
		t.Error("another process of the command does not see just what was added")
	}
	if start(t, os.Getppid()).Has("secret-name") {
		t.Error("another command in the same folder sees it")
	}
	t.Chdir(t.TempDir())
	if start(t, os.Getpid()).Has("secret-name") {
		t.Error("a command in another folder sees it")
	}
	text, err := os.ReadFile(first.file.path())
	info, _ := os.Stat(first.file.path())
	if err != nil || strings.Contains(string(text), "secret") || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the file has mode %v and holds %q: %v", info.Mode(), text, err)
	}
}

func TestOnlyAProviderThatTerraformStartedUsesAFile(t *testing.T) {
	t.Setenv("TF_PLUGIN_MAGIC_COOKIE", "")
	j := New()
	j.Add("a")
	if j.file != nil || !j.Has("a") {
		t.Errorf("the journal has the file %v, or has lost a key", j.file)
	}
}

func TestFilesOfEndedCommandsAreRemoved(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	running := start(t, os.Getppid())
	running.Add("a")
	f, long := running.file, time.Now().Add(-2*maxAge)
	stays := map[string]bool{
		f.name: true,
		fmt.Sprintf("%s-%d-1-00", f.machine, os.Getpid()): false, // its id has been reused
		fmt.Sprintf("%s-%d-1-00", f.machine, 1<<30):       false,
		"elsewhere-1-1-new":                               true,
		"elsewhere-1-1-old":                               false,
	}
	for name := range stays {
		path := filepath.Join(f.folder, name)
		err := os.WriteFile(path, nil, 0o600)
		if name != "elsewhere-1-1-new" {
			err = errors.Join(err, os.Chtimes(path, long, long))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	start(t, os.Getpid()).Add("b")
	for name, want := range stays {
		if _, err := os.Stat(filepath.Join(f.folder, name)); (err == nil) != want {
			t.Errorf("%s: want kept = %v, got %v", name, want, err)
		}
	}
}

func TestAFaultCostsOnlyWhatWasLost(t *testing.T) {
	for name, tc := range map[string]struct {
		spoil  func(f *file) error
		shared bool
	}{
		"damaged":   {func(f *file) error { return os.WriteFile(f.path(), []byte("\x00\xffno line end"), 0o600) }, true},
		"no folder": {func(f *file) error { return os.RemoveAll(filepath.Dir(f.folder)) }, false},
		"a file in the folder's place": {func(f *file) error {
			return errors.Join(os.RemoveAll(f.folder), os.WriteFile(f.folder, nil, 0o400))
		}, false},
		"cannot be written": {func(f *file) error { return errors.Join(os.Remove(f.path()), os.Mkdir(f.path(), 0o500)) }, false},
		"open to others":    {func(f *file) error { return os.Chmod(f.folder, 0o777) }, runtime.GOOS == "windows"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("TMPDIR", t.TempDir())
			earlier := start(t, os.Getpid())
			earlier.Add("earlier")
			if err := tc.spoil(earlier.file); err != nil {
				t.Fatal(err)
			}
			writer := start(t, os.Getpid())
			writer.Add("a")
			if !writer.Has("a") || start(t, os.Getpid()).Has("a") != tc.shared {
				t.Errorf("want the key known to its writer, and shared = %v", tc.shared)
			}
		})
	}
}

func TestProcessesWriteAtOnce(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	var all sync.WaitGroup
	for writer := range 4 {
		j := start(t, os.Getpid())
		all.Go(func() {
			for i := range 100 {
				j.Add(fmt.Sprint(writer*100 + i))
				j.Has("")
			}
		})
	}
	all.Wait()
	reader := start(t, os.Getpid())
	for i := range 400 {
		if !reader.Has(fmt.Sprint(i)) {
			t.Fatalf("key %d was lost", i)
		}
	}
}

func TestAValidationAfterAPlanBeginsAnew(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	validate := func(key string) {
		j := start(t, os.Getpid())
		j.ValidationBegun()
		j.Add(key)
	}
	planner := start(t, os.Getpid())
	planner.Configured("block")
	planner.Add("planned in the first run")
	validate("in one alias")
	validate("in another")
	j := start(t, os.Getpid())
	j.Configured("block")
	if j.Has("planned in the first run") || !j.Has("in one alias") || !j.Has("in another") {
		t.Error("the second run does not see just its own keys")
	}
	validate("in the third run")
	if start(t, os.Getpid()).Has("in one alias") {
		t.Error("a run that planned nothing is not forgotten")
	}
}

func TestAServerForgetsTheWalkBeforeLast(t *testing.T) {
	t.Setenv("TF_PLUGIN_MAGIC_COOKIE", "")
	j := New()
	for _, key := range []string{"a1", "b1", "a2", "b2", "a3"} {
		j.Configured(key[:1])
		j.Add(key)
	}
	for key, want := range map[string]bool{"a1": false, "b1": false, "a2": true, "b2": true, "a3": true} {
		if j.Has(key) != want {
			t.Errorf("Has(%s) = %v", key, !want)
		}
	}
}

func TestAnAliasTellsItsOwnKeysFromAnothers(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	first, second := start(t, os.Getpid()), start(t, os.Getpid())
	first.Add("both", "first", "first")
	first.Add("first")
	second.Add("both")
	if first.HasFromOtherAlias("first") || !second.HasFromOtherAlias("first") {
		t.Error("a key of one process is not another's for the other process alone")
	}
	if !first.HasFromOtherAlias("both") || !second.HasFromOtherAlias("both") {
		t.Error("a key that both have added is not another's for both")
	}
}
