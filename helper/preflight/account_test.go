package preflight_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// alias configures a server of its own, as Terraform does for each alias. Its test_thing provides a net.
func alias(t *testing.T, front fronts.Front, account string) *rig.Rig {
	subnet := &validation.Kind[string]{
		Name: "subnet", Parents: []validation.Parent{{Kind: "net", Attribute: "net"}},
		FindIn: func(context.Context, any, []string, []string) ([]string, error) { return nil, nil },
	}
	attributes := rig.Attributes{"name": rig.String(), "net": rig.String(), "subnet": rig.String(), "label": rig.String()}
	r := rig.Unconfigured(t, rig.Provider(attributes))
	r.Server = fronts.Provider{
		Meta: &fakeAPI{}, Arguments: []string{"account"},
		Settings: schema.Settings{Bind: func(d *schema.ResourceData, s *schema.Settings) error {
			s.Account = d.Get("account").(string)
			return nil
		}},
		Types: map[string]fronts.Type{rig.Type: {Attributes: attributes, Checks: preflight.Checks{
			Attributes: paths{"name": {Provides: "net"}, "net": checked(net.Exists()), "subnet": checked(subnet.Exists())},
			Rules:      ruleOf(0, func(schema.RuleInput) error { return errors.New("does not fit") }, "label", "net"),
		}}},
	}.Server(front).V5
	block := rig.Encode(t, cty.ObjectVal(rig.Config{"account": cty.StringVal(account)}))
	if resp, err := r.Server.ConfigureProvider(t.Context(), &tfprotov5.ConfigureProviderRequest{Config: block}); err != nil || len(resp.Diagnostics) > 0 {
		t.Fatal(err, rig.Summaries(resp.Diagnostics))
	}
	return r
}

func TestAliasesOfOneAccountShareTheirObjects(t *testing.T) {
	text := cty.StringVal
	const notYet = `WARNING: net "app" does not exist yet`
	for name, tc := range map[string]struct {
		creator, user string // their accounts
		config        rig.Config
		want          string
	}{
		"one account":         {"a", "a", rig.Config{"net": text("app")}, ""},
		"two accounts":        {"a", "b", rig.Config{"net": text("app")}, notYet},
		"two, by letter case": {"a", "A", rig.Config{"net": text("app")}, notYet},
		"no account":          {"", "", rig.Config{"net": text("app")}, notYet},
		"another name":        {"a", "a", rig.Config{"net": text("web")}, `ERROR: net "web" does not exist`},
		"another letter case": {"a", "a", rig.Config{"net": text("APP")}, `WARNING: net "APP" does not exist yet`},
		"a child waits":       {"a", "a", rig.Config{"net": text("app"), "subnet": text("s")}, ""},
		"a rule waits":        {"a", "a", rig.Config{"net": text("app"), "label": text("l")}, ""},
		"a rule on another":   {"a", "a", rig.Config{"net": text("old"), "label": text("l")}, "ERROR: does not fit"},
	} {
		for _, front := range []fronts.Front{fronts.Schema, fronts.SDK, fronts.Framework5} {
			t.Run(name+"/"+string(front), func(t *testing.T) {
				// Servers that Terraform has started share a journal in the temporary folder.
				t.Setenv("TF_PLUGIN_MAGIC_COOKIE", "set")
				t.Setenv("TF_LOG", "debug") // or the process would stop logging for the other tests too
				t.Setenv("TMPDIR", t.TempDir())
				creator, user := alias(t, front, tc.creator), alias(t, front, tc.user)
				diags := append(creator.Plan(t.Context(), rig.Config{"name": text("app")}), user.Plan(t.Context(), tc.config)...)
				if got := strings.Join(rig.Summaries(diags), "; "); got != tc.want {
					t.Errorf("got %q, want %q", got, tc.want)
				}
			})
		}
	}
}
