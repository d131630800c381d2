package acceptance_test

import (
	"errors"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

// Terraform does not open a .tofu file, so whatever opens this one is the provider.
func TestOnlyAFindingOrAReportOpensTheConfiguration(t *testing.T) {
	onBothFronts(t, "configuration", func(l lab) {
		if l.CLI.IsOpenTofu() {
			l.t.Skip("OpenTofu opens every file that the provider does")
		}
		l.use("customer", "sound").writeFile("watched.tofu", "ops")
		watcher, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
		if err != nil {
			l.t.Fatal(err)
		}
		defer unix.Close(watcher)
		if _, err := unix.InotifyAddWatch(watcher, filepath.Join(l.Dir, "watched.tofu"), unix.IN_OPEN); err != nil {
			l.t.Fatal(err)
		}
		expect := func(run string, want bool) {
			_, err := unix.Read(watcher, make([]byte, 4096))
			if opened := !errors.Is(err, unix.EAGAIN); opened != want {
				l.t.Errorf("%s has opened the file: %t", run, opened)
			}
		}
		l.run("apply")
		l.run("plan")
		l.run("destroy")
		expect("a run with no finding", false)
		l.with("TF_PREFLIGHT_REPORT=" + filepath.Join(l.t.TempDir(), "report")).run("plan")
		expect("a run with a report", true)
	})
}
