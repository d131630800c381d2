package framework_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
)

func TestAnAuditRecordsTheUseOfWhatHasNoState(t *testing.T) {
	for _, class := range []string{"data", "ephemeral"} {
		t.Run(class, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "audit.jsonl")
			t.Setenv("TF_PREFLIGHT", "audit")
			t.Setenv("TF_PREFLIGHT_REPORT", file)
			c := caseOf(class, "admin")
			c.Server6 = withRole(roleExists...).server()
			plantest.Plan(t, c).Expect(t)

			var got []string
			_, _, err := reportfile.Read(file, func(line *reportfile.Line) error {
				if line.Action == reportfile.Use && !line.Failed {
					got = append(got, string(line.Event)+" "+string(line.Key))
				}
				return nil
			})
			if want := []string{"applied ", "probed named", "probed made_up"}; err != nil || !slices.Equal(got, want) {
				t.Errorf("got %q and %v, want %q", got, err, want)
			}
		})
	}
}

// The rejection and the use are of one change, which makes the rejection a false alarm.
func TestAnAuditRecordsAnActionThatWorksDespiteARejection(t *testing.T) {
	t.Parallel()
	if !hasActions(clitest.Setup(t)) {
		t.Skip("this CLI has no actions")
	}
	file := filepath.Join(t.TempDir(), "audit.jsonl")
	workspace(t, "in schemas", fmt.Sprintf(triggered, `"amdin"`)).With("TF_PREFLIGHT=audit", "TF_PREFLIGHT_REPORT="+file).MustRun("apply")

	var rejected, used reportfile.Line
	_, _, err := reportfile.Read(file, func(line *reportfile.Line) error {
		switch {
		case line.Outcome == reportfile.Rejected:
			rejected = *line
		case line.Event == reportfile.Applied:
			used = *line
		}
		return nil
	})
	if err != nil || !used.ActionType || used.Action != reportfile.Use || used.Failed || used.Run != rejected.Run || used.Change != rejected.Change {
		t.Errorf("the last rejection is %+v, and the use %+v; error: %v", rejected, used, err)
	}
}
