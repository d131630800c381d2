// Preflight-suggest drafts the checks of a Terraform provider from its docs, tests and code.
//
// Usage:
//
//	preflight-suggest [-audit file | -check | -explain] [-o file] [-schema file [-provider name]] [checkout]
//
// It reads the checkout, by default the current folder, and generates a Go file with a
// preflight.Config. The author's decisions are in an HCL file beside it. To get the schema, it
// builds the provider and asks terraform or tofu, which does not configure it.
//
// The flags are:
//
//	-audit file
//		The report of an audit. The checks that it has proved are recorded as errors
//		among the decisions, unless they have a severity there.
//	-check
//		Write nothing, and exit with 1 if the generated file is stale.
//	-explain
//		Write nothing, and print the evidence and what was left out.
//	-o file
//		The file to generate, by default internal/checks/checks.go in the checkout,
//		or - for standard output.
//	-schema file
//		The output of `terraform providers schema -json`, or - for standard input.
//		With it, the provider is not built.
//	-provider name
//		The provider to draft for, if that file has several.
//
// If there is a problem, no file is written and the exit status is 2.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/internal/audit"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/draft"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/evidence"
)

const (
	exitOK      = 0
	exitStale   = 1
	exitProblem = 2
)

// standardStream, as the name of a file, stands for standard input or output.
const standardStream = "-"

const usage = `Usage: preflight-suggest [flags] [checkout]

Drafts a provider's checks from the docs, tests and code in its checkout.

`

var errStale = errors.New("the generated file is stale")

type options struct {
	schema, provider, output, checkout, audit string
	check, explain, toStdout                  bool
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	status := run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

// run keeps stdout for what was asked for, so that it can be piped.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	opts, err := parseArgs(args, stderr)
	if errors.Is(err, flag.ErrHelp) {
		return exitOK
	}
	if err != nil {
		return exitProblem
	}
	switch err := suggest(ctx, opts, stdin, stdout, stderr); {
	case errors.Is(err, errStale):
		fmt.Fprintf(stderr, "%s is stale. Run the command without -check, and commit the file.\n", draft.Printable(opts.output))
		return exitStale
	case err != nil:
		printLines(stderr, err.Error()+"\nno file was written")
		return exitProblem
	}
	return exitOK
}

// parseArgs has already told the user about the error that it returns.
func parseArgs(args []string, stderr io.Writer) (options, error) {
	opts := options{checkout: "."}
	flags := flag.NewFlagSet("preflight-suggest", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.StringVar(&opts.audit, "audit", "", "the report `file` of an audit, whose proved checks become errors")
	flags.BoolVar(&opts.check, "check", false, "write nothing, and exit with 1 if the generated file is stale")
	flags.BoolVar(&opts.explain, "explain", false, "write nothing, and print the evidence and what was left out")
	flags.StringVar(&opts.output, "o", "", "the `file` to generate, or - for standard output (default internal/checks/checks.go in the checkout)")
	flags.StringVar(&opts.schema, "schema", "", "the `file` that \"terraform providers schema -json\" wrote, or - for standard input (default: build the provider)")
	flags.StringVar(&opts.provider, "provider", "", "the provider's `name`, if that file has several")
	flags.Usage = func() {
		fmt.Fprint(stderr, usage)
		flags.PrintDefaults()
	}
	if err := flags.Parse(args); err != nil {
		return opts, err
	}
	empty := "" // as from a variable that is not set
	flags.Visit(func(f *flag.Flag) {
		if f.Value.String() == "" {
			empty = f.Name
		}
	})
	if flags.NArg() > 0 {
		opts.checkout = flags.Arg(0)
	}
	opts.toStdout = opts.output == standardStream
	if opts.output == "" || opts.toStdout {
		opts.output = filepath.Join(opts.checkout, "internal", "checks", "checks.go")
	}

	var err error
	switch {
	case empty != "":
		err = fmt.Errorf("-%s has an empty value", empty)
	case flags.NArg() > 1 && strings.HasPrefix(flags.Arg(1), "-"):
		err = fmt.Errorf("%q must come before the checkout", flags.Arg(1))
	case flags.NArg() > 1:
		err = fmt.Errorf("give one checkout, not %d", flags.NArg())
	case opts.provider != "" && opts.schema == "":
		err = errors.New("-provider needs -schema")
	case opts.check && (opts.explain || opts.toStdout):
		err = errors.New("-check goes with neither -explain nor -o -")
	case opts.audit != "" && (opts.check || opts.explain || opts.toStdout):
		err = errors.New("-audit writes your decisions, so it goes with none of -check, -explain and -o -")
	case filepath.Ext(opts.output) != ".go" || strings.HasSuffix(opts.output, "_test.go"):
		err = fmt.Errorf("-o %q must name a .go file that is no test", opts.output)
	}
	if err != nil {
		fmt.Fprintln(stderr, err)
		flags.Usage()
	}
	return opts, err
}

func suggest(ctx context.Context, opts options, stdin io.Reader, stdout, stderr io.Writer) error {
	if info, err := os.Stat(opts.checkout); err != nil {
		return fmt.Errorf("reading the checkout: %w", err)
	} else if !info.IsDir() {
		return fmt.Errorf("the checkout %s is not a folder", opts.checkout)
	}
	out, err := readOutput(opts.output)
	if err != nil {
		return err
	}
	if out.isAuthors() && !opts.explain && !opts.toStdout {
		return fmt.Errorf("%s is not generated, so it is yours and stays as it is; move it, or choose another file with -o", out.path)
	}
	var audited *audit.Result
	if opts.audit != "" {
		if audited, err = readAudit(opts.audit); err != nil {
			return err
		}
	}
	p, err := readSchema(ctx, opts, out, stdin)
	if err != nil {
		return err
	}
	found, err := evidence.Collect(os.DirFS(opts.checkout), p)
	if err != nil {
		return fmt.Errorf("reading the checkout %s: %w", opts.checkout, err)
	}
	d, err := draft.New(p, found, out.decisions)
	if err != nil {
		return err
	}
	if opts.explain {
		explain(stdout, d, found, dryRuns(ctx, opts.checkout, found, stderr))
		return nil
	}

	var changes []draft.Section
	if audited != nil {
		if changes, err = promote(out, d, audited); err != nil {
			return err
		}
		if d, err = draft.New(p, found, out.decisions); err != nil {
			return err
		}
	}

	n := d.Counts()
	if n.References+n.Names == 0 && out.source == nil && !out.hasDecisions {
		return fmt.Errorf("nothing could be drafted for %s from the %s in %s; -explain lists the %s left out",
			p.Name, count(found.Snippets, "configuration"), opts.checkout, count(n.LeftOut, "check"))
	}
	source, err := d.Render(out.pkg, filepath.Base(out.decisionsPath))
	switch {
	case err != nil:
		return err
	case opts.check:
		return out.compare(source, stdout)
	case opts.toStdout:
		_, err = stdout.Write(source)
		return err
	}
	if err := out.write(source); err != nil {
		return err
	}
	if audited != nil {
		printChanges(stdout, changes)
	}
	fmt.Fprint(stderr, totals(out.path, n))
	if out.source == nil {
		fmt.Fprint(stderr, nextSteps(out, p.Name))
	}
	return nil
}
