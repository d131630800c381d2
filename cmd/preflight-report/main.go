// Preflight-report summarises the files that TF_PREFLIGHT_REPORT names.
//
// Usage:
//
//	preflight-report [-markdown] file...
//
// It prints what was checked, and then what needs attention. For the lines of
// an audit it first says which checks are proved, wrong or unproved. Name the
// file of a plan before that of its apply.
//
// The flag is:
//
//	-markdown
//		Print Markdown, for a pull request.
//
// The exit status is 1 if an audit shows that a check which is an error is
// wrong, and 2 for bad usage or input. Any other finding leaves it at 0.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/internal/audit"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/internal/tally"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-report/internal/page"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

const (
	exitOK      = 0
	exitWrong   = 1
	exitProblem = 2
)

const usage = `Usage: preflight-report [-markdown] file...

Summarises the files that TF_PREFLIGHT_REPORT names, given oldest first.
It exits 1 if an audit shows that a check which is an error is wrong.

`

type options struct {
	markdown bool
	files    []string
}

func main() {
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

// run prints no summary unless it can read every file.
func run(args []string, stdout, stderr io.Writer) int {
	opts, err := parseArgs(args, stderr)
	if errors.Is(err, flag.ErrHelp) {
		return exitOK
	}
	if err != nil {
		return exitProblem
	}
	wrong, err := report(opts, stdout, stderr)
	if err != nil {
		fmt.Fprintln(stderr, page.Printable(err.Error()))
		return exitProblem
	}
	if wrong {
		return exitWrong
	}
	return exitOK
}

// parseArgs has already told the user about the error that it returns.
func parseArgs(args []string, stderr io.Writer) (options, error) {
	var opts options
	flags := flag.NewFlagSet("preflight-report", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.BoolVar(&opts.markdown, "markdown", false, "print Markdown, for a pull request")
	flags.Usage = func() {
		fmt.Fprint(stderr, usage)
		flags.PrintDefaults()
	}
	if err := flags.Parse(args); err != nil {
		return opts, err
	}
	opts.files = flags.Args()
	err := opts.validate()
	if err != nil {
		fmt.Fprintln(stderr, err)
		flags.Usage()
	}
	return opts, err
}

func (o options) validate() error {
	if len(o.files) == 0 {
		return errors.New("no file given; set TF_PREFLIGHT_REPORT=FILE for Terraform to get one")
	}
	for _, file := range o.files {
		if strings.HasPrefix(file, "-") {
			return fmt.Errorf("%q is no file name; flags come before the files", file)
		}
	}
	return nil
}

func report(opts options, stdout, stderr io.Writer) (wrong bool, err error) {
	counts, auditor := tally.New(), audit.New()
	defer auditor.Close()
	out := page.New(opts.markdown)

	for _, file := range opts.files {
		firstCut, cuts, err := reportfile.Read(file, func(line *reportfile.Line) error {
			counts.Add(line)
			return auditor.Add(line)
		})
		if err != nil {
			return false, err
		}
		if cuts > 0 {
			warning := words.Sprintf("%s:%d: the line is cut short, and was left out", file, firstCut)
			if cuts > 1 {
				warning = words.Sprintf("%s, with %d more", warning, cuts-1)
			}
			fmt.Fprintln(stderr, page.Printable(warning.String()))
			if opts.markdown { // The readers of a pull request do not see stderr.
				out.Warning(warning)
			}
		}
	}
	result, err := auditor.Result()
	if err != nil {
		return false, err
	}

	if result.Lines > 0 {
		writeVerdicts(out, result)
		out.Heading("Counts")
	}
	writeSummary(out, counts)
	if result.Lines > 0 {
		writeAudit(out, result)
	}
	_, err = io.WriteString(stdout, out.String())
	return result.HasWrongError(), err
}
