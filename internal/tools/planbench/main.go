// Command planbench times whole commands with the real CLI against the example API,
// for each way of checking values, and prints a Markdown table.
//
//	go run ./internal/tools/planbench [-rounds 7] [-scenario fleet,apply] [-variant Find]
//
// TF_ACC_TERRAFORM_PATH selects the CLI. The program is also the provider that the CLI starts.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

func main() {
	if _, ok := tfcli.InvokedAs(); ok {
		serve()
		return
	}
	rounds := flag.Int("rounds", 7, "how many times to run each command")
	filter := flag.String("scenario", "fleet,wide,unchanged,distinct,apply,catalogue,typos,types", "comma-separated scenarios to run")
	only := flag.String("variant", "", "run only the variants with this in their name, and the one without checks")
	flag.Parse()

	if err := run(*rounds, *filter, *only); err != nil {
		fmt.Fprintln(os.Stderr, "planbench:", err)
		os.Exit(1)
	}
}

func run(rounds int, filter, only string) (err error) {
	switch {
	case flag.NArg() > 0:
		return fmt.Errorf("unexpected argument %q; see -help", flag.Arg(0))
	case rounds < 1:
		return fmt.Errorf("-rounds is %d; it must be at least 1", rounds)
	}
	selected, err := selectScenarios(filter)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	dir, err := os.MkdirTemp("", "planbench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	cli, err := tfcli.FindOrFetch(ctx, dir)
	if err != nil {
		return err
	}
	if err := tfcli.LinkSelf(dir, "bench"); err != nil {
		return err
	}
	chosen := slices.DeleteFunc(slices.Clone(variants), func(v variant) bool { return v != unchecked && !strings.Contains(string(v), only) })
	results := map[cell]samples{}
	for _, s := range selected {
		if err := (bench{cli, dir}).measure(ctx, s, chosen, rounds, results); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	fmt.Printf("%s, %s/%s, %d CPUs, rounds: %d\n\n", cli, runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), rounds)
	fmt.Print(report(selected, chosen, results))
	return nil
}
