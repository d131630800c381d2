package acceptance_test

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
)

// Each test pins a limit that docs/limits.md lists. One that starts to fail may be good news.

func TestLimitsOfOnePlan(t *testing.T) {
	t.Parallel()
	missing := rejects("lab_grant.app", `role "app" does not exist`)
	for section, tc := range map[string]struct {
		command, env string
		want         []finding
	}{
		"unprovided":           {command: "plan", want: []finding{missing}},
		"name from a variable": {command: "plan", want: []finding{missing}},
		"plain check":          {command: "plan", want: []finding{rejects("lab_vault.web", "the API refuses")}},
		"none of it":           {command: "validate", env: "TF_PREFLIGHT_VALIDATE=on", want: []finding{rejects("", `image "retired" does not exist`)}},
		"two aliases":          {command: "plan"},
		"in a new parent":      {command: "plan"},
		"open parent":          {command: "plan"},
	} {
		t.Run(section, func(t *testing.T) {
			newLab(t, "limits").use(section).with(cmp.Or(tc.env, "TF_PREFLIGHT=on")).run(tc.command, tc.want...)
		})
	}
}

func TestLimitOfAChildThatTheAPIMakesLate(t *testing.T) {
	l := newLab(t, "lag").use("unmanaged child")
	l.api.created = func(kind string) {
		if kind == "database" {
			delete(l.api.objects, "schema/new/public")
		}
	}
	l.run("apply -var database=new", rejects("lab_grant.app", `schema "public"`, "does not exist"))
	l.api.add("schema/new/public")
	l.run("apply -var database=new").sent("create", "grant/new/app")
}

func TestLimitOfAHolderThatIsReadLast(t *testing.T) {
	l := newLab(t, "limits")
	l.use("holder").run("apply")
	l.use("holder that is read last").run("plan", rejects("lab_role.new", `role "app" already exists`))
}

func TestLimitOfCreateBeforeDestroyUnderOneName(t *testing.T) {
	l := newLab(t, "limits").use("one name")
	l.run("apply")
	l.run("plan -replace=lab_role.app")
	l.run("apply -replace=lab_role.app", rejects("lab_role.app", "already exists"))
}

// The last three applies fail if the API protects an object that is in use.
func TestLimitOfTheOrderOfTheApply(t *testing.T) {
	l := newLab(t, "limits").use("named without a reference")
	l.run("apply")
	l.run("plan -var generation=2")
	l.run("plan -var role=other -var named=other")
	l.run("taint lab_role.app")
	l.run("plan -var role=other")
}

func TestLimitOfASecretOnTheFirstLine(t *testing.T) {
	got := newLab(t, "limits").use("one line").run("plan", rejects("data.lab_image.web", "(sensitive value of password)"))
	if !strings.Contains(got.Diagnostics[0].Snippet, "hunter2") {
		t.Errorf("the snippet is %q", got.Diagnostics[0].Snippet)
	}
}

func TestLimitOfAForgottenObject(t *testing.T) {
	l := newLab(t, "limits")
	if !l.CLI.AtLeast("1.10") {
		t.Skipf("%s cannot forget an object", l.CLI)
	}
	l.use("holder").run("apply")
	l.tolerated = []string{"no longer be managed", "removed from"}
	l.use("holder forgotten").run("plan")
}

func TestLimitOfAForgottenObjectThatLooksReplaced(t *testing.T) {
	l := newCloud(t, "limits", fronts.Schema)
	if !l.CLI.AtLeast("1.10") {
		t.Skipf("%s cannot forget an object", l.CLI)
	}
	l.use("cluster").run("apply -var name=db -var protected=true")
	l.tolerated = []string{"no longer be managed", "removed from"}
	l.use("cluster forgotten").run("plan", rejects("cloud_cluster.next", "is protected"))
}

func TestLimitOfATaintedResourceWithANewName(t *testing.T) {
	l := newCloud(t, "limits", fronts.Schema).use("cluster")
	l.run("apply -var name=old -var protected=true")
	l.run("taint cloud_cluster.db")
	l.run("plan -var name=new").sent("validate", "cluster/new")
}

func TestLimitOfACreateRuleUnderCreateBeforeDestroy(t *testing.T) {
	l := newCloud(t, "limits", fronts.Schema).use("cluster")
	l.run("apply -var name=old")
	l.run("plan -var name=new -replace=cloud_cluster.db -out=saved").sent("validate")
	l.run("apply saved").sent("validate", "cluster/new")
}

func TestLimitOfAQuotaUnderCreateBeforeDestroy(t *testing.T) {
	l := newCloud(t, "limits", fronts.Schema).use("large volume")
	l.run("apply -var name=old")
	l.run("plan -var name=new -replace=cloud_volume.v").sent("free")
}

func TestLimitOfAnotherAliasesReplacement(t *testing.T) {
	l := newLab(t, "limits").use("replacement behind another alias")
	l.run("apply -var image=debian")
	l.run("apply -var image=wrong", rejects("lab_probe.gate", `the API refuses the image "wrong"`)).sent("delete", "server/web").sent("create")
}

func TestLimitOfASecretThatACheckCuts(t *testing.T) {
	t.Parallel()
	cutting := func(_ context.Context, v string, _ any) error { return errors.New(v[:6]) }
	plantest.Plan(t, plantest.Case{
		Provider: rig.Provider(rig.Attributes{"x": sensitive(text(cutting))}), Resource: rig.Type, Config: map[string]any{"x": "hunter2"},
	}).Expect(t, plantest.Error("", "hunter"))
}

func TestLimitOfASecretOutsideTheSchema(t *testing.T) {
	t.Parallel()
	quoting := func(_ context.Context, _ string, meta any) error { return fmt.Errorf("the token is %v", meta) }
	plantest.Plan(t, plantest.Case{
		Provider: rig.Provider(rig.Attributes{"x": text(quoting)}), Resource: rig.Type, Config: map[string]any{"x": "a"},
	}).Expect(t, plantest.Error("x", "the token is "+rig.Meta))
}

func TestLimitOfASecretInAChecksOwnLog(t *testing.T) {
	t.Parallel()
	logging := func(ctx context.Context, v string, _ any) error {
		tflog.Info(ctx, "asking", map[string]any{"text": v, "list": []string{v}})
		return nil
	}
	var log bytes.Buffer
	r := rig.New(t, rig.Provider(rig.Attributes{"x": sensitive(text(logging))}))
	r.Plan(tflogtest.RootLogger(t.Context(), &log), rig.Config{"x": cty.StringVal("hunter2")})
	if got := log.String(); !strings.Contains(got, `"list":["hunter2"]`) || strings.Contains(got, `"text":"hunter2"`) {
		t.Errorf("the log is %s", got)
	}
}
