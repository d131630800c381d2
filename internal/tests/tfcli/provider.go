package tfcli

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// providerPrefix starts the file name of every provider executable.
const providerPrefix = "terraform-provider-"

// Build compiles the main package pkg, whose last element must start with
// "terraform-provider-", into dir.
func Build(ctx context.Context, pkg, dir string) error {
	cmd := exec.CommandContext(ctx, "go", "build", "-o", dir+string(filepath.Separator), pkg)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w\n%s", pkg, err, out)
	}
	return nil
}

// LinkSelf installs the running program in dir as the named provider. The CLI
// then starts it afresh for each graph walk and alias, and [InvokedAs] tells it so.
func LinkSelf(dir, name string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	return os.Symlink(self, filepath.Join(dir, providerPrefix+name))
}

// InvokedAs returns the name of the provider that this process was started as.
func InvokedAs() (name string, ok bool) {
	if os.Getenv("TF_PLUGIN_MAGIC_COOKIE") == "" {
		return "", false
	}
	return providerName(os.Args[0])
}

func providerName(path string) (string, bool) {
	return strings.CutPrefix(strings.TrimSuffix(filepath.Base(path), ".exe"), providerPrefix)
}

// WriteConfig writes a CLI configuration file that offers the providers in
// providerDir, and no other way to install one. They are in the default
// namespace, so a configuration needs neither required_providers nor init.
func WriteConfig(file, providerDir string) error {
	providerDir, err := filepath.Abs(providerDir)
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(providerDir)
	if err != nil {
		return err
	}
	var overrides strings.Builder
	for _, entry := range entries {
		if name, ok := providerName(entry.Name()); ok {
			fmt.Fprintf(&overrides, "    %q = %q\n", "hashicorp/"+name, providerDir)
		}
	}
	config := "provider_installation {\n  dev_overrides {\n" + overrides.String() + "  }\n}\n"
	return os.WriteFile(file, []byte(config), 0o600)
}
