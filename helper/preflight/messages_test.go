package preflight_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func TestNoMessagePrintsADocument(t *testing.T) {
	document := "job \"web\" {\n" + strings.Repeat("  command = \"a && b\"\n", 6) + "}\n"
	quotes := func(quote func(string) string) paths {
		return paths{"label": checked(validation.Check[string](func(_ context.Context, v string, _ any) error { return fmt.Errorf("cannot parse %s", quote(v)) }))}
	}
	asIs := func(v string) string { return v }
	refused := fails("label", "bytes left out")
	for name, r := range map[string]row{
		"as it is":  {paths: quotes(asIs), plan: plan(creating(labelled(document), refused))},
		"trimmed":   {paths: quotes(strings.TrimSpace), plan: plan(creating(labelled(document), refused))},
		"quoted":    {paths: quotes(func(v string) string { return fmt.Sprintf("%q", v) }), plan: plan(creating(labelled(document), refused))},
		"in JSON":   {paths: quotes(func(v string) string { text, _ := json.Marshal(v); return string(text) }), plan: plan(creating(labelled(document), refused))},
		"one line":  {paths: quotes(asIs), plan: plan(creating(labelled(strings.Repeat(`{"command":1},`, 30)), refused))},
		"as a name": {paths: paths{"label": checked(validation.AnyOf(net.Exists(), answering(fmt.Errorf("no"))))}, plan: plan(creating(labelled(document), refused))},
		"in a set":  {paths: paths{"set": checked(validation.Each(answering(fmt.Errorf("no"))))}, plan: plan(creating(object{"set": []any{document}}, fails("set", "bytes left out")))},
		"by a dry run": {
			rules: ruleOf(schema.OnCreate, func(in schema.RuleInput) error { v, _ := in.Planned("label"); return fmt.Errorf("cannot parse %s", v) }),
			plan:  plan(creating(labelled(document), fails("", "bytes left out"))),
		},
		"only spaces": {paths: quotes(asIs), plan: plan(creating(labelled(strings.Repeat(" \n", 50)), fails("label", "cannot parse (a document")))},
		"the prior one": {
			rules: ruleOf(schema.OnUpdate, func(in schema.RuleInput) error { return fmt.Errorf("cannot change %s", in.Prior("label")) }),
			plan:  plan(updating(labelled(document), labelled("short"), fails("", "bytes left out"))),
		},
	} {
		onEachFront(t, name, func(t *testing.T, front fronts.Front) {
			read := startReport(t)
			if text := fmt.Sprintf("%#v %v", r.check(t, front), read()); strings.Contains(text, "command") {
				t.Error(text)
			}
		})
	}
}

func TestAnErrorEndsWithItsCodeAndOneWayOut(t *testing.T) {
	onEachFront(t, "", func(t *testing.T, front fronts.Front) {
		got := row{paths: paths{"label": checked(goodText)}, plan: plan(creating(labelled("bad"), fails("label", "no good")))}.check(t, front)
		const want = "Attribute: label\nCode: invalid. To skip it, set this for both plan and apply:\nTF_PREFLIGHT_SKIP=test_thing.label=bad"
		if detail := got[0][0].Detail; detail != want {
			t.Errorf("got %q, want %q", detail, want)
		}
	})
}
