//go:build unix

package migrate_test

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-migrate/internal/migrate"
)

func TestWriteKeepsModes(t *testing.T) {
	for _, mode := range []fs.FileMode{0o444, 0o600, 0o666, 0o755} {
		t.Run(mode.String(), func(t *testing.T) {
			inTree(t, map[string]string{"a.go": onSDK})
			must(t, os.Chmod("a.go", mode))
			apply(t, migrate.ToPreflight, ".")
			wantFile(t, "a.go", onPreflight)
			info, err := os.Stat("a.go")
			must(t, err)
			if info.Mode() != mode {
				t.Errorf("mode is %v", info.Mode())
			}
		})
	}
}

func TestReaderNeverSeesHalfAFile(t *testing.T) {
	inTree(t, map[string]string{"a.go": onSDK})
	reader, err := os.Open("a.go")
	must(t, err)
	apply(t, migrate.ToPreflight, ".")
	text, err := io.ReadAll(reader)
	must(t, err)
	must(t, reader.Close())
	if string(text) != expand(onSDK) {
		t.Errorf("the file was overwritten in place: %q", text)
	}
}

func TestFailedWriteChangesNothing(t *testing.T) {
	tests := map[string]struct {
		spoil func(t *testing.T)
		want  string
	}{
		"edited meanwhile": {
			func(t *testing.T) { write(t, "z/b.go", "package edited\n") },
			"z/b.go: changed while the command was running",
		},
		"read-only folder": {
			func(t *testing.T) {
				if os.Geteuid() == 0 {
					t.Skip("root may write anywhere")
				}
				must(t, os.Chmod("z", 0o500))
				t.Cleanup(func() { must(t, os.Chmod("z", 0o700)) })
			},
			"z/b.go: cannot write in its folder: permission denied",
		},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			inTree(t, map[string]string{"a.go": onSDK, "z/b.go": onSDK})
			plan, err := migrate.Prepare([]string{"."}, migrate.ToPreflight)
			must(t, err)
			tt.spoil(t)
			wantError(t, plan.Write(), tt.want)
			wantFile(t, "a.go", onSDK)
			left, err := filepath.Glob("*")
			must(t, err)
			if diff := cmp.Diff([]string{"a.go", "z"}, left); diff != "" {
				t.Errorf("files (-want +got):\n%s", diff)
			}
		})
	}
}

func TestLinksStayLinks(t *testing.T) {
	inTree(t, map[string]string{"shared/a.go": onSDK, "shared/mod": "module m\n", "m/b.go": "package p\n"})
	links := map[string]string{"m/a.go": "../shared/a.go", "m/go.mod": "../shared/mod", "m/loop": ".."}
	for link, target := range links {
		must(t, os.Symlink(target, link))
	}
	if plan := apply(t, migrate.ToPreflight, "."); len(plan.Changes) != 2 {
		t.Errorf("got %d changes, want one for each target", len(plan.Changes))
	}
	wantFile(t, "shared/a.go", onPreflight)
	wantFile(t, "shared/mod", "module m\n\nrequire $OURS $VERSION\n")
	for link, want := range links {
		if got, err := os.Readlink(link); got != want {
			t.Errorf("%s links to %q: %v", link, got, err)
		}
	}
}

func TestLinkOutOfThePathsGiven(t *testing.T) {
	inTree(t, map[string]string{"other/a.go": onSDK, "m/b.go": onSDK})
	must(t, os.Symlink("../other/a.go", "m/a.go"))
	_, err := migrate.Prepare([]string{"m"}, migrate.ToPreflight)
	wantError(t, err, "m/a.go: links to ")

	apply(t, migrate.ToPreflight, "m", "other/a.go")
	wantFile(t, "m/a.go", onPreflight)
}

func TestLinkToFolderIsFollowedOnlyWhenNamed(t *testing.T) {
	inTree(t, map[string]string{"other/a.go": onSDK, "m/b.go": onSDK})
	must(t, os.Symlink("../other", "m/link"))
	apply(t, migrate.ToPreflight, "m")
	wantFile(t, "other/a.go", onSDK)
	apply(t, migrate.ToPreflight, "m/link/...")
	wantFile(t, "other/a.go", onPreflight)
}

func TestMissingFiles(t *testing.T) {
	inTree(t, map[string]string{"a.go": onSDK})
	_, err := migrate.Prepare([]string{"a.go", "typo/..."}, migrate.ToPreflight)
	wantError(t, err, "typo/...: no such file or directory")

	must(t, os.Symlink("gone.go", "dangling.go"))
	_, err = migrate.Prepare([]string{"."}, migrate.ToPreflight)
	wantError(t, err, "dangling.go: no such file or directory")
}
