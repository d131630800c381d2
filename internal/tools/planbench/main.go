// Command planbench times whole plans with the real CLI against the example API,
// for each way of checking values, and prints Markdown tables.
//
//	go run ./internal/tools/planbench [-rounds 7] [-scenario fleet,wide,unchanged] [-latency 50ms]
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
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

func main() {
	if _, ok := tfcli.InvokedAs(); ok {
		serve()
		return
	}
	rounds := flag.Int("rounds", 7, "how many times to run each plan")
	filter := flag.String("scenario", "fleet,wide,unchanged", "comma-separated scenarios to run")
	latency := flag.Duration("latency", 50*time.Millisecond, "how long the API takes to answer")
	flag.Parse()

	if err := run(*rounds, *filter, *latency); err != nil {
		fmt.Fprintln(os.Stderr, "planbench:", err)
		os.Exit(1)
	}
}

func run(rounds int, filter string, latency time.Duration) (err error) {
	switch {
	case flag.NArg() > 0:
		return fmt.Errorf("unexpected argument %q; see -help", flag.Arg(0))
	case rounds < 1:
		return fmt.Errorf("-rounds is %d; it must be at least 1", rounds)
	case latency < 0:
		return fmt.Errorf("-latency is %s; it cannot be negative", latency)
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
	b, err := newBench(ctx, dir, latency)
	if err != nil {
		return err
	}
	defer b.server.Close()

	results, err := b.measure(ctx, selected, rounds)
	if err != nil {
		return err
	}
	fmt.Printf("%s, %s/%s, %d CPUs, API latency %s, rounds: %d\n\n", b.cli, runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), latency, rounds)
	fmt.Print(report(selected, results))
	return nil
}
