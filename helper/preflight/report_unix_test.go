//go:build unix

package preflight_test

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
)

func planWithReport(t *testing.T, path string) plantest.Findings {
	t.Helper()
	t.Setenv("TF_PREFLIGHT_REPORT", path)
	p := rig.Provider(rig.Attributes{"x": rig.String(&rig.Recorder{})})
	return plantest.Plan(t, plantest.Case{Provider: p, Resource: rig.Type, Config: object{"x": "good"}})
}

func TestAReportMustBeARegularFile(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	reader, stream, err := os.Pipe() // as /dev/stdout is in a provider
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	defer stream.Close()
	for path, cause := range map[string]string{
		pipe:                                "is a pipe or a device",
		fmt.Sprint("/dev/fd/", stream.Fd()): "is a pipe or a device",
		t.TempDir():                         "is a directory",
		"-":                                 "standard output",
	} {
		planWithReport(t, path).Expect(t, plantest.Warning("", cause))
	}
	planWithReport(t, os.DevNull).Expect(t)
}

func TestANewReportIsPrivate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report.jsonl")
	planWithReport(t, `"`+path+`"`).Expect(t)
	info, err := os.Stat(path)
	if err != nil {
		t.Fatal(err)
	}
	if info.Mode().Perm() != 0o600 || info.Size() == 0 {
		t.Errorf("the report has the mode %v and %d bytes", info.Mode(), info.Size())
	}
}
