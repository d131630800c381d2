package tfcli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	configFile = "cli.tfrc"

	// interruptGrace is how long an interrupted CLI may take before it is killed.
	interruptGrace = 30 * time.Second
)

// Workspace is a folder in which a CLI runs.
type Workspace struct {
	CLI CLI
	Dir string
	env []string
}

// NewWorkspace prepares dir, creating it if need be, to use the providers that
// providerDir holds now.
func NewWorkspace(cli CLI, dir, providerDir string) (Workspace, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Workspace{}, err
	}
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return Workspace{}, err
	}
	return Workspace{CLI: cli, Dir: dir}, WriteConfig(filepath.Join(dir, configFile), providerDir)
}

// With returns the same workspace with more KEY=value pairs in the environment
// of its commands and their providers.
func (w Workspace) With(env ...string) Workspace {
	w.env = slices.Concat(w.env, env)
	return w
}

// Write replaces the workspace's main.tf.
func (w Workspace) Write(config string) error {
	return os.WriteFile(filepath.Join(w.Dir, "main.tf"), []byte(config), 0o600)
}

// Run runs a subcommand such as "plan", without prompts and with -json where
// the subcommand has it, and parses the output. A command that ran and failed
// is not an error: see [Result.ExitCode]. Cancelling ctx acts as Ctrl-C.
func (w Workspace) Run(ctx context.Context, subcommand string, args ...string) (Result, error) {
	var flags []string
	switch subcommand {
	case "validate", "plan", "refresh":
		flags = []string{"-json"}
	case "apply", "destroy":
		flags = []string{"-json", "-auto-approve"}
	}
	result, err := w.RunText(ctx, slices.Concat([]string{subcommand}, flags, args)...)
	if err != nil || flags == nil {
		return result, err
	}
	if err := result.parse(); err != nil {
		return result, fmt.Errorf("reading the output of %s %s: %w\n%s%s", w.CLI, subcommand, err, result.Stdout, result.Stderr)
	}
	return result, nil
}

// RunText is like [Workspace.Run], but adds no flag and leaves the output as a
// person would see it.
func (w Workspace) RunText(ctx context.Context, args ...string) (Result, error) {
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, w.CLI.Path, args...)
	cmd.Dir = w.Dir
	cmd.Env = append(environment(filepath.Join(w.Dir, configFile)), w.env...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = interruptGrace

	if err := cmd.Run(); cmd.ProcessState == nil || errors.Is(err, exec.ErrWaitDelay) {
		return Result{}, fmt.Errorf("running %s: %w", cmd, err)
	}
	return Result{ExitCode: cmd.ProcessState.ExitCode(), Stdout: stdout.String(), Stderr: stderr.String()}, nil
}

// environment is this process's, less the variables that would change what the
// CLI or Preflight does. Those for logging stay.
func environment(configPath string) []string {
	env := slices.DeleteFunc(os.Environ(), func(pair string) bool {
		return strings.HasPrefix(pair, "TF_") && !strings.HasPrefix(pair, "TF_LOG")
	})
	return append(env, "TF_CLI_CONFIG_FILE="+configPath, "CHECKPOINT_DISABLE=1", "TF_IN_AUTOMATION=1", "TF_INPUT=0")
}
