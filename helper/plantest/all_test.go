package plantest_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// team has one user, "root", and room for two more. A protected user cannot be deleted.
func team() *schema.Provider {
	users := &validation.Kind[string]{Name: "user", Find: func(context.Context, any, []string) ([]string, error) { return []string{"root"}, nil }}
	seats := &validation.Quota{Name: "seats", Free: func(context.Context, any) (int64, error) { return 2, nil }}
	name := rig.String(users.Available())
	name.Provides = "user"
	return rig.Provider(rig.Attributes{"name": name, "boss": rig.String(users.Exists())}, seats.Rule(""), schema.Rule{
		Name: "protected", On: schema.OnDelete,
		Check: func(_ context.Context, in schema.RuleInput, _ any) error {
			if in.Prior("note") == "protected" {
				return fmt.Errorf("%s is protected", in.Prior("name"))
			}
			return nil
		},
	})
}

func TestPlanAllIsOnePlan(t *testing.T) {
	user := func(config object) plantest.Case { return plantest.Case{Resource: rig.Type, Config: config} }
	first := user(object{"name": "ann"})
	first.Provider = team()
	got := plantest.PlanAll(t, first,
		user(object{"name": "bob", "boss": "ann"}),
		plantest.Case{Resource: rig.Type, Delete: true, State: object{"name": "root", "note": "protected"}},
		user(object{"name": "ann"}), // fits, as root's seat comes free
		user(object{"name": "dan"}),
	)
	got[0].Expect(t)
	got[1].Expect(t)
	got[2].Expect(t, plantest.Error("", "root is protected"))
	got[3].Expect(t, plantest.Error("name", "claimed by another resource"))
	got[4].Expect(t, plantest.Error("", "needs 3 more, and 2 is free"))
}

func TestATraceTellsPassedFromNeverRan(t *testing.T) {
	for name, tc := range map[string]struct {
		env              string
		boss             any
		passed, requests int
	}{
		"passed":   {"on", "root", 1, 1},
		"rejected": {"on", "nobody", 0, 1},
		"unknown":  {"on", plantest.Unknown, 0, 0},
		"off":      {"off", "nobody", 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("TF_PREFLIGHT", tc.env)
			var trace plantest.Trace
			plantest.Plan(t, plantest.Case{Provider: team(), Resource: rig.Type, Config: object{"boss": tc.boss}, Trace: &trace})
			if passed, requests := trace.Passed(rig.Type+".boss"), trace.Requests(rig.Type+".boss"); passed != tc.passed || requests != tc.requests {
				t.Errorf("%d passed with %d requests, want %d with %d", passed, requests, tc.passed, tc.requests)
			}
		})
	}
}
