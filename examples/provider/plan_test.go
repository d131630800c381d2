package provider_test

import (
	"context"
	"io/fs"
	"os"
	"testing"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/api"
)

// eachFile runs a parallel subtest for each configuration in a folder of testdata.
func eachFile(t *testing.T, folder string, test func(t *testing.T, config string)) {
	t.Helper()
	files, err := fs.Glob(os.DirFS("testdata"), folder+"/*.tf")
	if err != nil || len(files) == 0 {
		t.Fatalf("no configurations in %s: %v", folder, err)
	}
	for _, file := range files {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			test(t, testdata(t, file))
		})
	}
}

func TestPlan(t *testing.T) {
	t.Parallel()
	eachFile(t, "plan", func(t *testing.T, config string) {
		expectMarks(t, config, workspace(t, startAPI(t), config).Run("plan"))
	})
}

func TestUnknownsAreCheckedAtApply(t *testing.T) {
	t.Parallel()
	eachFile(t, "apply", func(t *testing.T, config string) {
		server := startAPI(t)
		w := workspace(t, server, config)
		expectMarks(t, "", w.Run("plan", "-out=saved"))
		expectMarks(t, config, w.Run("apply", "saved"))
		if n := server.Requests(api.Endpoint{Operation: api.Create}); n != 0 {
			t.Errorf("%d rejected objects were sent to the API", n)
		}
	})
}

func TestClassicPlatform(t *testing.T) {
	t.Parallel()
	server, config := startAPI(t), testdata(t, "classic.tf")
	server.SetPlatform(api.Classic)
	expectMarks(t, config, workspace(t, server, config).Run("plan"))
}

func TestFailingAPIOnlyWarns(t *testing.T) {
	t.Parallel()
	server, config := startAPI(t), testdata(t, "unavailable.tf")
	server.Inject(api.Endpoint{}, api.Fault{Status: 503})
	expectMarks(t, config, workspace(t, server, config).Run("plan"))
}

func TestValidateMakesNoRequest(t *testing.T) {
	t.Parallel()
	server := startAPI(t)
	config := testdata(t, "plan/provider_block.tf") + testdata(t, "plan/instance.tf") + testdata(t, "plan/data_source.tf")
	expectMarks(t, "", workspace(t, server, config).Run("validate"))
	if n := server.Requests(api.Endpoint{}); n != 0 {
		t.Errorf("validate made %d requests", n)
	}
}

// The image's check has no context, and would wait an hour.
func TestCtrlCEndsWaiting(t *testing.T) {
	t.Parallel()
	server, images := startAPI(t), api.Endpoint{Kind: api.Images}
	server.Inject(images, api.Fault{Hang: true})
	w := workspace(t, server, testdata(t, "classic.tf")).With("TF_PREFLIGHT_TIMEOUT=1h")

	ctx, ctrlC := context.WithCancel(t.Context())
	defer ctrlC()
	go func() {
		for server.Requests(images) == 0 && ctx.Err() == nil {
			time.Sleep(5 * time.Millisecond)
		}
		ctrlC()
	}()
	// A CLI that is still waiting is killed in the end, which gives -1.
	if result := w.RunContext(ctx, "plan"); result.ExitCode != 1 || ctx.Err() == nil {
		t.Errorf("want a plan that stops when interrupted, got %s", result)
	}
}

func TestKeyOfTheFrameworkHalf(t *testing.T) {
	t.Parallel()
	server := startAPI(t)
	w := workspace(t, server, testdata(t, "key.tf"))
	expectMarks(t, "", w.Run("apply", "-var", "owner=ops"))
	expectMarks(t, "", w.Run("apply", "-var", "owner=admin"))
	if key, err := api.NewClient(server.URL).Get(t.Context(), api.Keys, "deploy"); err != nil || key.Fields["owner"] != "admin" {
		t.Errorf("the key is %v, %v", key, err)
	}
	if n := server.Requests(api.Endpoint{Operation: api.Validate}); n != 1 {
		t.Errorf("%d dry runs, want one: when the instance's key exists", n)
	}
	expectMarks(t, "", w.Run("destroy", "-var", "owner=admin"))
}
