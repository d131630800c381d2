package acceptance_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

var (
	otherAlias = warns("cloud_host.web", `net "main" does not exist yet`, "Another alias of this provider plans to create")
	noJournal  = rejects("cloud_host.web", `net "main" does not exist`)
)

// aliased has a net in one alias and its host in another, and a temporary folder of its own.
func aliased(t *testing.T) (l lab, temporary string) {
	t.Helper()
	temporary = shortTempDir(t)
	return newCloud(t, "journal", fronts.Muxed).use("aliases").with("TMPDIR=" + temporary), temporary
}

// shortTempDir has room in its path for the name of a provider's socket.
func shortTempDir(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "j") //nolint:usetesting // its path is too long for a socket
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func journals(t *testing.T, temporary string) []string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(temporary, "terraform-preflight-*", "*"))
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestObjectOfAnotherAlias(t *testing.T) {
	l, temporary := aliased(t)
	l.use("aliases", "typo").run("plan", otherAlias, rejects("cloud_host.typo", `net "mian" does not exist`))
	l.use("aliases").run("apply", otherAlias).sent("create", "host/web", "net/main")

	files := journals(t, temporary)
	if len(files) != 1 {
		t.Fatalf("after two commands, the journals are %q", files)
	}
	if text, err := os.ReadFile(files[0]); err != nil || !regexp.MustCompile(`^(\s*[0-9a-f]{32}\s*)+$`).Match(text) {
		t.Errorf("the journal has more than hashes: %q, %v", text, err)
	}
}

func TestAliasWithChecksOffStillTellsTheOthers(t *testing.T) {
	l, _ := aliased(t)
	l.with(`LAB_SETTINGS={"ProviderBlock": true}`).use("net of an alias that is off").run("apply", otherAlias)
}

func TestAliasesCompareNormalisedNames(t *testing.T) {
	l, _ := aliased(t)
	l.use("name with a dot").run("plan", warns("cloud_host.web", "Another alias of this provider plans to create"))
}

func TestJournalCanBeTurnedOff(t *testing.T) {
	l, temporary := aliased(t)
	l.with("TF_PREFLIGHT_JOURNAL=off").run("plan", noJournal)
	l.with(`LAB_SETTINGS={"NoJournal": true}`).run("plan", noJournal)
	l.with("TF_PREFLIGHT=off").run("plan")
	if files := journals(t, temporary); files != nil {
		t.Errorf("the journals are %q", files)
	}
}

func TestRunGoesOnWithoutAFolderForTheJournal(t *testing.T) {
	l, temporary := aliased(t)
	// A file in the folder's place stops root too, which a read-only folder does not.
	if err := os.WriteFile(filepath.Join(temporary, fmt.Sprint("terraform-preflight-", os.Getuid())), nil, 0o400); err != nil {
		t.Fatal(err)
	}
	l.run("plan", noJournal)
	l.with("TMPDIR="+filepath.Join(temporary, "missing"), "PLUGIN_UNIX_SOCKET_DIR="+temporary).run("plan", noJournal)
}

func TestConcurrentCommandsShareNoJournal(t *testing.T) {
	planner, temporary := aliased(t)
	planner.api.inject(hangs, "image")
	planner.use("net that waits")
	ctx, interrupt := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() {
		defer interrupt()
		planner.RunContext(ctx, "plan", "-lock=false")
	})
	defer running.Wait()
	defer interrupt()
	for planner.api.finds("image") == 0 && ctx.Err() == nil {
		time.Sleep(10 * time.Millisecond)
	}
	open := journals(t, temporary)

	elsewhere := openLab(t, "journal").with("CLOUD_FRONT=muxed", "TMPDIR="+temporary)
	elsewhere.use("host alone").run("plan", noJournal)
	planner.use("host alone").run("plan -lock=false", noJournal)
	if left := journals(t, temporary); len(open) != 1 || !slices.Contains(left, open[0]) {
		t.Errorf("the running command had the journals %q, and now there are %q", open, left)
	}
}

func TestLiteralNamesWithoutReferences(t *testing.T) {
	onBothFronts(t, "journal", func(l lab) {
		var config string
		for i := range 15 {
			config += fmt.Sprintf("resource \"cloud_host\" \"h%d\" {\n  name = \"h%[1]d\"\n  net = \"n%[1]d\"\n}\n", i)
			config += fmt.Sprintf("resource \"cloud_net\" \"n%d\" { name = \"n%[1]d\" }\n", i)
		}
		l.Write(config)
		l.tolerated = []string{"does not exist yet"}
		for range 3 {
			l.run("plan").changes(tfcli.Changes{Add: 30})
		}
		l.tolerated = nil
		l.use("net planned last").run("plan", warns("cloud_host.web", "Reference its resource instead"))
	})
}

func TestParentRenamedInAnotherAlias(t *testing.T) {
	l := newLab(t, "journal").use("parent in another alias")
	l.tolerated = []string{"does not exist yet"}
	l.run("apply -var database=old")
	l.run("plan -var database=new -out=saved")
	l.run("apply saved").sent("rename", "database/new", "schema/new/reports")
}

func TestLiteralNameHasItsDefaultParent(t *testing.T) {
	l := newLab(t, "journal").with("LAB_DATABASE=main")
	l.use("schema planned last").run("plan", rejects("lab_grant.app", `schema "reports" in database "other" does not exist`))
}
