package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// report is a Markdown table of median times, with the ratio to no checks and the requests.
func report(scenarios []scenario, variants []variant, results map[cell]samples) string {
	var b strings.Builder
	b.WriteString("| Variant |")
	for _, s := range scenarios {
		fmt.Fprintf(&b, " %s |", s.name)
	}
	b.WriteString("\n|---|" + strings.Repeat("--:|", len(scenarios)) + "\n")
	for _, v := range variants {
		fmt.Fprintf(&b, "| %s |", v)
		for _, s := range scenarios {
			got, base := results[cell{s.name, v}], median(results[cell{s.name, unchecked}].times)
			if v == unchecked {
				fmt.Fprintf(&b, " %.2f s |", base.Seconds())
			} else {
				fmt.Fprintf(&b, " %.2fx (%d) |", median(got.times).Seconds()/base.Seconds(), median(got.requests))
			}
		}
		b.WriteString("\n")
	}
	return b.String()
}

func median[T int | time.Duration](values []T) T {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
