package clitest

import (
	"context"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

// Workspace is a temporary folder in which a test runs the CLI against the
// providers given to [Main]. It needs no init. Use it from the goroutine of the
// test that made it.
type Workspace struct {
	CLI tfcli.CLI
	Dir string

	t     testing.TB
	inner tfcli.Workspace
}

// NewWorkspace calls [Setup] and returns a workspace whose main.tf is config.
func NewWorkspace(t testing.TB, config string) Workspace {
	t.Helper()
	inner, err := tfcli.NewWorkspace(Setup(t), t.TempDir(), providerDir)
	if err != nil {
		t.Fatal(err)
	}
	w := Workspace{CLI: inner.CLI, Dir: inner.Dir, t: t, inner: inner.With(
		// A race in a provider must fail the command, since nobody reads its stderr.
		"GORACE=halt_on_error=1 atexit_sleep_ms=0",
		// Making certificates is much of the cost of starting a provider.
		"TF_DISABLE_PLUGIN_TLS=1",
	)}
	w.Write(config)
	return w
}

// Write replaces main.tf.
func (w Workspace) Write(config string) {
	w.t.Helper()
	if err := w.inner.Write(config); err != nil {
		w.t.Fatal(err)
	}
}

// With returns the same workspace with more KEY=value pairs in the environment
// of its commands and their providers.
func (w Workspace) With(env ...string) Workspace {
	w.inner = w.inner.With(env...)
	return w
}

// Run runs a subcommand as [tfcli.Workspace.Run] does, whatever its exit code.
func (w Workspace) Run(subcommand string, args ...string) tfcli.Result {
	w.t.Helper()
	return w.RunContext(w.t.Context(), subcommand, args...)
}

// RunContext is like Run; cancelling ctx acts as Ctrl-C.
func (w Workspace) RunContext(ctx context.Context, subcommand string, args ...string) tfcli.Result {
	w.t.Helper()
	result, err := w.inner.Run(ctx, subcommand, args...)
	if err != nil {
		w.t.Fatal(err)
	}
	return result
}

// MustRun is like Run, but ends the test unless the command succeeds.
func (w Workspace) MustRun(subcommand string, args ...string) tfcli.Result {
	w.t.Helper()
	result := w.Run(subcommand, args...)
	if result.ExitCode != 0 {
		w.t.Fatalf("%s %s: %s", w.CLI, subcommand, result)
	}
	return result
}

// RunText runs a command with no flag added, for the output that a person sees.
func (w Workspace) RunText(args ...string) tfcli.Result {
	w.t.Helper()
	result, err := w.inner.RunText(w.t.Context(), args...)
	if err != nil {
		w.t.Fatal(err)
	}
	return result
}
