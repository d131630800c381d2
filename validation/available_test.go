package validation_test

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	v "github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// A tainted resource is planned like a new one, after its state has been upgraded.
func TestATaintedResourcesOwnName(t *testing.T) {
	free := rig.Kind("zone", func(_ context.Context, _ any, names []string) ([]string, error) { return names, nil }).Available()
	derived := v.Check[string](func(ctx context.Context, name string, meta any) error { return free(ctx, "acme-"+name, meta) })
	dotted := rig.String(free)
	dotted.DiffSuppressFunc = func(_, old, new string, _ *schema.ResourceData) bool { return strings.TrimSuffix(old, ".") == new }
	keys := rig.Strings(schema.TypeMap)
	keys.NetworkValidators = []schema.NetworkValidator{v.EachKey(free)}
	for name, tc := range map[string]struct {
		x     *schema.Schema
		state string
		value func(name string) cty.Value
		want  string
	}{
		"as stored":            {rig.String(free), `"x": "own"`, cty.StringVal, ""},
		"suppressed":           {dotted, `"x": "own."`, cty.StringVal, ""},
		"in another attribute": {rig.String(free), `"old": "own"`, cty.StringVal, ""},
		"as a map key": {keys, `"x": {"own": "other"}`, func(name string) cty.Value {
			return cty.MapVal(rig.Config{name: cty.StringVal("v")})
		}, ""},
		"made up by the author": {rig.String(derived), `"x": "own"`, cty.StringVal, `WARNING: zone "acme-own" already exists`},
	} {
		t.Run(name, func(t *testing.T) {
			r := rig.New(t, rig.Provider(rig.Attributes{"x": tc.x, "old": rig.String(free)}))
			plan := func(name string) string {
				return strings.Join(rig.Summaries(r.Plan(t.Context(), rig.Config{"x": tc.value(name)})), "\n")
			}
			if got := plan("own"); !strings.HasPrefix(got, "ERROR") {
				t.Errorf("without a state, got %q", got)
			}
			if _, err := r.Server.UpgradeResourceState(t.Context(), &tfprotov5.UpgradeResourceStateRequest{
				TypeName: rig.Type, RawState: &tfprotov5.RawState{JSON: []byte(`{"id": "1", ` + tc.state + "}")},
			}); err != nil {
				t.Fatal(err)
			}
			if got := plan("own"); got != tc.want {
				t.Errorf("got %q, want %q", got, tc.want)
			}
			if got := plan("other"); !strings.Contains(got, "already exists") {
				t.Errorf("another's name gave %q", got)
			}
		})
	}
}
