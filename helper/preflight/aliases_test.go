package preflight_test

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
)

// grantsAndQueues returns a provider whose resource grants a right to a user, changes a right, or is a
// queue. A queue needs a right of its owner, and the API has none.
func grantsAndQueues() *schema.Provider {
	needsRight := seeing(ruleOf(0, func(in schema.RuleInput) error {
		if len(in.Objects("right", in.Get("owner").(string))) == 0 {
			return errors.New("the owner has no right")
		}
		return nil
	}, "owner")[0], "right")
	p := rig.Provider(rig.Attributes{
		"right":  {Type: schema.TypeString, Optional: true, Provides: "right", ProvidesIn: []string{"user"}},
		"widens": {Type: schema.TypeString, Optional: true, Changes: "right"},
		"user":   rig.String(), "owner": rig.String(),
	}, needsRight)
	p.Schema = rig.Attributes{"role": rig.String()}
	return p
}

func configureAs(t *testing.T, r *rig.Rig, role string) *rig.Rig {
	block := rig.Encode(t, cty.ObjectVal(rig.Config{"role": cty.StringVal(role)}))
	if resp, err := r.Server.ConfigureProvider(t.Context(), &tfprotov5.ConfigureProviderRequest{Config: block}); err != nil || len(resp.Diagnostics) > 0 {
		t.Fatal(err, rig.Summaries(resp.Diagnostics))
	}
	return r
}

func TestObjectsWaitsForWhatAnotherAliasPlans(t *testing.T) {
	text, notKnown := cty.StringVal, cty.UnknownVal(cty.String)
	const rejected = "ERROR: the owner has no right"
	queue, grant := rig.Config{"owner": text("app")}, rig.Config{"right": text("write"), "user": text("app")}
	for name, tc := range map[string]struct {
		admin, own rig.Config
		want       string
	}{
		"a grant":             {grant, queue, ""},
		"of an unknown right": {rig.Config{"right": notKnown, "user": text("app")}, queue, ""},
		"to an unknown user":  {rig.Config{"right": text("write"), "user": notKnown}, queue, ""},
		"a change to a right": {rig.Config{"widens": text("read")}, queue, ""},
		"to another user":     {rig.Config{"right": text("write"), "user": text("web")}, queue, rejected},
		"only its own grant":  {rig.Config{}, rig.Config{"owner": text("app"), "right": text("write"), "user": text("app")}, rejected},
		"both grant":          {grant, rig.Config{"owner": text("app"), "right": text("read"), "user": text("app")}, ""},
	} {
		plan := func(t *testing.T, admin, own func() *rig.Rig) {
			diags := admin().Plan(t.Context(), tc.admin)
			diags = append(diags, own().Plan(t.Context(), tc.own)...)
			if got := strings.Join(rig.Summaries(diags), "; "); got != tc.want {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		}
		t.Run(name+"/two processes", func(t *testing.T) {
			t.Setenv("TF_PLUGIN_MAGIC_COOKIE", "set")
			t.Setenv("TF_LOG", "debug") // or the process would stop logging for the other tests too
			t.Setenv("TMPDIR", t.TempDir())
			start := func() *rig.Rig { return configureAs(t, rig.Unconfigured(t, grantsAndQueues()), "the same") }
			plan(t, start, start)
		})
		t.Run(name+"/one server", func(t *testing.T) {
			r := rig.Unconfigured(t, grantsAndQueues())
			plan(t, func() *rig.Rig { return configureAs(t, r, "admin") }, func() *rig.Rig { return configureAs(t, r, "app") })
		})
	}
	t.Run("an earlier walk is no other alias", func(t *testing.T) {
		r := rig.Unconfigured(t, grantsAndQueues())
		configureAs(t, r, "app").Plan(t.Context(), grant)
		if got := rig.Summaries(configureAs(t, r, "app").Plan(t.Context(), queue)); strings.Join(got, "; ") != rejected {
			t.Errorf("got %q", got)
		}
	})
	t.Run("the gate runs the rule", func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			r := rig.Unconfigured(t, grantsAndQueues())
			configureAs(t, r, "admin").Plan(t.Context(), grant)
			req := configureAs(t, r, "app").Request(queue)
			planned, err := r.Server.PlanResourceChange(t.Context(), req)
			if err != nil || len(planned.Diagnostics) > 0 {
				t.Fatal(err, rig.Summaries(planned.Diagnostics))
			}
			applied, err := r.Server.ApplyResourceChange(t.Context(), &tfprotov5.ApplyResourceChangeRequest{
				TypeName: rig.Type, Config: req.Config, PriorState: req.PriorState, PlannedState: planned.PlannedState, PlannedPrivate: planned.PlannedPrivate,
			})
			if err != nil || strings.Join(rig.Summaries(applied.Diagnostics), "; ") != rejected {
				t.Error(err, rig.Summaries(applied.Diagnostics))
			}
		})
	})
}
