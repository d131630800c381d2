// Preflight-suggest drafts the checks of a Terraform provider from its docs, tests and code.
//
// Usage:
//
//	preflight-suggest -schema file [-provider name] [-o file] [checkout]
//
// It reads the checkout, by default the current folder, and writes one Go file with a
// preflight.Config whose checks only warn. It runs nothing, makes no request, and never
// overwrites a file. What it leaves out, and why, goes to standard error.
//
// The flags are:
//
//	-schema file
//		The output of `terraform providers schema -json`, or - for standard input.
//	-provider name
//		The provider to draft for, if that file has several.
//	-o file
//		The file to write, by default internal/checks/checks.go in the checkout,
//		or - for standard output.
//
// If there is a problem, no file is written and the exit status is 2.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/draft"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/evidence"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

const (
	exitOK      = 0
	exitProblem = 2
)

// standardStream, as the name of a file, stands for standard input or output.
const standardStream = "-"

const usage = `Usage: preflight-suggest -schema file [-provider name] [-o file] [checkout]

Drafts a provider's checks from the docs, tests and code in its checkout.

`

type options struct{ schema, provider, output, checkout string }

func main() {
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// run keeps stdout for the draft, so that it can be piped.
func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	opts, err := parseArgs(args, stderr)
	if errors.Is(err, flag.ErrHelp) {
		return exitOK
	}
	if err != nil {
		return exitProblem
	}
	if err := suggest(opts, stdin, stdout, stderr); err != nil {
		fmt.Fprintf(stderr, "%s\nno file was written\n", draft.Printable(err.Error()))
		return exitProblem
	}
	return exitOK
}

// parseArgs has already told the user about the error that it returns.
func parseArgs(args []string, stderr io.Writer) (options, error) {
	opts := options{checkout: "."}
	flags := flag.NewFlagSet("preflight-suggest", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.StringVar(&opts.schema, "schema", "", "the `file` that \"terraform providers schema -json\" wrote, or - for standard input")
	flags.StringVar(&opts.provider, "provider", "", "the provider's `name`, if that file has several")
	flags.StringVar(&opts.output, "o", "", "the `file` to write, or - for standard output (default internal/checks/checks.go in the checkout)")
	flags.Usage = func() {
		fmt.Fprint(stderr, usage)
		flags.PrintDefaults()
	}
	if err := flags.Parse(args); err != nil {
		return opts, err
	}
	if flags.NArg() > 0 {
		opts.checkout = flags.Arg(0)
	}
	if opts.output == "" {
		opts.output = filepath.Join(opts.checkout, "internal", "checks", "checks.go")
	}

	var err error
	switch {
	case flags.NArg() > 1 && strings.HasPrefix(flags.Arg(1), "-"):
		err = fmt.Errorf("%q must come before the checkout", flags.Arg(1))
	case flags.NArg() > 1:
		err = fmt.Errorf("give one checkout, not %d", flags.NArg())
	case opts.schema == "":
		err = errors.New("-schema is missing")
	case opts.output != standardStream && (filepath.Ext(opts.output) != ".go" || strings.HasSuffix(opts.output, "_test.go")):
		err = fmt.Errorf("-o %q must name a .go file that is no test", opts.output)
	}
	if err != nil {
		fmt.Fprintln(stderr, err)
		flags.Usage()
	}
	return opts, err
}

func suggest(opts options, stdin io.Reader, stdout, stderr io.Writer) error {
	pkg, err := packageFor(opts.output)
	if err != nil {
		return err
	}
	p, err := readSchema(opts, stdin)
	if err != nil {
		return err
	}
	if info, err := os.Stat(opts.checkout); err != nil {
		return fmt.Errorf("reading the checkout: %w", err)
	} else if !info.IsDir() {
		return fmt.Errorf("the checkout %s is not a folder", opts.checkout)
	}
	// Syntax trees are garbage as soon as their file is read, so the heap stays small.
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	found, err := evidence.Collect(os.DirFS(opts.checkout), p)
	if err != nil {
		return fmt.Errorf("reading the checkout %s: %w", opts.checkout, err)
	}

	d := draft.New(p, found)
	fmt.Fprint(stderr, omissions(found, d))
	if d.Counts().Kinds == 0 && d.CommentedOut() == nil {
		return fmt.Errorf("found no reference to draft in %s of %s; is %s its checkout?", count(found.Snippets, "configuration"), p.Name, opts.checkout)
	}
	file, err := d.Render(pkg)
	if err != nil {
		return err
	}
	if opts.output == standardStream {
		_, err = stdout.Write(file.Source)
	} else {
		err = create(opts.output, file.Source)
	}
	if err != nil {
		return err
	}

	fmt.Fprint(stderr, totals(found, d))
	if opts.output != standardStream {
		fmt.Fprint(stderr, nextSteps(opts.output, p.Name, pkg, file.Config))
	}
	return nil
}

func readSchema(opts options, stdin io.Reader) (*provider.Provider, error) {
	var data []byte
	var err error
	name := opts.schema
	if name == standardStream {
		name = "on standard input"
		data, err = io.ReadAll(stdin)
	} else {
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
