package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// report is a Markdown table for each scenario. Ratios are of median times.
func report(scenarios []scenario, results map[cell]samples) string {
	var tables []string
	for _, s := range scenarios {
		seconds := func(v variant) float64 { return median(results[cell{s.name, v}].times).Seconds() }
		var b strings.Builder
		fmt.Fprintf(&b, "| %s | Median | Range | Requests | Time / no checks | Time / errgroup | Speed-up over by hand |\n", s.name)
		b.WriteString("|---|--:|--:|--:|--:|--:|--:|\n")
		for _, v := range variants {
			got := results[cell{s.name, v}]
			fmt.Fprintf(&b, "| %s | %.2f s | %.2f-%.2f s | %s | %.2fx | %.2fx | %.1fx |\n",
				v, seconds(v), slices.Min(got.times).Seconds(), slices.Max(got.times).Seconds(), counts(got.requests),
				seconds(v)/seconds(unchecked), seconds(v)/seconds(tuned), seconds(byHand)/seconds(v))
		}
		tables = append(tables, b.String())
	}
	return strings.Join(tables, "\n")
}

// counts is the median, and the range if the rounds differ.
func counts(requests []int) string {
	low, high := slices.Min(requests), slices.Max(requests)
	if low == high {
		return strconv.Itoa(low)
	}
	return fmt.Sprintf("%d (%d-%d)", median(requests), low, high)
}

func median[T int | time.Duration](values []T) T {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
