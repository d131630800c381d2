package acceptance_test

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

// lab is a workspace with an API of its own, and an archive of configurations.
type lab struct {
	clitest.Workspace
	t       testing.TB
	api     *api
	archive *txtar.Archive
	// tolerated are parts of the summaries of warnings that may or may not come.
	tolerated []string
}

// newLab marks the test as parallel.
func newLab(t *testing.T, archive string) lab {
	t.Helper()
	t.Parallel()
	return openLab(t, archive)
}

func openLab(t testing.TB, archive string) lab {
	t.Helper()
	sections, err := txtar.ParseFile(filepath.Join("testdata", archive+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	a := newAPI(t)
	return lab{clitest.NewWorkspace(t, "").With("LAB_ENDPOINT=" + a.url), t, a, sections, nil}
}

func (l lab) with(env ...string) lab {
	l.Workspace = l.With(env...)
	return l
}

// movingNames tolerates the warnings about a name that is given up.
func (l lab) movingNames() lab {
	l.tolerated = []string{"changes hands", "is still named"}
	return l
}

// anyWarning tolerates all of them.
func (l lab) anyWarning() lab {
	l.tolerated = []string{""}
	return l
}

// unchecked turns the checks off.
func (l lab) unchecked() lab { return l.with("TF_PREFLIGHT=off") }

func (l lab) tolerates(d tfcli.Diagnostic) bool {
	return d.Severity == "warning" && slices.ContainsFunc(l.tolerated, func(text string) bool { return strings.Contains(d.Summary, text) })
}

// use makes the named sections of the archive the configuration.
func (l lab) use(sections ...string) lab {
	l.t.Helper()
	l.Write(l.sections(sections...))
	return l
}

func (l lab) sections(names ...string) string {
	l.t.Helper()
	var config []byte
	for _, name := range names {
		i := slices.IndexFunc(l.archive.Files, func(f txtar.File) bool { return f.Name == name })
		if i < 0 {
			l.t.Fatalf("the archive has no section %q", name)
		}
		config = append(config, l.archive.Files[i].Data...)
	}
	return string(config)
}

func (l lab) needWriteOnly() {
	l.t.Helper()
	if !l.CLI.AtLeast("1.11") {
		l.t.Skipf("%s has no write-only attributes", l.CLI)
	}
}

// finding describes a diagnostic by its severity, its resource and parts of its
// text. An empty address matches any.
type finding struct {
	severity, address string
	texts             []string
}

func rejects(address string, texts ...string) finding { return finding{"error", address, texts} }
func warns(address string, texts ...string) finding   { return finding{"warning", address, texts} }

func (f finding) matches(d tfcli.Diagnostic) bool {
	missing := func(text string) bool { return !strings.Contains(d.Summary+"\n"+d.Detail, text) }
	return d.Severity == f.severity && (f.address == "" || f.address == d.Address) && !slices.ContainsFunc(f.texts, missing)
}

// hangLimit ends a command that hangs, so that only its own test fails.
const hangLimit = 3 * time.Minute

// run runs a command, and ends the test unless it gives exactly the wanted
// diagnostics, each once, and fails only if one of them is an error.
func (l lab) run(command string, want ...finding) result {
	l.t.Helper()
	l.api.forget()
	args := strings.Fields(command)
	ctx, cancel := context.WithTimeout(l.t.Context(), hangLimit)
	defer cancel()
	got := l.RunContext(ctx, args[0], args[1:]...)
	rest, ok := slices.Clone(got.Diagnostics), true
	for _, f := range want {
		if i := slices.IndexFunc(rest, f.matches); i >= 0 {
			rest = slices.Delete(rest, i, i+1)
		} else {
			l.t.Errorf("%s: no %s for %s with %q", command, f.severity, f.address, f.texts)
			ok = false
		}
	}
	rest = slices.DeleteFunc(rest, l.tolerates)
	for _, d := range rest {
		l.t.Errorf("%s: unwanted for %s: %s", command, d.Address, d)
	}
	fails := slices.ContainsFunc(want, func(f finding) bool { return f.severity == "error" })
	if !ok || len(rest) > 0 || fails != (got.ExitCode != 0) {
		const most = 4000 // of what may be a debug log
		l.t.Fatalf("%s %s: exit code %d\n%s", l.CLI, command, got.ExitCode, got.Stderr[max(len(got.Stderr)-most, 0):])
	}
	return result{got, l}
}

// result is that of the lab's latest command.
type result struct {
	tfcli.Result
	lab lab
}

func (r result) changes(want tfcli.Changes) result {
	r.lab.t.Helper()
	if r.Changes != want {
		r.lab.t.Errorf("changes = %+v, want %+v", r.Changes, want)
	}
	return r
}

// asked verifies all that checks have asked the API about.
func (r result) asked(keys ...string) result {
	r.lab.t.Helper()
	return r.sent("find", keys...)
}

// sent verifies the keys of all requests of one operation.
func (r result) sent(op string, keys ...string) result {
	r.lab.t.Helper()
	if diff := cmp.Diff(slices.Sorted(slices.Values(keys)), r.lab.api.keys(op)); diff != "" {
		r.lab.t.Errorf("requests to %s (-want +got):\n%s", op, diff)
	}
	return r
}
