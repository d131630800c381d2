package main

import (
	"flag"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/sample"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
)

var update = flag.Bool("update", false, "write the sample draft and its summary")

func TestSampleIsWhatTheCommandWrites(t *testing.T) {
	home, err := filepath.Abs(".")
	if err != nil {
		t.Fatal(err)
	}
	parseFixture(read(t, "testdata/acme.txtar")).checkout(t)
	got := command(nil, "-schema", "schema.json", "-o", "sample/checks.go")
	if got.status != exitOK || got.stdout != "" {
		t.Fatalf("got %+v", got)
	}
	for name, text := range map[string]string{"internal/sample/checks.go": read(t, "sample/checks.go"), "testdata/summary.golden": got.stderr} {
		name = filepath.Join(home, name)
		if *update {
			write(t, name, []byte(text))
		}
		if diff := cmp.Diff(read(t, name), text); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestTheSamplePassesVerify(t *testing.T) {
	p := parseFixture(read(t, "testdata/acme.txtar")).provider()
	if err := preflight.Verify5(p.GRPCProvider(), sample.Config); err != nil {
		t.Error(err)
	}
}

func TestTheSampleOnlyWarns(t *testing.T) {
	type config = map[string]any
	p := parseFixture(read(t, "testdata/acme.txtar")).provider("app", "admins", "shop", "shop/orders", "7")
	got := plantest.PlanAll(t,
		plantest.Case{Server: preflight.WrapSDK(p, sample.Config)(), Resource: "acme_service_role", Config: config{"name": "bot"}},
		plantest.Case{Resource: "acme_grant", Config: config{"database": "shop", "schema": "orders", "roles": []any{"app", "bot"}}},
		plantest.Case{Resource: "acme_grant", Config: config{"schema": "in the default database"}},
		plantest.Case{Resource: "acme_server", Config: config{"project_id": 7, "login": []any{config{"principal": "admins"}}}},

		plantest.Case{Resource: "acme_view", Config: config{"db": "shop", "schema": "ordres"}},
		plantest.Case{Resource: "acme_server", Config: config{"project_id": 8}},
		plantest.Case{Resource: "acme_role", Config: config{"name": "app"}},
		plantest.Case{Resource: "acme_role", Config: config{"name": "bot"}},
		plantest.Case{DataSource: "acme_role", Config: config{"name": "nobody"}},
	)
	for _, sound := range got[:4] {
		sound.Expect(t)
	}
	got[4].Expect(t, plantest.Warning("schema", `schema "ordres" in database "shop" does not exist`))
	got[5].Expect(t, plantest.Warning("project_id", "8 does not exist"))
	got[6].Expect(t, plantest.Warning("name", "already exists"))
	got[7].Expect(t, plantest.Warning("name", "also claimed"))
	got[8].Expect(t, plantest.Warning("name", "does not exist"))
}
