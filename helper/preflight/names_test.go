package preflight_test

import (
	"context"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func named(name string) object { return object{"name": name} }

func ofNets(changes ...change) []change {
	for i := range changes {
		changes[i].typeName = "test_net"
	}
	return changes
}

func TestDuplicates(t *testing.T) {
	claimed, handsOver := fails("name", "also claimed by another resource"), warns("name", "changes hands")
	old, fresh := named("old"), named("new")
	run(t, map[string]row{
		"taken in the API": {plan: ofNets(creating(old, fails("name", "already exists")))},
		"two new":          {plan: ofNets(creating(fresh), creating(fresh, claimed)), asked: []string{"new"}},
		"copy second":      {plan: ofNets(keeping(old), creating(old, fails("name", "Another resource in this configuration"))), asked: nothing},
		"copy first":       {plan: ofNets(creating(old), keeping(old, claimed)), asked: nothing},
		"renamed to it":    {plan: ofNets(creating(fresh), updating(old, fresh, claimed))},
		"provided earlier": {paths: paths{"name": {Provides: "net"}}, plan: plan(creating(fresh), creating(fresh, claimed).of("test_net"))},
		"only provided":    {paths: paths{"name": {Provides: "net"}}, plan: plan(creating(fresh), creating(fresh))},
		"both unchanged":   {plan: ofNets(keeping(old), keeping(old))},
		"replaced":         {plan: ofNets(updating(old, object{"name": "old", "zone": "b"}))},
		"replaced by flag": {plan: ofNets(keeping(old).byFlag())},
		"swapped":          {plan: ofNets(updating(old, named("old2")), updating(named("old2"), old, handsOver, handsOver))},
		"given up first":   {plan: ofNets(deleting(old), creating(old, handsOver))},
		"given up second":  {plan: ofNets(creating(old), deleting(old, warns("name", "changes hands")))},
	})
}

func TestReferences(t *testing.T) {
	refers := paths{"net": checked(net.Exists())}
	to := func(name string) object { return object{"net": name} }
	newNet := func(name any) change { return creating(object{"name": name}).of("test_net") }
	old := named("old")
	run(t, map[string]row{
		"planned":           {paths: refers, plan: plan(newNet("new"), creating(to("new"))), asked: []string{"new"}},
		"typo":              {paths: refers, plan: plan(newNet("payments"), creating(to("paymnets"), fails("net", `Did you mean "payments"?`)))},
		"letter case":       {paths: refers, plan: plan(newNet("app"), creating(to("APP"), warns("net", `creates the net "app"`)))},
		"qualifier":         {paths: refers, plan: plan(newNet("app"), creating(to("app@localhost"), warns("net", `creates the net "app"`)))},
		"unknown name":      {paths: refers, plan: plan(newNet(unknown), creating(to("app"), warns("net", "not known until apply")))},
		"deleted first":     {paths: refers, plan: plan(deleting(old).of("test_net"), keeping(to("old"), warns("net", "is still named"))), asked: nothing},
		"deleted second":    {paths: refers, plan: plan(keeping(to("old")), deleting(old, warns("name", "is still named")).of("test_net"))},
		"renamed":           {paths: refers, plan: plan(updating(old, named("new")).of("test_net"), keeping(to("old"), warns("net", "is still named")))},
		"rename followed":   {paths: refers, plan: plan(updating(old, named("new")).of("test_net"), updating(to("old"), to("new")))},
		"both deleted":      {paths: refers, plan: plan(deleting(old).of("test_net"), deleting(to("old")))},
		"replaced":          {paths: refers, plan: plan(updating(old, object{"name": "old", "zone": "b"}).of("test_net"), keeping(to("old")))},
		"the other way":     {paths: netPaths, netPaths: refers, plan: plan(creating(named("new")), creating(to("new")).of("test_net"))},
		"only in the state": {paths: paths{"tier": checked(net.Exists())}, plan: plan(deleting(old).of("test_net"), updating(object{"tier": "old"}, object{}))},
		"only Available":    {paths: refers, netPaths: paths{"name": checked(net.Available())}, plan: plan(newNet("new"), creating(to("new"), fails("net", "does not exist")))},
		"advice to follow":  {paths: refers, plan: plan(creating(to("app"), fails("net", "reference its resource")))},
	})
}

func TestParents(t *testing.T) {
	subnet := &validation.Kind[string]{
		Name: "subnet", Parents: []validation.Parent{{Kind: "net", Attribute: "net"}},
		FindIn: func(ctx context.Context, meta any, parents, names []string) ([]string, error) {
			if !strings.HasPrefix(parents[0], "old") {
				return nil, nil
			}
			return find(ctx, meta, names)
		},
	}
	all := paths{
		"net": checked(net.Exists()), "label": checked(subnet.Exists()),
		"name": {Provides: "subnet", ProvidesIn: []string{"net"}, NetworkValidators: []schema.NetworkValidator{subnet.Available()}},
	}
	anyCase := *net
	anyCase.Normalize = strings.ToLower
	inAnyCase := maps.Clone(all)
	inAnyCase["net"] = checked(anyCase.Exists())
	provider := creating(object{"net": "old", "name": "a"})
	run(t, map[string]row{
		"in its parent":      {paths: all, plan: plan(provider, creating(object{"net": "old", "label": "a"}))},
		"in another":         {paths: all, plan: plan(provider, creating(object{"net": "old2", "label": "a"}, fails("label", `subnet "a" in net "old2" does not exist`)))},
		"free in another":    {paths: all, plan: plan(provider, creating(object{"net": "old2", "name": "a"}))},
		"normalised parent":  {paths: inAnyCase, plan: plan(provider, creating(object{"net": "oldX", "name": "a"}), creating(object{"net": "oldx", "name": "a"}, fails("name", "also claimed")))},
		"one parent unknown": {paths: all, plan: plan(creating(object{"net": unknown, "name": "a"}), creating(object{"name": "a"}, warns("name", "also claimed")))},
		"parent planned":     {paths: all, plan: plan(creating(named("new")).of("test_net"), creating(object{"net": "new", "label": "a"}))},
		"parent missing":     {paths: all, plan: plan(creating(object{"net": "typo", "label": "a"}, fails("net", "does not exist")))},
		"own, parent respelt": {paths: all, plan: plan(
			updating(object{"net": "old", "name": "old-a"}, object{"net": "old-0a1b2c3d", "name": "old-a"}, warns("name", "only spelt in another way")),
		)},
		"moved to a taken one": {paths: all, plan: plan(
			updating(object{"net": "old", "name": "old-a"}, object{"net": "older", "name": "old-a"}, fails("name", "already exists")),
		)},
		"moved, with its name as its id": {paths: all, plan: plan(
			updating(object{"id": "old-a", "net": "old", "name": "old-a"}, object{"net": "older", "name": "old-a"}, fails("name", "already exists")),
		)},
		"renamed to its id": {paths: all, plan: plan(
			updating(object{"id": "old-a", "net": "old", "name": "old-b"}, object{"net": "old", "name": "old-a"}, fails("name", "already exists")),
		)},
		"imported with only its id": {paths: all, plan: plan(updating(object{"id": "old-a"}, object{"net": "old", "name": "old-a"}))},
		"an ordinary name is no id": {paths: all, plan: plan(provider, creating(object{"net": "old-01", "label": "a"}, fails("label", "does not exist")))},
		"a parent that is another object is no id": {paths: all, plan: plan(
			keeping(named("old-0a1b2c3d")).of("test_net"), provider, creating(object{"net": "old-0a1b2c3d", "label": "a"}, fails("label", "does not exist")),
		)},
		"parent by id": {paths: all, plan: plan(provider, creating(object{"net": "old-0a1b2c3d", "label": "a"}, warns("label", "another spelling")))},
	})
}

func TestKinds(t *testing.T) {
	charset := &validation.Kind[string]{Name: "charset", Normalize: strings.ToLower, List: func(_ context.Context, meta any) ([]string, error) {
		note(meta, "list")
		return []string{"utf8mb4", "Latin1"}, nil
	}}
	firewall := &validation.Kind[int]{Name: "firewall", List: func(context.Context, any) ([]int, error) { return []int{1234567}, nil }}
	lenient, anyCase := *charset, *net
	lenient.WarnIfMissing, anyCase.Normalize = true, strings.ToLower
	run(t, map[string]row{
		"normalised answers": {paths: paths{"label": checked(charset.Exists())}, plan: plan(creating(object{"label": "UTF8MB4"}), creating(object{"label": "latin1"}))},
		"normalised ledger": {
			paths: paths{"net": checked(anyCase.Exists()), "name": checked(anyCase.Available())}, netPaths: paths{"name": {Provides: "net"}},
			plan: plan(creating(named("App")).of("test_net"), creating(object{"net": "APP"}), creating(named("app"), fails("name", "also claimed"))),
		},
		"integer": {paths: paths{"size": checked(firewall.Exists())}, plan: plan(creating(object{"size": 1234567}), creating(object{"size": 1234568}, fails("size", "firewall 1234568 does not exist")))},
		"listed once": {
			paths: paths{"name": {Provides: "charset", NetworkValidators: []schema.NetworkValidator{charset.Available()}}},
			plan:  plan(creating(named("a")), creating(named("b")), creating(named("c"))), asked: []string{"list"},
		},
		"only warning": {paths: paths{"label": checked(lenient.Exists())}, plan: plan(creating(object{"label": "utf8mb5"}, warns("label", `Did you mean "utf8mb4"?`)))},
	})
	t.Run("no impossible advice", func(t *testing.T) {
		r := row{paths: paths{"size": checked(firewall.Exists()), "label": checked(charset.Exists())}}
		got := plantest.PlanAll(t, r.provider(&fakeAPI{}).Server(fronts.Muxed).In(creating(object{"size": 1234568, "label": "ascii"}).plantestCase(0))...)[0]
		got.Expect(t, fails("size", "does not exist"), fails("label", "does not exist"))
		if text := fmt.Sprintf("%#v", got); strings.Contains(text, "Did you mean") || strings.Contains(text, "reference") {
			t.Error(text)
		}
	})
}

func TestNoSuggestionForAKindThatADataSourceNamesInSecret(t *testing.T) {
	listed := &validation.Kind[string]{Name: "vault", List: func(context.Context, any) ([]string, error) { return []string{"hunter2"}, nil }}
	onEachFront(t, "", func(t *testing.T, front fronts.Front) {
		p := row{paths: paths{"net": checked(listed.Exists())}}.provider(&fakeAPI{})
		image := p.Types["test_image"]
		image.Attributes["name"].Sensitive, image.Checks.Attributes["name"] = true, checked(listed.Exists())
		got := plantest.PlanAll(t, p.Server(front).In(creating(object{"net": "hunter3"}).plantestCase(0))...)[0]
		if len(got) != 1 || strings.Contains(got[0].Detail, "hunter2") {
			t.Errorf("%#v", got)
		}
	})
}

func TestNoSuggestionForAKindWithSecretNames(t *testing.T) {
	listed := &validation.Kind[string]{Name: "net", List: func(context.Context, any) ([]string, error) { return []string{"hunter2"}, nil }}
	for path, suggested := range map[string]bool{"name": true, "password": false} {
		r := row{paths: paths{"net": checked(listed.Exists())}, netPaths: paths{path: {Provides: "net"}}}
		for _, front := range fronts.All {
			got := plantest.PlanAll(t, r.provider(&fakeAPI{}).Server(front).In(creating(object{"net": "hunter3"}).plantestCase(0))...)[0]
			if len(got) != 1 || strings.Contains(got[0].Detail, "hunter2") != suggested {
				t.Errorf("%s, provided by %s: %v", front, path, got)
			}
		}
	}
}
