package main

import (
	"regexp"
	"strings"
)

// preamble matches all that the CLI prints before the plan's summary or first
// error: its notice about development overrides, and the planned attributes.
var preamble = regexp.MustCompile(`(?ms)\A.*?^(Plan: |Error: )`)

// abridge keeps the summary and diagnostics of a plan, as the CLI worded them.
func abridge(output string) string {
	return strings.TrimSpace(preamble.ReplaceAllString(output, "$1"))
}
