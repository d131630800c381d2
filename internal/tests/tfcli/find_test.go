//go:build unix

package tfcli

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func script(t *testing.T, dir, name, output string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte("#!/bin/sh\necho '"+output+"'\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFindOrder(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	t.Setenv(PathVariable, "")
	fetched := script(t, t.TempDir(), "terraform", "Terraform v1.0.0")
	expect := func(want string) {
		t.Helper()
		cli, err := findOr(t.Context(), func(context.Context) (string, error) { return fetched, nil })
		if err != nil || cli.String() != want {
			t.Errorf("got %v, %v; want %s", cli, err, want)
		}
	}

	expect("Terraform 1.0.0")
	script(t, dir, "tofu", "OpenTofu v1.1.0")
	expect("OpenTofu 1.1.0")
	script(t, dir, "terraform", "Terraform v1.2.0")
	expect("Terraform 1.2.0")
	t.Setenv(PathVariable, script(t, dir, "chosen", "Terraform v1.3.0"))
	expect("Terraform 1.3.0")
}

func TestFindErrors(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	for name, tc := range map[string]struct{ path, want string }{
		"no CLI and no download": {"", "install one"},
		"missing file":           {filepath.Join(dir, "missing"), PathVariable + ": running"},
		"another program":        {script(t, dir, "other", "Other v1"), "neither Terraform nor OpenTofu"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv(PathVariable, tc.path)
			_, err := findOr(t.Context(), func(context.Context) (string, error) { return "", errors.New("offline") })
			if err == nil || !strings.Contains(err.Error(), tc.want) {
				t.Errorf("error = %v, want one with %q", err, tc.want)
			}
		})
	}
}

func TestAtLeast(t *testing.T) {
	cli := CLI{Version: "1.5.7"}
	for version, want := range map[string]bool{"1.5": true, "1.5.7": true, "1.6": false, "1.11": false} {
		if got := cli.AtLeast(version); got != want {
			t.Errorf("%s is at least %s: got %t", cli.Version, version, got)
		}
	}
}
