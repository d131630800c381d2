package doccheck

import (
	"errors"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func TestHCLParses(t *testing.T) { eachPage(t, exceptTutorial(checkHCL)) }

func checkHCL(_ *testing.T, p page) error {
	var errs []error
	for _, b := range p.in("hcl") {
		_, diags := hclsyntax.ParseConfig([]byte(b.text()), p.name, hcl.Pos{Line: b.line, Column: 1})
		errs = append(errs, diags.Errs()...)
	}
	return errors.Join(errs...)
}

func TestHCLSamples(t *testing.T) {
	eachSample(t, checkHCL, map[string]sample{
		"sound":  {"'''hcl\nrule {\n  condition = var.a < 1\n}\n'''", ""},
		"broken": {"text\n\n'''hcl\na = 1\nb = = 2\n'''", `^docs/a.md:5,.*Invalid expression`},
	})
}
