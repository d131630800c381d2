// Preflight-migrate moves a Terraform SDKv2 provider to Preflight, or back.
//
// Usage:
//
//	preflight-migrate [-w | -check] [-undo] path...
//
// A path is a Go file, a folder, or a pattern such as "./...". A folder stands for everything below it,
// nested modules included. The command changes import declarations and Preflight's requirement in
// go.mod, and nothing else. Without a flag it prints a diff.
//
// These are skipped unless they are given as a path: vendor, testdata, names that start with "." or "_",
// folders under ignore in go.mod, and links to folders. A file that imports both schema packages is left
// as it is. The target of a link to a file is rewritten, and must be within the paths.
//
// The flags are:
//
//	-w
//		Write the changes.
//	-check
//		List the files that would change, and exit with status 1 if there are any.
//	-undo
//		Go back from Preflight to the SDK.
//
// If any file has a problem, no file is written and the exit status is 2. The exception is a file that
// Go ignores. If such a file does not parse, the command names it and leaves it as it is.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-migrate/internal/migrate"
)

const (
	exitOK      = 0
	exitPending = 1
	exitProblem = 2
)

const usage = `Usage: preflight-migrate [-w | -check] [-undo] path...

Moves a provider's imports from the Terraform plugin SDK v2 to Preflight.
A path is a Go file, a folder or ./... Without a flag, it prints a diff.

`

type options struct {
	write, check, undo bool
	paths              []string
}

func main() {
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

// run keeps stdout for the diff or the list of files, so that it can be piped.
func run(args []string, stdout, stderr io.Writer) int {
	opts, err := parseArgs(args, stderr)
	if errors.Is(err, flag.ErrHelp) {
		return exitOK
	}
	if err != nil {
		return exitProblem
	}
	direction := migrate.ToPreflight
	if opts.undo {
		direction = migrate.ToSDK
	}
	plan, err := migrate.Prepare(opts.paths, direction)
	if err != nil {
		fmt.Fprintf(stderr, "%v\nno file was written\n", err)
		return exitProblem
	}
	if err := carryOut(plan, opts, stdout); err != nil {
		fmt.Fprintln(stderr, err)
		return exitProblem
	}
	fmt.Fprint(stderr, summary(plan, opts))
	if opts.check && len(plan.Changes) > 0 {
		return exitPending
	}
	return exitOK
}

// parseArgs prints any error to stderr before it returns it.
func parseArgs(args []string, stderr io.Writer) (options, error) {
	var opts options
	flags := flag.NewFlagSet("preflight-migrate", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.BoolVar(&opts.write, "w", false, "write the changes")
	flags.BoolVar(&opts.check, "check", false, "list the files that would change, and exit 1 if there are any")
	flags.BoolVar(&opts.undo, "undo", false, "go back from Preflight to the SDK")
	flags.Usage = func() {
		fmt.Fprint(stderr, usage)
		flags.PrintDefaults()
	}
	if err := flags.Parse(args); err != nil {
		return opts, err
	}
	opts.paths = flags.Args()
	err := opts.validate()
	if err != nil {
		fmt.Fprintln(stderr, err)
		flags.Usage()
	}
	return opts, err
}

func (o options) validate() error {
	if o.write && o.check {
		return errors.New("-w and -check cannot be used together")
	}
	if len(o.paths) == 0 {
		return errors.New("no path given; ./... stands for the whole provider")
	}
	for _, path := range o.paths {
		if path == "" {
			return errors.New("a path is empty")
		}
		if strings.HasPrefix(path, "-") {
			return fmt.Errorf("%s must come before the paths", path)
		}
	}
	return nil
}

func carryOut(plan *migrate.Plan, opts options, stdout io.Writer) error {
	if opts.write {
		return plan.Write()
	}
	for _, c := range plan.Changes {
		text := c.Name + "\n"
		if !opts.check {
			text = c.Diff()
		}
		if _, err := io.WriteString(stdout, text); err != nil {
			return err
		}
	}
	return nil
}
