package validation_test

import (
	"os"
	"strings"
	"testing"

	"github.com/hashicorp/go-cty/cty/json"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	v "github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func rulesProvider(image v.Check[string]) *schema.Provider {
	return &schema.Provider{ResourcesMap: map[string]*schema.Resource{
		rig.Type: v.Resource(map[string]v.Check[string]{"image": image, "silent": silent}),
	}}
}

func planRules(t *testing.T, calls *rig.Recorder, rules, prior list) plantest.Findings {
	t.Helper()
	c := plantest.Case{Provider: rulesProvider((&v.Kind[string]{Name: "image", BatchSize: 1, Find: finder(calls, "debian")}).Exists()), Resource: rig.Type, Config: object{"rule": rules}}
	if prior != nil {
		c.State = object{"rule": prior}
	}
	return plantest.Plan(t, c)
}

func TestResourceReportsEveryRule(t *testing.T) {
	planRules(t, &rig.Recorder{}, list{
		object{"condition": true},
		object{"condition": false, "message": "min must not exceed max"},
		object{"condition": false, "severity": "warning", "message": unknown},
		object{"condition": unknown},
		object{"check": "image", "values": list{"debian", unknown, "debain"}, "message": "pick another"},
		object{"check": "silent", "values": list{"a"}, "message": "is no verdict"},
		object{"pattern": "^[a-z]+ # a word\n \\d+$  # then digits\n", "values": list{"web1", "web 1"}},
		object{"pattern": "^a #b$", "values": list{"a #b"}},
		object{"pattern": unknown, "values": list{"a"}},
		object{"pattern": "a", "values": unknown},
		object{"condition": false, "severity": unknown},
		object{"check": "imag", "values": list{"a"}},
		object{"pattern": "a\n  (b", "values": unknown},
		object{"condition": true, "severity": "fatal"},
		object{"condition": true, "check": "image"},
		object{"message": "empty", "severity": "warning"},
		object{"check": "image"},
		object{"condition": true, "values": list{"a"}},
	}, nil).Expect(t,
		plantest.Error("rule[1].condition", "min must not exceed max"),
		plantest.Warning("rule[2].condition", "the condition is false"),
		plantest.Error("rule[4].values[2]", `Cause: image "debain" does not exist`),
		plantest.Warning("rule[5].values[0]", "Reason: 503"),
		plantest.Error("rule[6].values[1]", `"web 1" does not match the pattern ^[a-z]+\d+$`),
		plantest.Error("rule[11].check", `did you mean "image"? The valid names are: image, silent.`),
		plantest.Error("rule[12].pattern", "line 2, column 3: missing closing )"),
		plantest.Error("rule[13].severity", `must be "error" or "warning"`),
		plantest.Error("rule[14]", "exactly one of"),
		plantest.Error("rule[15]", "exactly one of"),
		plantest.Error("rule[16].check", "needs values"),
		plantest.Error("rule[17].values", "takes no values"),
	)
}

func TestResourceAsksOnlyAboutWhatIsNew(t *testing.T) {
	calls := &rig.Recorder{}
	rule := func(check string, values ...any) object { return object{"check": check, "values": values} }
	warning := object{"condition": false, "severity": "warning"}

	planRules(t, calls, list{rule("image", "retired"), warning}, list{rule("image", "retired"), warning}).
		Expect(t, plantest.Warning("rule[1].condition", "false"))
	calls.Expect(t)
	planRules(t, calls, list{rule("image", "retired", "debian")}, list{rule("image", "retired")}).Expect(t)
	calls.Expect(t, "debian")
	planRules(t, calls, list{rule("image", "retired")}, list{rule("silent", "retired")}).Expect(t, plantest.Error("rule[0].values[0]", "does not exist"))
}

func TestResourceVerifiesItsChecks(t *testing.T) {
	if err := rulesProvider(yes).InternalValidate(); err != nil {
		t.Error(err)
	}
	if err := rulesProvider(nil).InternalValidate(); err == nil || !strings.Contains(err.Error(), `check "image"`) {
		t.Errorf("a nil check gave %v", err)
	}
}

// Every release must open the states of every earlier one.
func TestResourceStateVersion0(t *testing.T) {
	stored, err := os.ReadFile("testdata/state-v0.json")
	if err != nil {
		t.Fatal(err)
	}
	p := rulesProvider(yes)
	resp, err := p.GRPCProvider().UpgradeResourceState(t.Context(), &tfprotov5.UpgradeResourceStateRequest{
		TypeName: rig.Type, Version: 0, RawState: &tfprotov5.RawState{JSON: stored},
	})
	if err != nil || len(resp.Diagnostics) > 0 {
		t.Fatal(err, rig.Summaries(resp.Diagnostics))
	}
	stateType := p.ResourcesMap[rig.Type].CoreConfigSchema().ImpliedType()
	want, err := json.Unmarshal(stored, stateType)
	if err != nil {
		t.Fatalf("the schema has lost something: %v", err)
	}
	if got, err := msgpack.Unmarshal(resp.UpgradedState.MsgPack, stateType); err != nil || !got.RawEquals(want) {
		t.Errorf("got %#v, %v; want %#v", got, err, want)
	}
}

func TestResourceAsksAboutAValueThatChangesItsCheck(t *testing.T) {
	rule := func(check, value string) object { return object{"check": check, "values": list{value}} }
	planRules(t, &rig.Recorder{}, list{rule("image", "b"), rule("image", "a")}, list{rule("image", "a"), rule("silent", "b")}).
		Expect(t, plantest.Error("rule[0].values[0]", "does not exist"))
}
