package main

import (
	"flag"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
)

var update = flag.Bool("update", false, "rewrite the golden file")

func TestMain(m *testing.M) { clitest.Main(m, nil) }

func TestDemo(t *testing.T) {
	clitest.Setup(t)
	// None of a user's settings may reach the demo's CLI.
	t.Setenv("TF_PREFLIGHT", "off")
	t.Setenv("TF_CLI_ARGS_plan", "-no-such-flag")

	var got strings.Builder
	if err := run(t.Context(), &got, io.Discard); err != nil {
		t.Fatalf("%v\n%s", err, &got)
	}
	const golden = "testdata/output.golden"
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
		t.Errorf("output (-want +got); go test ./examples/demo -update accepts it:\n%s", diff)
	}
}
