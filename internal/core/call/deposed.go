package call

import (
	"fmt"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
)

// Under create_before_destroy, the apply deposes the old object, and then plans the new one like any
// create. If that plan fails, the old object stays deposed, and the next apply destroys it. If the request
// to apply fails, Terraform puts it back. So the errors of such a plan must come from the gate.

// decideError gives a finding its severity, and leaves an error to the gate if an object may be deposed.
func (c *Call) decideError(f outcome.Finding) report.Verdict {
	s, v := c.Session(), c.Policy().Decide(f)
	creates := c.Resource != nil && !c.HasPrior && !c.SecondPlan && !c.Recreates
	if !isError(v) || !creates || f.Origin == nil || f.Origin.Protects() || !s.ServesTerraform || s.Files == nil {
		return v
	}
	// No request to plan says that it belongs to an apply, but the command's earlier processes do.
	config := c.Config.KnownHash() // at apply, all is known
	applies := s.leavesAllToGate() || s.Journal.AppliesSavedPlan() || config != "" && s.replacementPlanned(c.Type, config)
	mayApply := applies || config != "" && s.replacementPlanned(c.Type, "")
	if !mayApply || !s.Files.MayCreateFirst() {
		return v
	}
	if applies {
		c.gateFollows.Store(true)
	}
	v = c.Policy().Decide(eval.LeftToGate(f))
	v.Doubted = &f
	return v
}

// AnnounceReplacement tells the process that will apply this plan that the resource may be replaced.
func (c *Call) AnnounceReplacement() {
	s := c.Session()
	s.Journal.Add(replacementKey(c.Type, s.BlockHash, c.Config.KnownHash()))
}

// replacementPlanned reports whether another process has announced such a replacement. With an empty
// configHash, that may be of any resource that had an unknown value, and so another alias's.
func (s *Session) replacementPlanned(typeName, configHash string) bool {
	return s.Journal.HasFromOtherAlias(replacementKey(typeName, s.BlockHash, configHash), replacementKey(typeName, "", configHash))
}

func replacementKey(typeName, blockHash, configHash string) string {
	return fmt.Sprintf("replaces %q %q %q", typeName, blockHash, configHash)
}
