package call

import (
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
)

// Under create_before_destroy, the apply deposes the old object, and then plans the new one like any
// create. If that plan fails, the old object stays deposed, and the next apply destroys it. If the request
// to apply fails, Terraform puts it back. So the errors of such a plan must come from the gate.

// decideError gives a finding its severity, and leaves an error to the gate if an object may be deposed.
func (c *Call) decideError(f outcome.Finding) report.Verdict {
	v := c.Policy().Decide(f)
	if !isError(v) || f.Origin == nil || f.Origin.Protects() || !c.mayHaveDeposed() {
		return v
	}
	c.gateFollows.Store(true)
	return c.decideDoubted(eval.LeftToGate(f), f)
}

func (c *Call) mayHaveDeposed() bool {
	s := c.Session()
	creates := c.Resource != nil && !c.HasPrior && !c.SecondPlan && !c.Recreates
	return creates && s.ServesTerraform && s.Files != nil && s.isApply(c.Type) && s.Files.MayCreateFirst()
}

// isApply reports whether the run is known to be an apply. No request to plan says so, but the command's
// earlier processes do. Another alias's plan does not count: its block is another, or else it was
// configured together with this one.
func (s *Session) isApply(typeName string) bool {
	return s.leavesAllToGate() || s.Journal.AppliesSavedPlan() ||
		s.Journal.HadWhenConfigured(replacementKey(typeName, s.BlockHash), replacementKey(typeName, ""))
}

// AnnounceReplacement tells the process that will apply this plan that it may replace a resource of the type.
func (s *Session) AnnounceReplacement(typeName string) {
	s.Journal.Add(replacementKey(typeName, s.BlockHash))
}

func replacementKey(typeName, blockHash string) string {
	return "replaces " + typeName + " " + blockHash
}
