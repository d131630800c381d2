package schema_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
)

func TestOneValueCanBeExcused(t *testing.T) {
	p := func() *schema.Provider {
		return rig.Provider(rig.Attributes{"x": rig.Strings(schema.TypeList, &rig.Recorder{})})
	}
	t.Setenv("TF_PREFLIGHT_SKIP", `Test_Thing.x = Xbad.1, test_thing.x="bad, really" test_thing.note=bad2`)
	plan(t, p(), object{"x": list{"Xbad.1", "bad, really", "bad2", "xbad.1"}}, nil).Expect(t,
		plantest.Warning("", `"test_thing.note" matches no check`), plantest.Error("x[2]", "no such thing"), plantest.Error("x[3]", "no such thing"))
}

func TestTheOfferedEntryEndsNoOtherSkip(t *testing.T) {
	run := func() plantest.Findings {
		p := rig.Provider(rig.Attributes{"x": rig.String(&rig.Recorder{}), "y": rig.String(&rig.Recorder{}), "z": rig.String(&rig.Recorder{})})
		p.Preflight.Skip = []string{"test_thing.x"}
		return plan(t, p, object{"x": "bad", "y": "bad", "z": "bad"}, nil)
	}
	run().Expect(t, plantest.Error("y", "\nTF_PREFLIGHT_SKIP=test_thing.y=bad"), plantest.Error("z", "no such thing"))
	t.Setenv("TF_PREFLIGHT_SKIP", "test_thing.y=bad")
	run().Expect(t, plantest.Error("z", "add this to the entries in TF_PREFLIGHT_SKIP, for both plan and apply:\ntest_thing.z=bad"))
}

func TestOnlyAValueThatIsShownIsOffered(t *testing.T) {
	const offer = "TF_PREFLIGHT_SKIP=test_thing.x="
	for name, tc := range map[string]struct {
		x       *schema.Schema
		value   string
		offered bool
	}{
		"quoted":            {rig.String(&rig.Recorder{}), "bad@db.1", true},
		"not in the text":   {rig.String(returning(errorf("too weak"))), "we", false},
		"sensitive":         {sensitive(rig.String(&rig.Recorder{})), "bad", false},
		"would need quotes": {rig.String(&rig.Recorder{}), "bad;$(x)", false},
	} {
		got := plan(t, rig.Provider(rig.Attributes{"x": tc.x}), object{"x": tc.value}, nil)
		if len(got) != 1 || strings.Contains(got[0].Detail, offer) != tc.offered || tc.offered && !strings.HasSuffix(got[0].Detail, offer+tc.value) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestSettingsInTheProviderBlock(t *testing.T) {
	run := func(block object, own rig.Attributes) plantest.Findings {
		p := rig.Provider(rig.Attributes{"x": rig.String(&rig.Recorder{})})
		p.Schema, p.Preflight = own, schema.Settings{Mode: "strict", ProviderBlock: true}
		return plantest.Plan(t, plantest.Case{Provider: p, ProviderConfig: block, Resource: rig.Type, Config: object{"x": "bad"}})
	}
	own := rig.Attributes{"region": rig.String()}
	run(nil, nil).Expect(t, plantest.Error("x", "no such thing"))
	run(object{"preflight": "warn", "region": "eu"}, own).Expect(t, plantest.Warning("x", "no such thing"))
	run(object{"preflight_skip": list{"test_thing.x=bad"}}, own).Expect(t)
	run(object{"preflight": "sometimes"}, own).Expect(t, plantest.Error("", "on, warn, strict or off"))
	run(nil, rig.Attributes{"preflight": rig.String()}).Expect(t, plantest.Error("", "use Bind instead"))
}

func TestPlantestRefusesAnInheritedOff(t *testing.T) {
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestOneValueCanBeExcused$")
	child.Env = append(os.Environ(), "TF_PREFLIGHT=off")
	if out, err := child.CombinedOutput(); err == nil || !strings.Contains(string(out), "no check would run") {
		t.Errorf("got %v:\n%s", err, out)
	}
}

func TestFindingsLinkToTheAuthorsPage(t *testing.T) {
	for url, want := range map[string]string{
		"https://example.com/checks":     "\nHelp: https://example.com/checks#invalid\nCode: invalid.",
		"https://example.com/guide#plan": "\nHelp: https://example.com/guide#plan\nCode: invalid.",
		"example.com/checks":             `HelpURL is "example.com/checks"; it must be a whole URL`,
	} {
		p := rig.Provider(rig.Attributes{"x": rig.String(&rig.Recorder{})})
		p.Preflight.HelpURL = url
		var got string
		if err := p.InternalValidate(); err != nil {
			got = err.Error()
		} else {
			got = plan(t, p, object{"x": "bad"}, nil)[0].Detail
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", url, got, want)
		}
	}
}

func TestAnEntryThatCanHaveNoEffectIsReported(t *testing.T) {
	for setting, want := range map[string]string{
		"WARN=invlaid, other_type":              `did you mean "invalid"?`,
		"WARN=rules":                            "matches no code, and no type that this provider checks.",
		"SKIP=missing":                          "put it in TF_PREFLIGHT_WARN",
		"SKIP=rule":                             "Name the check",
		"SKIP=x":                                "starts with a type",
		"SKIP=test_thing.web":                   "not by a resource's name",
		"SKIP=test_thng.x":                      `did you mean "test_thing"?`,
		"SKIP=test_thing.x=a,b":                 "An entry has one value",
		"SKIP=test_thing.x=a my_db":             "An entry has one value",
		"WARN=test_thing.x=a,ubuntu-24.04":      "An entry has one value",
		"WARN=test_thing.x=a,taken":             "",
		"SKIP=test_thing.x=a,other_type.y,*.y":  "",
		"SKIP=best_thing.x,provider.other_name": "",
	} {
		t.Run(setting, func(t *testing.T) {
			list, entries, _ := strings.Cut(setting, "=")
			t.Setenv("TF_PREFLIGHT_"+list, entries)
			got := plan(t, rig.Provider(rig.Attributes{"x": rig.String(&rig.Recorder{})}), object{"x": "bad"}, nil)
			rejected := plantest.Error("x", "no such thing")
			if want == "" {
				got.Expect(t, rejected)
			} else {
				got.Expect(t, plantest.Warning("", want), rejected)
			}
		})
	}
}
