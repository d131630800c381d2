package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/draft"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/evidence"
)

// printLines prints text that may have come from the checkout.
func printLines(w io.Writer, text string) {
	for line := range strings.Lines(text) {
		fmt.Fprintln(w, draft.Printable(strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "    ")))
	}
}

func explain(w io.Writer, d *draft.Draft, found *evidence.Evidence, dryRuns []string) {
	candidates := draft.Section{Heading: "Candidates for dry runs"}
	for _, name := range dryRuns {
		candidates.Items = append(candidates.Items, draft.Item{What: name})
	}
	unparsed := draft.Section{Heading: "Passed over, since they do not parse"}
	for _, problem := range found.Unparsed {
		unparsed.Items = append(unparsed.Items, draft.Item{What: problem.At.String() + ": " + problem.Reason})
	}
	printSections(w, append(d.Explain(), candidates, unparsed))
}

func printSections(w io.Writer, sections []draft.Section) {
	for i, section := range sections {
		if i > 0 {
			fmt.Fprintln(w)
		}
		fmt.Fprintf(w, "%s (%d):\n", section.Heading, len(section.Items))
		for _, item := range section.Items {
			fmt.Fprintf(w, "  %s\n", draft.Printable(item.What))
			for _, reason := range item.Reasons {
				fmt.Fprintf(w, "    %s\n", draft.Printable(reason))
			}
		}
	}
}

func totals(path string, n draft.Counts) string {
	return fmt.Sprintf("%s checks %s and %s. Errors: %d. Left out: %d; -explain says why.\n",
		draft.Printable(path), count(n.References, "reference"), count(n.Names, "unique name"), n.Errors, n.LeftOut)
}

// nextSteps has the lines that put a first draft to use.
func nextSteps(out *output, provider string) string {
	config := out.pkg.ConfigName()
	inMain, inTests := out.pkg.Name+"."+config, out.pkg.Name+"."+config
	if out.pkg.Name == "main" {
		inMain = config
	}
	if out.hasTests {
		inTests = config
	}
	return fmt.Sprintf(`Never edit it. Your decisions go in %s.

In main, use the line that fits, and then run go mod tidy:
  GRPCProviderFunc: preflight.WrapSDK(provider, %[2]s),
  err := framework.Serve(newProvider, opts, %[2]s)
  server = preflight.Wrap5(server, %[2]s)
  server = preflight.Wrap6(server, %[2]s)

In tests, wrap the server in its factory too. If they use Providers or ProviderFactories, run
  gofmt -w -r 'resource.Test(t, c) -> resource.Test(t, checked(c))' *_test.go
and then add
  func checked[T any](c T) T { return preflight.WrapTestCase(c, %[3]q, %[4]s) }

Then run the acceptance tests with TF_PREFLIGHT=audit and TF_PREFLIGHT_REPORT=FILE, and preflight-report FILE.
`, draft.Printable(out.decisionsPath), inMain, provider, inTests)
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
