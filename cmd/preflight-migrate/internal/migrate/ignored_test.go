package migrate_test

import (
	"os"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-migrate/internal/migrate"
)

func TestUnparsableFileStopsOnlyIfGoBuildsIt(t *testing.T) {
	const broken = "package p\n\nfunc {{.Name}}() {}\n"
	for _, test := range []struct {
		name, file, text string
		stops            bool
	}{
		{"ignore", "x.go", "//go:build ignore\n\n" + broken, false},
		{"after a licence", "x.go", "// Copyright\n\n//go:build ignore\n\n" + broken, false},
		{"no package clause", "x.go", "//go:build ignore\n\n{{template}}\n", false},
		{"old syntax", "x.go", "// +build ignore\n\n" + broken, false},
		{"another tag", "x_test.go", "//go:build template && linux\n\n" + broken, false},
		{"contradiction", "x_linux.go", "//go:build windows\n\n" + broken, false},
		{"old Go", "x.go", "//go:build !go1.18\n\n" + broken, false},
		{"platform without Terraform", "x_plan9.go", broken, false},
		{"documentation", "x.go", "package documentation\n\nprose\n", false},
		{"no constraint", "x.go", broken, true},
		{"another platform", "x_windows.go", broken, true},
		{"cgo", "x.go", "//go:build cgo\n\n" + broken, true},
		{"negated", "x.go", "//go:build !ignore\n\n" + broken, true},
		{"alternative", "x.go", "//go:build ignore || darwin\n\n" + broken, true},
		{"too late", "x.go", broken + "\n//go:build ignore\n", true},
		{"bad constraint", "x.go", "//go:build ignore &&\n\n" + broken, true},
	} {
		for spelling, spell := range spellings {
			t.Run(test.name+"/"+spelling, func(t *testing.T) {
				inTree(t, map[string]string{"go.mod": "module m\n", "a.go": onSDK, test.file: spell(test.text)})
				if test.stops {
					_, err := migrate.Prepare([]string{"."}, migrate.ToPreflight)
					wantError(t, err, "does not parse")
					return
				}
				wantNote(t, apply(t, migrate.ToPreflight, "."), test.file+":")
				wantFile(t, "a.go", onPreflight)
				wantFile(t, test.file, spell(test.text))
			})
		}
	}
}

func TestIgnoreDirective(t *testing.T) {
	for _, test := range []struct {
		pattern, dir string
		skipped      bool
	}{
		{"./gen", "gen", true},
		{"./gen/", "gen/deep", true},
		{"./gen", "a/gen", false},
		{"./gen", "general", false},
		{"gen", "gen", true},
		{"gen", "a/gen/deep", true},
		{"gen", "oxygen", false},
		{"a/gen", "b/a/gen", true},
		{"a/gen", "gen", false},
		{`"./my gen"`, "my gen", true},
		{"gen", "nested/gen", false},
	} {
		t.Run(test.pattern+" "+test.dir, func(t *testing.T) {
			file := test.dir + "/x.go"
			inTree(t, map[string]string{
				"go.mod": "module m\n\nignore " + test.pattern + "\n", "nested/go.mod": "module n\n", "a.go": onSDK, file: onSDK,
			})
			apply(t, migrate.ToPreflight, "./...")
			if test.skipped {
				wantFile(t, file, onSDK)
				top, _, _ := strings.Cut(test.dir, "/deep")
				apply(t, migrate.ToPreflight, top)
			}
			wantFile(t, file, onPreflight)
		})
	}
}

func TestImportThroughLinkedFolder(t *testing.T) {
	inTree(t, map[string]string{
		"p/go.mod": "module m\n", "p/a.go": "package p\n\nimport (\n\t_ \"m/in\"\n\t_ \"m/out\"\n)\n",
		"p/real/x.go": onSDK, "elsewhere/x.go": onSDK,
	})
	must(t, os.Symlink("real", "p/in"))
	must(t, os.Symlink("../elsewhere", "p/out"))
	wantNote(t, apply(t, migrate.ToPreflight, "p"), "out: skipped, but")
	wantFile(t, "elsewhere/x.go", onSDK)
}

func TestUndoKeepsRequirementForWhatItLeaves(t *testing.T) {
	const importer = "package p\n\nimport _ \"m/_shared\"\n"
	const template = "//go:build template\n\npackage {{.Name}}\n"
	for name, test := range map[string]struct {
		path  string
		files map[string]string
		kept  bool
	}{
		"imported skipped package":   {".", map[string]string{"b.go": importer, "_shared/x.go": onPreflight}, true},
		"importer not given":         {"a.go", map[string]string{"b.go": importer, "_shared/x.go": onPreflight}, true},
		"unused skipped package":     {".", map[string]string{"_shared/x.go": onPreflight}, false},
		"template with Preflight":    {".", map[string]string{"b.go": template + "import \"$OURS/validation\"\n"}, true},
		"template without Preflight": {".", map[string]string{"b.go": template}, false},
	} {
		t.Run(name, func(t *testing.T) {
			inTree(t, test.files)
			write(t, "go.mod", "module m\n\nrequire $OURS $VERSION\n")
			write(t, "a.go", onPreflight)
			apply(t, migrate.ToSDK, test.path)
			if kept := strings.Contains(read(t, "go.mod"), "require"); kept != test.kept {
				t.Errorf("requirement kept = %t, want %t", kept, test.kept)
			}
		})
	}
}

func wantNote(t *testing.T, plan *migrate.Plan, part string) {
	t.Helper()
	if len(plan.Notes) != 1 || !strings.Contains(plan.Notes[0], part) {
		t.Errorf("got notes %q, want one with %q", plan.Notes, part)
	}
}
