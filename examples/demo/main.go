// Command demo shows plan-time checks in a real plan. From the repository:
//
//	go run ./examples/demo
//
// It starts the example API, builds the example provider, and plans a wrong
// configuration and then a corrected one. It uses terraform or tofu from PATH,
// or else downloads Terraform, and works only in a temporary folder.
package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/api"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

const providerPackage = "github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/terraform-provider-example"

var (
	//go:embed wrong.tf
	wrong string
	//go:embed corrected.tf
	corrected string
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Stdout, os.Stderr)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, out, progress io.Writer) (err error) {
	dir, err := os.MkdirTemp("", "preflight-demo")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	cli, err := tfcli.FindOrFetch(ctx, dir)
	if err != nil {
		return err
	}
	fmt.Fprintf(progress, "Building the example provider, to run with %s...\n\n", cli)
	if err := tfcli.Build(ctx, providerPackage, dir); err != nil {
		return err
	}
	workspace, err := tfcli.NewWorkspace(cli, filepath.Join(dir, "work"), dir)
	if err != nil {
		return err
	}
	server, err := api.Start()
	if err != nil {
		return err
	}
	defer server.Close()
	workspace = workspace.With("EXAMPLE_ENDPOINT=" + server.URL)

	fmt.Fprint(out, "# Three mistakes that only the API can see\n\n")
	if err := show(ctx, out, workspace, wrong, 1); err != nil {
		return err
	}
	fmt.Fprint(out, "\n# Corrected, though with a deprecated image\n\n")
	return show(ctx, out, workspace, corrected, 0)
}

// show prints a configuration and its plan, which must end with that exit code.
func show(ctx context.Context, out io.Writer, workspace tfcli.Workspace, config string, exitCode int) error {
	if err := workspace.Write(config); err != nil {
		return err
	}
	fmt.Fprintf(out, "$ cat main.tf\n%s\n$ terraform plan\n", config)
	result, err := workspace.RunText(ctx, "plan", "-no-color")
	if err != nil {
		return err
	}
	fmt.Fprintln(out, abridge(result.Stdout+result.Stderr))
	if result.ExitCode != exitCode {
		return fmt.Errorf("the plan ended with exit code %d, not %d", result.ExitCode, exitCode)
	}
	return nil
}
