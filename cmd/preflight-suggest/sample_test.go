package main

import (
	"context"
	"flag"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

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
	got, explained := suggestWith("-o", "sample/checks.go"), suggestWith("-o", "sample/checks.go", "-explain")
	if got.status != exitOK || got.stdout != "" {
		t.Fatalf("got %+v", got)
	}
	for name, text := range map[string]string{"internal/sample/checks.go": read(t, "sample/checks.go"), "testdata/summary.golden": got.stderr + "\n" + explained.stdout} {
		name = filepath.Join(home, name)
		if *update {
			write(t, name, []byte(text))
		}
		if diff := cmp.Diff(read(t, name), text); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

// sampleProvider behaves as the code in the sample's checkout says.
func sampleProvider(t *testing.T) *sdk.Provider {
	byID := func(ids ...string) sdk.ReadContextFunc {
		return func(_ context.Context, d *sdk.ResourceData, _ any) diag.Diagnostics {
			if !slices.Contains(ids, d.Id()) {
				d.SetId("")
			}
			return nil
		}
	}
	listing := func(list, key, value string) sdk.ReadContextFunc {
		return func(_ context.Context, d *sdk.ResourceData, _ any) diag.Diagnostics {
			d.SetId("all")
			return diag.FromErr(d.Set(list, []any{map[string]any{key: value}}))
		}
	}
	return parseFixture(read(t, "testdata/acme.txtar")).provider(map[string]sdk.ReadContextFunc{
		"acme_database":   byID("shop"),
		"acme_role":       byID("app"),
		"acme_schema":     byID("shop/orders"),
		"data.acme_keys":  listing("keys", "fingerprint", "aa:bb"),
		"data.acme_sizes": listing("sizes", "slug", "small"),
		"acme_key": func(ctx context.Context, d *sdk.ResourceData, meta any) diag.Diagnostics {
			if _, err := strconv.Atoi(d.Id()); err != nil {
				return diag.FromErr(err)
			}
			return byID("5")(ctx, d, meta)
		},
		"acme_project": func(_ context.Context, d *sdk.ResourceData, _ any) diag.Diagnostics {
			switch d.Id() {
			case "7":
				return nil
			case "9":
				return diag.Errorf("HTTP 404: no such project")
			case "10":
				return diag.Errorf("api: Error 404: no such project")
			case "11":
				return diag.Errorf("GET /status/404: HTTP 503: try again")
			case "12":
				return diag.Errorf("[GET /projects/{id}][404] getProject")
			case "13":
				return diag.Errorf("could not read the project: not_found")
			case "14":
				return diag.Errorf("Status code: 403, Message: Resource not found or access denied")
			case "15":
				return diag.Errorf("GET /projects/15: 500 upstream failed: status 404")
			case "404":
				return diag.Errorf("reading project: 404: GET /projects/404: 500 Internal Server Error")
			}
			return diag.Errorf("GET /projects/%s: 404 no such project", d.Id())
		},
	})
}

func TestTheSamplePassesVerify(t *testing.T) {
	if err := preflight.Verify5(sampleProvider(t).GRPCProvider(), sample.Config); err != nil {
		t.Error(err)
	}
}

func TestTheSampleChecksAPlan(t *testing.T) {
	type config = map[string]any
	rules := func(sort, value string) config { return config{"rule": []any{config{"type": sort, "value": value}}} }
	for name, c := range map[string]struct {
		resource string
		config   config
		want     []plantest.Match
	}{
		"sound":              {"acme_server", config{"size": "SMALL", "project_id": 7, "network": "backbone", "keys": []any{"5", "aa:bb"}}, nil},
		"a planned role":     {"acme_database", config{"name": "wiki", "owner": "bot"}, nil},
		"an error":           {"acme_database", config{"name": "wiki", "owner": "nobody"}, wants(plantest.Error("owner", "does not exist"))},
		"a listing":          {"acme_server", config{"size": "smal"}, wants(plantest.Warning("size", `"small"`))},
		"a 404":              {"acme_server", config{"project_id": 8}, wants(plantest.Warning("project_id", "8 does not exist"))},
		"HTTP 404:":          {"acme_server", config{"project_id": 9}, wants(plantest.Warning("project_id", "9 does not exist"))},
		"Error 404:":         {"acme_server", config{"project_id": 10}, wants(plantest.Warning("project_id", "10 does not exist"))},
		"[404]":              {"acme_server", config{"project_id": 12}, wants(plantest.Warning("project_id", "12 does not exist"))},
		"a code for 404":     {"acme_server", config{"project_id": 13}, wants(plantest.Warning("project_id", "13 does not exist"))},
		"404 in a path":      {"acme_server", config{"project_id": 11}, wants(plantest.Warning("project_id", "not checked"))},
		"a refusal":          {"acme_server", config{"project_id": 14}, wants(plantest.Warning("project_id", "not checked"))},
		"an outage":          {"acme_server", config{"project_id": 15}, wants(plantest.Warning("project_id", "not checked"))},
		"an id of 404":       {"acme_server", config{"project_id": 404}, wants(plantest.Warning("project_id", "not checked"))},
		"neither key":        {"acme_server", config{"keys": []any{"aa:cc"}}, wants(plantest.Warning("keys[0]", "does not exist"))},
		"hand-written":       {"acme_server", config{"network": "edge"}, wants(plantest.Warning("network", "does not exist"))},
		"in a parent":        {"acme_view", config{"db": "shop", "schema": "ordres"}, wants(plantest.Warning("schema", `in database "shop" does not exist`))},
		"an unset parent":    {"acme_view", config{"schema": "any"}, nil},
		"taken":              {"acme_role", config{"name": "app"}, wants(plantest.Warning("name", "already exists"))},
		"a duplicate":        {"acme_role", config{"name": "bot"}, wants(plantest.Warning("name", "also claimed"))},
		"chosen":             {"acme_alert", config{"target_type": "project", "target_id": "7"}, nil},
		"chosen and planned": {"acme_alert", config{"target_type": "role", "target_id": "bot"}, nil},
		"chosen wrongly":     {"acme_alert", config{"target_type": "role", "target_id": "7"}, wants(plantest.Warning("target_id", "does not exist"))},
		"not chosen":         {"acme_alert", config{"target_type": "other", "target_id": "x"}, nil},
		"in a block":         {"acme_alert", rules("role", "bot"), nil},
		"wrongly in a block": {"acme_alert", rules("database", "app"), wants(plantest.Warning("rule[0].value", "does not exist"))},
		"no type in a block": {"acme_alert", config{"rule": []any{config{"value": "x"}}}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			got := plantest.PlanAll(t,
				plantest.Case{Server: preflight.WrapSDK(sampleProvider(t), sample.Config)(), Resource: "acme_role", Config: config{"name": "bot"}},
				plantest.Case{Resource: c.resource, Config: c.config},
			)
			got[1].Expect(t, c.want...)
		})
	}
}

func TestTheSampleFindsDuplicatesThatItCannotLookUp(t *testing.T) {
	web := func(project int, region any) map[string]any {
		return map[string]any{"name": "web", "project_id": project, "region": region}
	}
	claimed := wants(plantest.Warning("name", "also claimed"))
	for name, c := range map[string]struct {
		state, first, second map[string]any
		want                 []plantest.Match
	}{
		"two new":                    {nil, web(7, "eu"), web(7, "eu"), claimed},
		"a copy":                     {web(7, "eu"), web(7, "eu"), web(7, "eu"), wants(plantest.Warning("name", "already exists"))},
		"in the default region":      {nil, web(7, nil), web(7, nil), claimed},
		"in another region":          {nil, web(7, "us"), web(7, "eu"), nil},
		"in another project":         {nil, web(8, "eu"), web(7, "eu"), nil},
		"in another, with no region": {nil, web(8, nil), web(7, nil), nil},
	} {
		t.Run(name, func(t *testing.T) {
			got := plantest.PlanAll(t,
				plantest.Case{Server: preflight.WrapSDK(sampleProvider(t), sample.Config)(), Resource: "acme_server", State: c.state, Config: c.first},
				plantest.Case{Resource: "acme_server", Config: c.second},
			)
			got[1].Expect(t, c.want...)
		})
	}
}

func wants(all ...plantest.Match) []plantest.Match { return all }
