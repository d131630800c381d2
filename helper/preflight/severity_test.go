package preflight_test

import (
	"errors"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
)

// listing runs a row with an entry in each of the places that a list has: the settings, the
// environment and the provider block. list is "skip" or "warn".
func listing(t *testing.T, list, entry string, r row) {
	t.Helper()
	inSettings, inBlock, variable := r, r, "TF_PREFLIGHT_SKIP"
	if list == "warn" {
		inSettings.settings.Warn, variable = []string{entry}, "TF_PREFLIGHT_WARN"
	} else {
		inSettings.settings.Skip = []string{entry}
	}
	inBlock.settings.ProviderBlock, inBlock.block = true, object{"preflight_" + list: []any{entry}}
	onEachFront(t, entry, func(t *testing.T, front fronts.Front) {
		inSettings.check(t, front)
		inBlock.check(t, front)
		t.Setenv(variable, entry)
		r.check(t, front)
	})
}

func TestWarnTakesSkipEntriesAndCodes(t *testing.T) {
	type severity func(path, text string) plantest.Match
	for entry, want := range map[string]struct{ net, label severity }{
		"missing":              {warns, fails},
		"invalid":              {fails, warns},
		"taken":                {fails, fails},
		"test_thing":           {warns, warns},
		"test_thing.label":     {fails, warns},
		"test_thing.net=typo":  {warns, fails},
		"test_thing.net=other": {fails, fails},
		"*=b*":                 {fails, warns},
	} {
		listing(t, "warn", entry, row{
			paths: paths{"net": checked(net.Exists()), "label": checked(goodText)},
			plan:  plan(creating(object{"net": "typo", "label": "bad"}, want.net("net", "does not exist"), want.label("label", "no good"))),
		})
	}
}

func TestWarnAppliesToEveryKindOfError(t *testing.T) {
	warn := func(entries ...string) schema.Settings { return schema.Settings{Mode: "strict", Warn: entries} }
	refuses := ruleOf(0, func(schema.RuleInput) error { return errors.New("does not fit") }, "label")
	run(t, map[string]row{
		"taken":     {settings: warn("taken"), plan: ofNets(creating(named("old"), warns("name", "already exists").WithCode("taken")))},
		"duplicate": {settings: warn("test_net.name"), plan: ofNets(creating(named("old")), keeping(named("old"), warns("name", "also claimed")))},
		"quota":     {settings: warn("quota"), rules: rules{limitOf(1).Rule("size")}, plan: plan(creating(object{"size": 2}, warns("size", "exceeds")))},
		"rule":      {settings: warn("test_thing.fits"), rules: refuses, plan: plan(creating(labelled("a"), warns("label", "does not fit")))},
		"denied":    {settings: warn("denied"), paths: paths{"label": checked(answering(errForbidden))}, plan: plan(creating(labelled("a"), warns("label", "403")))},
		"in a replacement": {
			settings: warn("missing"), paths: paths{"net": checked(net.Exists())},
			plan: plan(updating(object{"net": "old"}, object{"net": "typo", "zone": "b"}, warns("net", "does not exist"))),
		},
		"a rule on the missing name is silent": {
			settings: warn("missing"), paths: paths{"label": checked(net.Exists())}, rules: refuses,
			plan: plan(creating(labelled("mock-net"), warns("label", "does not exist"))),
		},
		"so is a quota in it": {
			settings: warn("missing"), paths: paths{"net": checked(net.Exists())}, rules: rules{limitIn("net", 0).Rule("")},
			plan: plan(creating(object{"net": "mock-net"}, warns("net", "does not exist"))),
		},
		"a code in the skip list": {
			settings: schema.Settings{Skip: []string{"invalid"}}, paths: paths{"label": checked(goodText)},
			plan: plan(creating(labelled("bad"), warns("", "put it in TF_PREFLIGHT_WARN"), fails("label", "no good"))),
		},
		"a mistyped entry": {
			settings: warn("test_thing.lable"), paths: paths{"label": checked(goodText)},
			plan: plan(creating(labelled("bad"), warns("", `did you mean "label"?`), fails("label", "no good"))),
		},
	})
}

func TestWarnListsAddUp(t *testing.T) {
	t.Setenv("TF_PREFLIGHT_WARN", "test_thing.label")
	onEachFront(t, "", func(t *testing.T, front fronts.Front) {
		row{
			settings: schema.Settings{ProviderBlock: true, Warn: []string{"test_thing.image"}}, block: object{"preflight_warn": []any{"test_thing.region"}},
			paths: paths{"label": checked(goodText), "image": checked(goodText), "region": checked(goodText)},
			plan:  plan(creating(object{"label": "bad", "image": "bad", "region": "bad"}, warns("label", "no good"), warns("image", "no good"), warns("region", "no good"))),
		}.check(t, front)
	})
}

func TestWildcardsInSkips(t *testing.T) {
	for entry, values := range map[string]struct{ excused, rejected string }{
		"*=mock-*":              {"mock-net/a", "a-mock-net"},
		"*.net=*-mock":          {"a-mock", "a-mock-b"},
		"test_thing.net=a*b*ba": {"a-b-ba", "aba"},
		`*='mock *'`:            {"mock *", "mock net"},
		`*='app'`:               {"'app'", "apps"},
		`*='app'@'%'`:           {"'app'@'%'", "app"},
		`*="mock-*"`:            {"mock-*", "mock-net"},
	} {
		listing(t, "skip", entry, row{
			paths: paths{"net": checked(net.Exists())},
			plan:  plan(creating(object{"net": values.excused}), creating(object{"net": values.rejected}, fails("net", "does not exist"))),
		})
	}
}

func TestNoRuleJudgesAValueThatAWildcardSkips(t *testing.T) {
	refuses := func(schema.RuleInput) error { return errors.New("does not fit") }
	mocks := schema.Settings{Skip: []string{"*=mock-*"}}
	mock, genuine := object{"label": "a", "net": "mock-net"}, object{"label": "a", "net": "old"}
	run(t, map[string]row{
		"an input":  {settings: mocks, rules: ruleOf(0, refuses, "label", "net"), plan: plan(creating(mock), creating(genuine, fails("label", "does not fit")))},
		"a dry run": {settings: mocks, rules: ruleOf(schema.OnCreate, refuses), plan: plan(creating(mock), creating(genuine, fails("", "does not fit")))},
		"a quota's scope": {
			settings: mocks, paths: paths{"net": checked(net.Exists())}, rules: rules{limitIn("net", 0).Rule("")},
			plan: plan(creating(mock), creating(genuine, fails("", "exceeds"))),
		},
	})
}

func TestEntriesForOnlyAResourceOrADataSource(t *testing.T) {
	blocked, warned := wanted{fails("name", "no good")}, wanted{warns("name", "no good")}
	for _, tc := range []struct {
		list, entry          string
		resource, dataSource wanted
	}{
		{"skip", "test_image.name", nil, nil},
		{"skip", "resource.test_image", nil, blocked},
		{"skip", "data.test_image.name", blocked, nil},
		{"skip", "data.*=bad", blocked, nil},
		{"warn", "resource.test_image.name", warned, blocked},
		{"warn", "data.test_image", blocked, warned},
	} {
		t.Run(tc.list+" "+tc.entry, func(t *testing.T) {
			t.Setenv(map[string]string{"skip": "TF_PREFLIGHT_SKIP", "warn": "TF_PREFLIGHT_WARN"}[tc.list], tc.entry)
			provider := func(name *schema.Schema) *schema.Provider {
				return &schema.Provider{
					ResourcesMap:   map[string]*schema.Resource{"test_image": rig.Resource(rig.Attributes{"name": name})},
					DataSourcesMap: map[string]*schema.Resource{"test_image": {Schema: rig.Attributes{"name": name}, ReadContext: schema.NoopContext}},
				}
			}
			byPath := map[string]preflight.Checks{"test_image": {Attributes: paths{"name": checked(goodText)}}}
			config := preflight.Config{Resources: byPath, DataSources: byPath, Meta: func() any { return &fakeAPI{} }}
			inSchema := provider(rig.String(goodText))
			inSchema.SetMeta(&fakeAPI{})
			for _, server := range []fronts.Server{{V5: inSchema.GRPCProvider()}, {V5: preflight.WrapSDK(provider(rig.String()).SDK(), config)()}} {
				got := plantest.PlanAll(t, server.In(
					plantest.Case{Resource: "test_image", Config: named("bad")}, plantest.Case{DataSource: "test_image", Config: named("bad")},
				)...)
				got[0].Expect(t, tc.resource...)
				got[1].Expect(t, tc.dataSource...)
			}
		})
	}
}
