package main

import (
	"fmt"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/draft"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/evidence"
)

// omissions lists all that the draft does not check, and why.
func omissions(found *evidence.Evidence, d *draft.Draft) string {
	var b strings.Builder
	list := func(heading string, all []draft.Omission) {
		if len(all) == 0 {
			return
		}
		fmt.Fprintf(&b, "%s (%d):\n", heading, len(all))
		for _, o := range all {
			fmt.Fprintf(&b, "  %s\n", draft.Printable(o.What+": "+o.Why))
		}
		b.WriteString("\n")
	}
	var unparsed []draft.Omission
	for _, problem := range found.Unparsed {
		unparsed = append(unparsed, draft.Omission{What: problem.At.String(), Why: problem.Reason})
	}
	list("Passed over, since they do not parse", unparsed)
	list("Left out", d.LeftOut())
	list("Commented out", d.CommentedOut())
	return b.String()
}

func totals(found *evidence.Evidence, d *draft.Draft) string {
	c := d.Counts()
	return fmt.Sprintf("Drafted %s and %s from %s. Guessed from a name alone: %d.\n",
		count(c.Kinds, "kind"), count(c.References, "reference"), count(found.Snippets, "configuration"), c.Guessed)
}

// nextSteps has the lines that put the draft to use. config is its name in pkg.
func nextSteps(path, provider string, pkg draft.Package, config string) string {
	inMain, inTests := pkg.Name+"."+config, pkg.Name+"."+config
	if pkg.Name == "main" {
		inMain = config
	}
	if pkg.HasTests {
		inTests = config
	}
	return fmt.Sprintf(`Wrote %s. Its checks only warn.

In main, use the line that fits:
  GRPCProviderFunc: preflight.WrapSDK(provider, %[2]s),
  err := framework.Serve(newProvider, opts, %[2]s)
  server = preflight.Wrap5(server, %[2]s)
  server = preflight.Wrap6(server, %[2]s)

In tests, wrap the server in its factory too. If they use Providers or ProviderFactories, run
  gofmt -w -r 'resource.Test -> checkedTest' *_test.go
and then add
  func checkedTest(t *testing.T, c resource.TestCase) { t.Helper(); resource.Test(t, preflight.WrapTestCase(c, %[3]q, %[4]s)) }

Then run the acceptance tests with TF_PREFLIGHT=audit and TF_PREFLIGHT_REPORT=FILE, and preflight-report FILE.
`, draft.Printable(path), inMain, provider, inTests)
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
