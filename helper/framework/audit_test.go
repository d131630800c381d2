package framework_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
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
