package tutorial

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

// A shell is the reader's terminal. Each script starts with the folder and the variables that the last one left.
type shell struct {
	t     *testing.T
	dir   string
	env   []string
	clone string // stands in for /path/to/clone
	saved string // the file to which a script writes its environment
}

func newShell(t *testing.T, cli tfcli.CLI, clone string) *shell {
	tools := t.TempDir()
	if err := os.Symlink(cli.Path, filepath.Join(tools, "terraform")); err != nil {
		t.Fatal(err)
	}
	// Until the page sets its own, the CLI has a configuration with no way to install a provider.
	config := filepath.Join(tools, "empty.tfrc")
	if err := tfcli.WriteConfig(config, tools); err != nil {
		t.Fatal(err)
	}
	env := slices.DeleteFunc(os.Environ(), func(pair string) bool { return strings.HasPrefix(pair, "TF_") })
	env = append(env,
		"PATH="+tools+string(filepath.ListSeparator)+os.Getenv("PATH"),
		"TF_CLI_CONFIG_FILE="+config, "CHECKPOINT_DISABLE=1", "TF_CLI_ARGS=-no-color", "GOWORK=off",
		// These save time: no checksum look-ups, symbols or certificates, and less garbage collection.
		"GOSUMDB=off", "GOFLAGS=-buildvcs=false -ldflags=-s", "GOGC=400", "TF_DISABLE_PLUGIN_TLS=1",
	)
	return &shell{t: t, dir: t.TempDir(), env: env, clone: clone, saved: filepath.Join(tools, "environment")}
}

func (s *shell) command(script string) *exec.Cmd {
	cmd := exec.CommandContext(s.t.Context(), "bash", "-ec", strings.ReplaceAll(script, "/path/to/clone", `"$1"`), "bash", s.clone, s.saved)
	cmd.Dir, cmd.Env = s.dir, s.env
	return cmd
}

// run returns all that the script prints, and an error if it fails.
func (s *shell) run(script string) (string, error) {
	output, failure := s.command(`trap 'env -0 >"$2"' EXIT` + "\n" + script).CombinedOutput()
	saved, err := os.ReadFile(s.saved)
	if err != nil {
		s.t.Fatalf("%v\n%s", err, output)
	}
	s.env = strings.Split(strings.TrimSuffix(string(saved), "\x00"), "\x00")
	for _, pair := range s.env {
		if dir, ok := strings.CutPrefix(pair, "PWD="); ok {
			s.dir = dir
		}
	}
	return string(output), failure
}

// start runs a program until the test ends, and returns the first line that it prints.
func (s *shell) start(program string) (string, error) {
	cmd := s.command("exec 2>&1 " + program)
	output, err := cmd.StdoutPipe()
	if err != nil {
		return "", err
	}
	if err := cmd.Start(); err != nil {
		return "", err
	}
	s.t.Cleanup(func() { _ = cmd.Wait() }) // The end of the test's context has killed it.
	return bufio.NewReader(output).ReadString('\n')
}
