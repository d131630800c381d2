package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/evidence"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

func readSchema(ctx context.Context, opts options, out *output, stdin io.Reader) (*provider.Provider, error) {
	var data []byte
	var err error
	name := opts.schema
	switch name {
	case "":
		name = "of the provider"
		data, err = schemaOfCheckout(ctx, opts.checkout, out)
	case standardStream:
		name = "on standard input"
		data, err = io.ReadAll(stdin)
	default:
		data, err = os.ReadFile(name)
	}
	if err == nil {
		data, err = evidence.Decode(data)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the schema: %w", err)
	}
	p, err := provider.Parse(data, opts.provider)
	if err != nil {
		return nil, fmt.Errorf("the schema %s: %w", name, err)
	}
	return p, nil
}

// schemaOfCheckout builds the provider in a temporary folder, and has the CLI print its schema.
// The CLI needs no init for that, makes no request, and does not configure the provider.
func schemaOfCheckout(ctx context.Context, checkout string, out *output) ([]byte, error) {
	cli, err := findCLI()
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "preflight-suggest")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	if err := build(ctx, checkout, folder, out); err != nil {
		return nil, err
	}

	const address = "example.com/preflight/drafted"
	for name, text := range map[string]string{
		"main.tf": fmt.Sprintf("terraform {\n  required_providers {\n    drafted = { source = %q }\n  }\n}\n", address),
		"cli.rc":  fmt.Sprintf("provider_installation {\n  dev_overrides {\n    %q = %q\n  }\n}\n", address, folder),
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			return nil, err
		}
	}
	cmd := exec.CommandContext(ctx, cli, "providers", "schema", "-json", "-no-color")
	cmd.Dir = folder
	// The user's own settings for Terraform could choose another provider or folder.
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "TF_") })
	cmd.Env = append(cmd.Env, "TF_CLI_CONFIG_FILE="+filepath.Join(folder, "cli.rc"), "CHECKPOINT_DISABLE=1", "TF_PREFLIGHT=off")
	return outputOf(cmd)
}

func findCLI() (string, error) {
	for _, name := range []string{cmp.Or(os.Getenv("TF_ACC_TERRAFORM_PATH"), "terraform"), "tofu"} {
		if path, err := exec.LookPath(name); err == nil {
			return filepath.Abs(path)
		}
	}
	return "", errors.New("found neither terraform nor tofu; put one on PATH, or give the schema with -schema")
}

// build builds the provider into a folder. If that fails, the generated file may be to blame, as
// after a merge or when it is gone. It then tries again with an empty Config in that file's place.
func build(ctx context.Context, checkout, folder string, out *output) error {
	goBuild := func(flags ...string) error {
		binary := filepath.Join(folder, "terraform-provider-drafted")
		if runtime.GOOS == "windows" {
			binary += ".exe"
		}
		cmd := exec.CommandContext(ctx, "go", slices.Concat([]string{"build", "-buildvcs=false", "-o", binary}, flags, []string{"."})...)
		cmd.Dir = checkout
		_, err := outputOf(cmd)
		return err
	}
	err := goBuild()
	if err == nil {
		return nil
	}
	if overlay, overlayErr := overlayWithoutChecks(folder, out); overlayErr == nil && goBuild("-overlay", overlay) == nil {
		return nil
	}
	return fmt.Errorf("%w\nif the provider's main package is not in %s, give the schema with -schema", err, checkout)
}

func overlayWithoutChecks(folder string, out *output) (string, error) {
	generated, err := filepath.Abs(out.path)
	if err != nil {
		return "", err
	}
	empty, overlay := filepath.Join(folder, "empty.go"), filepath.Join(folder, "overlay.json")
	text, err := json.Marshal(map[string]map[string]string{"Replace": {generated: empty}})
	return overlay, errors.Join(err, os.WriteFile(empty, out.pkg.EmptyFile(), 0o666), os.WriteFile(overlay, text, 0o666))
}

// outputOf runs a command. Its error has what the command said.
func outputOf(cmd *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w\n%s", filepath.Base(cmd.Path), cmd.Args[1], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return stdout, nil
}
