package acceptance_test

import (
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

// wrongValues are the findings in the section "wrong".
func wrongValues(severity string) []finding {
	return []finding{
		{severity, "lab_server.web", []string{`image "wrong" does not exist`}},
		{severity, "lab_server.web", []string{`medium "wrong" does not exist`}},
		{severity, "lab_server.web", []string{"west does not offer large"}},
		{severity, "lab_grant.app", []string{`role "wrong" does not exist`}},
		{severity, "data.lab_image.base", []string{`image "missing" does not exist`}},
	}
}

func TestRejectionSaysHowToSkipIt(t *testing.T) {
	l := newLab(t, "ways_out").use("wrong")
	var entries []string
	for _, d := range l.run("plan", wrongValues("error")...).Diagnostics {
		_, entry, ok := strings.Cut(d.Detail, "\nTF_PREFLIGHT_SKIP=")
		if !ok || strings.ContainsAny(entry, " \n") {
			t.Fatalf("the last line does not say how to skip the check: %s", d)
		}
		entries = append(entries, entry)
	}
	l.with("TF_PREFLIGHT_SKIP=" + strings.Join(entries, ",")).run("plan")
}

func TestRejectionSaysHowToDestroy(t *testing.T) {
	l := newLab(t, "ways_out")
	l.use("sound").run("apply")
	wrong := wrongValues("error")
	for i := range wrong {
		wrong[i].texts = append(wrong[i].texts, wayToDestroy)
	}
	l.use("sound", "wrong").run("destroy", wrong...)
	l.run("destroy -refresh=false").changes(tfcli.Changes{Remove: 1})
}

func TestSettings(t *testing.T) {
	t.Parallel()
	wrong, warned := wrongValues("error"), wrongValues("warning")
	for name, test := range map[string]struct {
		env  []string
		vars string
		want []finding
	}{
		"mode in any case":      {env: []string{"TF_PREFLIGHT= Warn "}, want: warned},
		"skip in any case":      {env: []string{"TF_PREFLIGHT_SKIP= LAB_Server . Image , lab_server.DISK,, data.lab_image"}, want: wrong[2:4]},
		"skip with spaces":      {env: []string{"TF_PREFLIGHT_SKIP=lab_server.image lab_grant"}, want: []finding{wrong[1], wrong[2], wrong[4]}},
		"off despite nonsense":  {env: []string{"TF_PREFLIGHT=off", "TF_PREFLIGHT_TIMEOUT=10", "TF_PREFLIGHT_VALIDATE=perhaps", "TF_PREFLIGHT_SKIP=a;b"}},
		"skip a type":           {env: []string{"TF_PREFLIGHT_SKIP=lab_server"}, want: wrong[3:]},
		"skip another's":        {env: []string{"TF_PREFLIGHT_SKIP=aws_instance,aws_instance.ami,provider.profile"}, want: wrong},
		"mode in Go":            {env: []string{`LAB_SETTINGS={"Mode": "WARN"}`}, want: warned},
		"skip in Go":            {env: []string{`LAB_SETTINGS={"Skip": ["lab_server", "lab_grant.role"]}`}, want: wrong[4:]},
		"environment over Go":   {env: []string{`LAB_SETTINGS={"Mode": "off", "Skip": ["lab_server"]}`, "TF_PREFLIGHT=on", "TF_PREFLIGHT_SKIP=lab_image"}, want: wrong[3:4]},
		"bound to the block":    {env: []string{"LAB_BIND=1"}, vars: "-var mode=Warn -var skip=lab_server", want: warned[3:]},
		"environment over Bind": {env: []string{"LAB_BIND=1", "TF_PREFLIGHT=on"}, vars: "-var mode=off", want: wrong},
		"skip that matches nothing": {
			env:  []string{"TF_PREFLIGHT=warn", "TF_PREFLIGHT_SKIP=lab_server.imag"},
			want: append(warned, warns("", `"lab_server.imag" matches no check of lab_server`, `"image"?`, "size_in_zone")),
		},
		"nonsense in the environment": {
			env: []string{"TF_PREFLIGHT=maybe", "TF_PREFLIGHT_TIMEOUT=10", "TF_PREFLIGHT_VALIDATE=perhaps", "TF_PREFLIGHT_SKIP=lab_server;lab_grant"},
			want: []finding{rejects("", `TF_PREFLIGHT is "maybe"; it must be on, warn, strict or off`,
				`TF_PREFLIGHT_TIMEOUT is "10"`, "500ms, 10s or 2m", `TF_PREFLIGHT_VALIDATE is "perhaps"`, "type, type.attribute or type.rule")},
		},
		"nonsense in the block": {
			env: []string{"LAB_BIND=1"}, vars: "-var mode=maybe",
			want: []finding{rejects("", `"maybe"; it must be on, warn, strict or off`)},
		},
	} {
		t.Run(name, func(t *testing.T) {
			newLab(t, "ways_out").use("bound block", "wrong").with(test.env...).run("plan "+test.vars, test.want...)
		})
	}
}

func TestTimeoutSetting(t *testing.T) {
	l := newLab(t, "ways_out").use("sound").with(`LAB_SETTINGS={"Timeout": 50000000}`)
	l.api.inject(hangs, "image")
	l.run("plan", warns("lab_probe.sound", "no answer within 50ms"))
	l.with("TF_PREFLIGHT_TIMEOUT= 70 MS ").run("plan", warns("lab_probe.sound", "no answer within 70ms"))
}

func TestSkippingACheckOfTheProviderBlock(t *testing.T) {
	l := newLab(t, "ways_out").use("wrong block", "sound")
	l.run("plan", rejects("", `region "wrong" does not exist`, "TF_PREFLIGHT_SKIP=provider.region"))
	l.with("TF_PREFLIGHT_SKIP=provider.region").run("plan").asked("token/good-token", "image/debian")
}

func TestSkippedTypeStillProvidesItsNames(t *testing.T) {
	l := newLab(t, "ways_out").use("provided").with("TF_PREFLIGHT_SKIP=lab_role")
	l.run("plan", rejects("lab_grant.wrong", `role "wrong" does not exist`)).asked("role/wrong")
}

func TestAliasesHaveTheirOwnSettings(t *testing.T) {
	l := newLab(t, "ways_out").use("aliases").with("LAB_BIND=1")
	l.run("plan", warns("lab_probe.lenient", "told to reject"), rejects("lab_probe.default", "told to reject"))
}

func TestSavedPlanCarriesTheProviderBlockButNotTheEnvironment(t *testing.T) {
	l := newLab(t, "ways_out").use("one wrong value").with(`LAB_SETTINGS={"ProviderBlock": true}`)
	wrong := rejects("lab_grant.app", `role "future" does not exist`, "for both plan and apply", "TF_PREFLIGHT_SKIP=lab_grant.role=future")
	l.with("TF_PREFLIGHT_SKIP=lab_grant.role=future").run("plan -out=saved")
	l.run("apply saved", wrong)

	l.use("one wrong value", "excused in the block").run("plan -out=saved")
	l.run("apply saved").sent("create", "grant/app")
	l.run("plan -var role=other", rejects("lab_grant.app", `role "other" does not exist`))
}

func TestDescriptionsReachTheSchemaCommand(t *testing.T) {
	got := newLab(t, "ways_out").use("sound").with(`LAB_SETTINGS={"Describe": true}`).RunText("providers", "schema", "-json")
	if want := "Checked during plan. The role must exist. Skip it as `lab_grant.role`."; !strings.Contains(got.Stdout, want) {
		t.Errorf("the schema lacks %q: %s", want, got)
	}
}
