// Package clitest prepares tests that run the real Terraform or OpenTofu CLI.
//
// A package calls [Main] from TestMain. A test that uses an acceptance harness
// then calls [Setup] and sets IsUnitTest; one that needs a provider process for
// each graph walk and alias, as in production, calls [NewWorkspace].
package clitest

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

// Providers maps a provider's name to what its main function would do, typically a call of
// plugin.Serve. The function runs in a new process of the test binary. So a test can pass it data only
// through the environment, the provider block or the network.
type Providers map[string]func()

// minParallel tests run at once by default, even on fewer cores. A plan that rejects a
// taken name or a quota spends seconds waiting, and uses no core meanwhile.
const minParallel = 6

// slowVariable is 1 to run the tests that call [Slow].
const slowVariable = "PREFLIGHT_SLOW_TESTS"

// Main writes these before any test starts.
var (
	cli         tfcli.CLI
	errCLI      = errors.New("the package's TestMain does not call clitest.Main")
	providerDir string
)

// Main runs the package's tests in an environment that suits both acceptance
// harnesses and has no TF_PREFLIGHT variable, and exits. The providers, which
// may be nil, are available in every [Workspace].
func Main(m *testing.M, providers Providers) {
	if name, ok := tfcli.InvokedAs(); ok {
		providers[name]()
		os.Exit(0)
	}
	code, err := run(m, providers)
	if err != nil {
		fmt.Fprintln(os.Stderr, "clitest:", err)
		code = 1
	}
	os.Exit(code)
}

func run(m *testing.M, providers Providers) (code int, err error) {
	if providerDir, err = os.MkdirTemp("", "clitest"); err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(providerDir)) }()

	// Written while the folder is empty: the harnesses attach their own providers.
	config := filepath.Join(providerDir, "harness.tfrc")
	if err := tfcli.WriteConfig(config, providerDir); err != nil {
		return 0, err
	}
	for name := range providers {
		if err := tfcli.LinkSelf(providerDir, name); err != nil {
			return 0, err
		}
	}
	cli, errCLI = tfcli.Find(context.Background())
	if err := setEnvironment(config); err != nil {
		return 0, err
	}
	// This only changes the default, since m.Run parses the command line.
	if err := flag.Set("test.parallel", strconv.Itoa(max(minParallel, runtime.GOMAXPROCS(0)))); err != nil {
		return 0, err
	}
	return m.Run(), nil
}

func setEnvironment(config string) error {
	var errs []error
	for _, pair := range os.Environ() {
		if name, _, _ := strings.Cut(pair, "="); strings.HasPrefix(name, "TF_PREFLIGHT") {
			errs = append(errs, os.Unsetenv(name))
		}
	}
	env := map[string]string{
		tfcli.PathVariable:   cli.Path,
		"TF_CLI_CONFIG_FILE": config,
		"CHECKPOINT_DISABLE": "1",
		// The harnesses otherwise add the legacy namespace "-", which OpenTofu refuses.
		"TF_ACC_PROVIDER_NAMESPACE": "hashicorp",
	}
	if cli.IsOpenTofu() {
		env["TF_ACC_PROVIDER_HOST"] = "registry.opentofu.org"
	}
	for name, value := range env {
		errs = append(errs, os.Setenv(name, value))
	}
	return errors.Join(errs...)
}

// Setup returns the CLI under test. It skips the test under -short, or when no
// CLI is installed and the variable CI is not set. Parallel tests may call it.
func Setup(t testing.TB) tfcli.CLI {
	t.Helper()
	switch {
	case testing.Short():
		t.Skip("-short leaves out tests that run the CLI")
	case errors.Is(errCLI, tfcli.ErrNotFound) && os.Getenv("CI") == "":
		t.Skip(errCLI)
	case errCLI != nil:
		t.Fatal(errCLI)
	}
	return cli
}

// Slow skips a test that needs a large plan or a long sleep, unless PREFLIGHT_SLOW_TESTS is 1.
func Slow(t testing.TB) {
	t.Helper()
	if os.Getenv(slowVariable) != "1" {
		t.Skipf("set %s=1 to run this slow test", slowVariable)
	}
}
