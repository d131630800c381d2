// Package tfcli drives a Terraform or OpenTofu CLI against locally built
// providers, for the demo, the benchmark and the tests.
//
// Commands run in a [Workspace] that has its own CLI configuration, so they
// neither read the user's nor ask a registry for anything.
package tfcli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"github.com/hashicorp/hc-install/checkpoint"
	"github.com/hashicorp/hc-install/product"
	"golang.org/x/mod/semver"
)

// PathVariable is the environment variable that selects a CLI. The acceptance
// harnesses read the same one.
const PathVariable = "TF_ACC_TERRAFORM_PATH"

// ErrNotFound means that no CLI is installed. Its text says how to get one.
var ErrNotFound = errors.New("found neither terraform nor tofu on PATH: install one " +
	"(https://developer.hashicorp.com/terraform/install, https://opentofu.org/docs/intro/install/) " +
	"or set " + PathVariable + " to its path")

// CLI is an installed Terraform or OpenTofu.
type CLI struct {
	Path    string // absolute
	Name    string // "Terraform" or "OpenTofu"
	Version string // such as "1.5.7"
}

func (c CLI) String() string { return c.Name + " " + c.Version }

// IsOpenTofu reports whether the CLI is OpenTofu.
func (c CLI) IsOpenTofu() bool { return c.Name == "OpenTofu" }

// AtLeast reports whether the CLI is the given version, such as "1.11", or later.
func (c CLI) AtLeast(version string) bool {
	return semver.Compare("v"+c.Version, "v"+version) >= 0
}

// Find returns the CLI that [PathVariable] names, else terraform or tofu from
// PATH, else [ErrNotFound].
func Find(ctx context.Context) (CLI, error) {
	if path := os.Getenv(PathVariable); path != "" {
		cli, err := identify(ctx, path)
		if err != nil {
			return CLI{}, fmt.Errorf("%s: %w", PathVariable, err)
		}
		return cli, nil
	}
	for _, name := range []string{"terraform", "tofu"} {
		if path, err := exec.LookPath(name); err == nil {
			return identify(ctx, path)
		}
	}
	return CLI{}, ErrNotFound
}

// FindOrFetch is like [Find], but downloads the latest Terraform into dir when
// no CLI is installed.
func FindOrFetch(ctx context.Context, dir string) (CLI, error) {
	latest := &checkpoint.LatestVersion{Product: product.Terraform, InstallDir: dir}
	return findOr(ctx, latest.Install)
}

func findOr(ctx context.Context, fetch func(context.Context) (path string, err error)) (CLI, error) {
	cli, err := Find(ctx)
	if !errors.Is(err, ErrNotFound) {
		return cli, err
	}
	path, err := fetch(ctx)
	if err != nil {
		return CLI{}, fmt.Errorf("%w; downloading Terraform failed too: %w", ErrNotFound, err)
	}
	return identify(ctx, path)
}

var versionLine = regexp.MustCompile(`(?m)^(Terraform|OpenTofu) v(\S+)`)

func identify(ctx context.Context, path string) (CLI, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return CLI{}, err
	}
	cmd := exec.CommandContext(ctx, path, "version")
	cmd.Env = environment(os.DevNull)
	out, err := cmd.Output()
	if err != nil {
		return CLI{}, fmt.Errorf("running %s version: %w", path, err)
	}
	match := versionLine.FindStringSubmatch(string(out))
	if match == nil {
		return CLI{}, fmt.Errorf("%s is neither Terraform nor OpenTofu: its version is %q", path, out)
	}
	return CLI{Path: path, Name: match[1], Version: match[2]}, nil
}
