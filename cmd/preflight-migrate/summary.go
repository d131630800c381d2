package main

import (
	"fmt"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-migrate/internal/migrate"
)

// summary says what happened and what to run next.
func summary(plan *migrate.Plan, opts options) string {
	var b strings.Builder
	for _, note := range plan.Notes {
		fmt.Fprintln(&b, note)
	}
	files := fmt.Sprintf("%d files", len(plan.Changes))
	if len(plan.Changes) == 1 {
		files = "1 file"
	}
	switch {
	case len(plan.Changes) == 0:
		b.WriteString("Nothing to change.\n")
	case opts.check:
		fmt.Fprintf(&b, "%s would change. Run again with -w in place of -check to write.\n", files)
	case !opts.write:
		fmt.Fprintf(&b, "%s would change. Run again with -w to write.\n", files)
	default:
		fmt.Fprintf(&b, "Changed %s.\n", files)
		for _, steps := range plan.Next() {
			if steps.Dir == "." {
				b.WriteString("\nNext, run:\n")
			} else {
				fmt.Fprintf(&b, "\nNext, in %s, run:\n", steps.Dir)
			}
			for _, command := range steps.Commands {
				fmt.Fprintf(&b, "  %s\n", command)
			}
		}
	}
	return b.String()
}
