package plantest_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
)

func TestMain(m *testing.M) {
	clitest.Main(m, clitest.Providers{"test": func() {
		plugin.Serve(&plugin.ServeOpts{GRPCProviderFunc: func() tfprotov5.ProviderServer { return newRecorder(os.Getenv("RECORD")) }})
	}})
}

// recorder appends each request to plan to a file.
type recorder struct {
	tfprotov5.ProviderServer
	file string
}

func newRecorder(file string) recorder {
	text := func(computed bool) *schema.Schema {
		return &schema.Schema{Type: schema.TypeString, Optional: true, Computed: computed}
	}
	block := &schema.Resource{Schema: map[string]*schema.Schema{"name": text(false), "serial": text(true)}}
	return recorder{file: file, ProviderServer: schema.NewGRPCProviderServer(&schema.Provider{
		ResourcesMap: map[string]*schema.Resource{"test_thing": {
			CreateContext: schema.NoopContext, ReadContext: schema.NoopContext,
			UpdateContext: schema.NoopContext, DeleteContext: schema.NoopContext,
			Schema: map[string]*schema.Schema{
				"zone":   {Type: schema.TypeString, Optional: true, ForceNew: true},
				"serial": text(true),
				"list":   {Type: schema.TypeList, Optional: true, Elem: block},
				"set":    {Type: schema.TypeSet, Optional: true, Elem: block},
			},
		}},
	})}
}

func (r recorder) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	schemas, err := r.GetProviderSchema(ctx, &tfprotov5.GetProviderSchemaRequest{})
	if err != nil {
		return nil, err
	}
	record, _ := os.ReadFile(r.file) // It is missing before the first call.
	for _, encoded := range []*tfprotov5.DynamicValue{req.PriorState, req.Config, req.ProposedNewState} {
		var value tftypes.Value
		if value, err = encoded.Unmarshal(schemas.ResourceSchemas[req.TypeName].ValueType()); err != nil {
			return nil, err
		}
		record = append(record, value.String()+"\n"...)
	}
	if err := os.WriteFile(r.file, append(record, string(req.PriorPrivate)+"\n"...), 0o600); err != nil {
		return nil, err
	}
	return r.ProviderServer.PlanResourceChange(ctx, req)
}

// The CLI is the reference for what plantest sends.
func TestSendsWhatTheCLISends(t *testing.T) {
	blocks := []object{{"name": "a", "serial": "1"}, {"name": "b", "serial": "2"}}
	state := object{"id": "x", "zone": "old", "serial": "0", "list": blocks, "set": blocks}
	for name, tc := range map[string]struct {
		hcl    string
		config object
		calls  int
	}{
		"update": {
			"zone = \"old\"\n list { name = \"b\" }\n set { name = \"b\" }\n set { name = \"c\" }",
			object{"zone": "old", "list": []object{{"name": "b"}}, "set": []object{{"name": "b"}, {"name": "c"}}}, 1,
		},
		"replace": {"zone = terraform_data.later.id", object{"zone": plantest.Unknown}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := clitest.NewWorkspace(t, "resource \"terraform_data\" \"later\" {}\nresource \"test_thing\" \"a\" {\n"+tc.hcl+"\n}\n")
			writeState(t, w, state)
			theirs, ours := filepath.Join(w.Dir, "theirs"), filepath.Join(w.Dir, "ours")
			w.With("RECORD="+theirs).MustRun("plan", "-refresh=false")
			plantest.Plan(t, plantest.Case{Server: newRecorder(ours), Resource: "test_thing", State: state, Config: tc.config}).Expect(t)

			want := lines(t, theirs)
			if diff := cmp.Diff(want, lines(t, ours)); diff != "" || len(want) != 4*tc.calls {
				t.Errorf("%d lines recorded; requests (-CLI +plantest):\n%s", len(want), diff)
			}
		})
	}
}

func writeState(t *testing.T, w clitest.Workspace, attributes object) {
	t.Helper()
	state, err := json.Marshal(object{"version": 4, "resources": []object{{
		"mode": "managed", "type": "test_thing", "name": "a", "provider": `provider["hashicorp/test"]`,
		"instances": []object{{"attributes": attributes}},
	}}})
	if err == nil {
		err = os.WriteFile(filepath.Join(w.Dir, "terraform.tfstate"), state, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func lines(t *testing.T, file string) []string {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return slices.Collect(strings.Lines(string(text)))
}
