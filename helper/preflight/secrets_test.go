package preflight_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// quoting returns an error that quotes a value, and logs that as a careless client would.
func quoting(ctx context.Context, v any) error {
	tflog.Info(ctx, fmt.Sprint("asking for ", v), map[string]any{"body": fmt.Sprint(v)})
	return fmt.Errorf("the API said %q", fmt.Sprint(v))
}

// secretRows returns a plan for each kind of finding. Each has the secret or the amount only in
// sensitive attributes.
func secretRows(secret string, amount int) map[string]row {
	has := func(more ...any) object {
		o := object{"password": secret}
		for i := 0; i < len(more); i += 2 {
			o[more[i].(string)] = more[i+1]
		}
		return o
	}
	is := func(code string) plantest.Match { return fails("", "").WithCode(code) }
	marked := func(mark func(error) error, want ...plantest.Match) row {
		check := validation.Check[string](func(ctx context.Context, v string, _ any) error { return mark(quoting(ctx, v)) })
		return row{paths: paths{"password": checked(check)}, plan: plan(creating(has(), want...))}
	}
	warning := func(path, code string) plantest.Match { return warns(path, "").WithCode(code) }
	onPrior := func(on schema.Action) rules {
		return rules{{Name: "fits", On: on, Check: func(ctx context.Context, in schema.RuleInput, _ any) error { return quoting(ctx, in.Prior("password")) }}}
	}
	vault := func(has bool) *validation.Kind[string] {
		return &validation.Kind[string]{Name: "vault", Find: func(_ context.Context, _ any, names []string) ([]string, error) {
			return map[bool][]string{true: names}[has], nil
		}}
	}
	owns := func(has bool) paths {
		return paths{"password": {Provides: "vault", NetworkValidators: []schema.NetworkValidator{vault(has).Available()}}}
	}
	refers := paths{"password": checked(vault(false).Exists())}
	key := &validation.Kind[string]{
		Name: "key", Parents: []validation.Parent{{Kind: "vault", Attribute: "password"}},
		FindIn: func(ctx context.Context, meta any, parents, names []string) ([]string, error) {
			if names[0] == "down" || names[0] == "old-down" && parents[0] == secret {
				return nil, noRetry(quoting(ctx, parents[0]))
			}
			return find(ctx, meta, names)
		},
	}
	keys := paths{"label": checked(key.Exists()), "name": {Provides: "key", ProvidesIn: []string{"password"}, NetworkValidators: []schema.NetworkValidator{key.Available()}}}
	sized := func(size func(ctx context.Context, v any) int64) rules {
		quota := limitOf(10)
		quota.Amount = func(ctx context.Context, _, v any) (int64, error) { return size(ctx, v), nil }
		return rules{quota.Rule("password")}
	}
	failing := &validation.Quota{Name: "GB", Scope: "password", FreeIn: func(ctx context.Context, _ any, scope string) (int64, error) {
		return 0, noRetry(quoting(ctx, scope))
	}}
	secretSize := func(p *fronts.Provider) { p.Types["test_thing"].Attributes["size"].Sensitive = true }
	other := object{"password": "another"}
	listed := &validation.Kind[string]{Name: "vault", List: func(context.Context, any) ([]string, error) { return []string{secret}, nil }}
	normalising := &validation.Kind[string]{
		Name: "vault", Normalize: func(name string) string { return strings.Trim(name, "pwP") },
		Find: func(ctx context.Context, _ any, names []string) ([]string, error) {
			return nil, noRetry(quoting(ctx, names[0]))
		},
	}
	return map[string]row{
		"invalid":    marked(func(err error) error { return err }, is("invalid")),
		"warning":    marked(schema.Warning, warning("", "invalid")),
		"unanswered": marked(noRetry, warning("", "unanswered")),
		"denied":     marked(schema.Denied, warning("", "denied")),
		"postponed":  marked(func(err error) error { return schema.Postpone(err.Error()) }),
		"bug":        marked(func(err error) error { panic(err) }, is("bug")),
		"write-only": {paths: paths{"token_wo": checked(net.Exists())}, plan: plan(creating(object{"token_wo": secret}, is("missing")))},
		"in a set": {
			paths: paths{"volume.key": checked(validation.AnyOf(net.Exists(), vault(false).Exists()))},
			plan:  plan(creating(object{"volume": []any{object{"key": secret}}}, is("missing"))),
		},

		"a guard":                 {rules: onPrior(schema.OnDelete), plan: plan(deleting(has(), is("rule")))},
		"a rule on the old value": {rules: onPrior(schema.OnUpdate), plan: plan(updating(has(), other, is("rule")))},
		"a rule on a replacement": {rules: onPrior(schema.OnReplace), plan: plan(updating(has(), object{"zone": "b"}, is("rule")))},

		"missing":         {paths: refers, plan: plan(creating(has(), is("missing")))},
		"taken":           {paths: owns(true), plan: plan(creating(has(), is("taken")))},
		"duplicate":       {paths: owns(false), plan: plan(creating(has()), creating(has(), is("duplicate")))},
		"kept by another": {paths: owns(true), plan: plan(creating(has()), keeping(has(), is("duplicate")))},
		"handover":        {paths: owns(false), plan: plan(creating(has()), updating(has(), other, warning("", "handover")))},
		"dangling":        {paths: refers, netPaths: owns(false), plan: plan(keeping(has()), deleting(has(), warning("", "dangling")).of("test_net"))},
		"another spelling": {
			paths: paths{"label": checked(vault(false).Exists())}, netPaths: owns(false),
			plan: plan(creating(object{"password": "app@" + secret}).of("test_net"), creating(labelled("app"), warning("label", "not_yet"))),
		},

		"missing in a parent":   {paths: keys, plan: plan(creating(has("label", "a"), fails("label", "does not exist")))},
		"taken in a parent":     {paths: keys, plan: plan(creating(has("name", "old"), fails("name", "already exists")))},
		"no answer in a parent": {paths: keys, plan: plan(creating(has("label", "down"), warning("label", "unanswered")))},
		"respelt in a parent":   {paths: keys, plan: plan(creating(has("name", "app")), creating(labelled("APP"), warning("label", "not_yet")))},
		"a prior parent, still named": {paths: keys, plan: plan(
			keeping(has("label", "old")), updating(has("name", "old"), object{"name": "new", "password": "another"}, warning("name", "dangling")),
		)},
		"a deleted resource's parent": {paths: keys, plan: plan(deleting(has("name", "old")), keeping(has("label", "old"), warning("label", "dangling")))},
		"a prior parent, handed over": {paths: keys, plan: plan(
			creating(has("name", "old")), updating(has("name", "old"), object{"name": "new", "password": "another"}, warning("name", "handover")),
		)},
		"no answer in a prior parent": {paths: keys, netPaths: owns(false), plan: plan(
			keeping(other).of("test_net"), updating(has("name", "old-down"), object{"name": "old-down", "password": "another"}, warning("name", "unanswered")),
		)},

		"by a reference": {paths: paths{"label": checked(vault(false).Exists())}, netPaths: owns(false), plan: plan(
			keeping(has()).of("test_net"), creating(labelled(secret), fails("label", "does not exist")),
		)},
		"by a reference, as a name and a scope": {
			paths: paths{"name": {Provides: "disk"}}, rules: rules{limitIn("region", 10).Rule("size")}, netPaths: owns(false),
			plan: plan(keeping(has()).of("test_net"), creating(object{"name": secret, "region": secret, "size": 1})),
		},
		"listed by the API": {paths: paths{"label": checked(listed.Exists())}, netPaths: paths{"password": checked(listed.Exists())}, plan: plan(
			creating(labelled(strings.Replace(secret, fmt.Sprint(amount), fmt.Sprint(amount^1), 1)), fails("label", "does not exist")),
		)},
		"in its normal form": {paths: paths{"password": checked(normalising.Exists())}, plan: plan(creating(has(), warning("", "unanswered")))},

		"a quota's scope": {rules: rules{limitIn("password", 10).Rule("size")}, plan: plan(creating(has("size", 11), fails("size", "exceeds")))},
		"a scope that another resource reports": {
			rules: rules{limitIn("password", 10).Rule("size")}, plan: plan(creating(has("size", 11)), keeping(object{"size": 5}, is("quota"))),
		},
		"no answer in a scope": {rules: rules{failing.Rule("size")}, plan: plan(creating(has("size", 11), warning("size", "unanswered")))},
		"no answer in another's scope": {
			rules: rules{failing.Rule("size")}, plan: plan(creating(has("size", 11)), keeping(object{"size": 20})),
		},
		"an amount": {rules: rules{limitOf(10).Rule("size")}, adjust: secretSize, plan: plan(creating(object{"size": amount}, is("quota")))},
		"an amount that another resource reports": {
			rules: rules{limitOf(10).Rule("size")}, adjust: secretSize, plan: plan(creating(object{"size": amount}), keeping(object{"size": amount}, is("quota"))),
		},
		"a computed amount": {rules: sized(func(context.Context, any) int64 { return int64(amount) }), plan: plan(creating(has(), is("quota")))},
		"a deleted resource's amount": {plan: plan(deleting(has()), creating(other)), rules: sized(func(ctx context.Context, v any) int64 {
			if v == secret {
				panic(quoting(ctx, v))
			}
			return 1
		})},
	}
}

// inContext is a test whose plans get another context.
type inContext struct {
	testing.TB
	ctx context.Context
}

func (t inContext) Context() context.Context { return t.ctx }

func TestNoOutputHasASecret(t *testing.T) {
	checkSecretRows(t, func(*testing.T, int, *row) {})
}

// secretRoutes are the ways in which a configuration makes a value secret.
var secretRoutes = []string{
	`var.s`,
	`var.e`,
	`sensitive(var.plain)`,
	`local.l.a`,
	`each.value`,
	`module.m.hidden`,
	`module.m.passed`,
	`terraform_data.d.output`,
	`test_net.from_secret.label`,
	`ephemeral.other_token.t.value`,
	`other_group.g.name`,
	`data.other_group.g.name`,
	`local.cycle`,
}

// The same rows must keep their secrets if only the configuration's files show them.
func TestNoOutputHasASecretOfTheConfiguration(t *testing.T) {
	t.Setenv("TF_PLUGIN_MAGIC_COOKIE", "as if Terraform had started the provider")
	t.Setenv("TF_LOG", "debug")
	checkSecretRows(t, func(t *testing.T, n int, r *row) {
		t.Chdir(t.TempDir())
		writeConfiguration(t, secretRoutes[n%len(secretRoutes)], r.adjust != nil)
		r.countOnly = true // these findings keep their paths, and some routes put them in doubt
		r.adjust = func(p *fronts.Provider) {
			for _, typeName := range []string{"test_thing", "test_net"} {
				attributes := p.Types[typeName].Attributes
				attributes["password"].Sensitive = false
				attributes["volume"].Elem.(*schema.Resource).Schema["key"].Sensitive = false
			}
		}
	})
}

// Without a log or a report, the files are read only once there is something to show.
func TestSecretsOfTheConfigurationAreLearntLate(t *testing.T) {
	const secret = "first/hunter2."
	t.Setenv("TF_PLUGIN_MAGIC_COOKIE", "as if Terraform had started the provider")
	t.Chdir(t.TempDir())
	if err := os.WriteFile("main.tf", []byte(`
variable "s" { sensitive = true }
provider "test" { region = var.s }
resource "test_net" "a" { name = var.s }
resource "test_thing" "a" {
  label = var.s
  map   = { (var.s) = "bad" }
}`), 0o600); err != nil {
		t.Fatal(err)
	}
	quotes := validation.Check[string](func(ctx context.Context, v string, _ any) error { return quoting(ctx, v) })
	trimming := &validation.Kind[string]{
		Name: "vault", Normalize: func(name string) string { return strings.TrimSuffix(name, ".") },
		Find: func(ctx context.Context, _ any, names []string) ([]string, error) {
			return nil, noRetry(quoting(ctx, names[0]))
		},
	}
	quotesSecret := validation.Check[string](func(ctx context.Context, _ string, _ any) error { return quoting(ctx, secret) })
	const hidden = "(sensitive value of var.s)"
	run(t, map[string]row{
		"derived":     {derived: derived{"second": field("label", 1, quotes)}, plan: plan(creating(labelled(secret), fails("label", `said "`+hidden+`"`)))},
		"normal form": {paths: paths{"label": checked(trimming.Exists())}, plan: plan(creating(labelled(secret), warns("label", `said "`+hidden+`"`)))},
		"key of a map": {
			paths: paths{"map": checked(validation.Each(goodText))},
			plan:  plan(creating(object{"map": object{secret: "bad"}}, fails("map", `map["`+hidden+`"]`))),
		},
		"another's state": {paths: paths{"image": checked(quotesSecret)}, plan: plan(
			deleting(object{"name": secret}).of("test_net"), creating(object{"image": "i"}, fails("image", hidden)),
		)},
		"provider block": {
			paths: paths{"image": checked(quotesSecret)}, block: object{"region": secret},
			adjust: func(p *fronts.Provider) { p.Arguments = []string{"region"} },
			plan:   plan(creating(object{"image": "i"}, fails("image", hidden))),
		},
	})
}

// With reattach, the working directory is not the root module.
func TestStrayFilesDoNoHarm(t *testing.T) {
	t.Chdir(t.TempDir())
	writeConfiguration(t, "other_group.g.name", true)
	run(t, map[string]row{"missing": {
		paths: paths{"size": checked(validation.Check[int](func(ctx context.Context, v int, _ any) error { return quoting(ctx, v) }))},
		plan:  plan(creating(object{"size": 12345}, fails("size", "12345"))),
	}})
}

func writeConfiguration(t *testing.T, route string, secretSize bool) {
	arguments := `
  for_each = { a = var.s }
  password = SECRET
  dynamic "volume" {
    for_each = [SECRET]
    content { key = volume.value }
  }`
	if secretSize {
		arguments += "\n  size = SECRET"
	}
	arguments = strings.ReplaceAll(arguments, "SECRET", route)
	files := map[string]string{
		".terraform/modules/modules.json": `{"Modules": [{"Key": "m", "Dir": "m"}]}`,
		"m/main.tf.json":                  `{"variable": {"in": {}}, "output": {"passed": {"value": "${var.in}"}, "hidden": {"value": 1, "sensitive": true}}}`,
		"main.tf": `
variable "plain" {}
variable "s" { sensitive = true }
variable "e" { ephemeral = true }
locals {
  l     = { a = "x-${var.s}" }
  cycle = local.cycle
}
module "m" { in = var.s }
resource "terraform_data" "d" { input = var.s }
resource "test_net" "from_secret" {
  zone  = "fits no request"
  label = var.s
}
ephemeral "other_token" "t" {}
resource "other_group" "g" {}
data "other_group" "g" {}
resource "test_thing" "a" {` + arguments + `
}
resource "test_net" "a" {` + arguments + `
}`,
	}
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

// checkSecretRows runs each row on each front. prepare gets a different number each time.
func checkSecretRows(t *testing.T, prepare func(t *testing.T, n int, r *row)) {
	n := 0
	for seed, front := range fronts.All {
		// No escaping changes the digits, so they give away the secret in any spelling.
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		amount := 1e11 + random.IntN(9e11)
		digits := fmt.Sprint(amount)
		around := func() string { return []string{"pw", "Pw é", `p"w\`, "<p&w>", "p\tw", "p%w+"}[random.IntN(6)] }
		secret := around() + digits + strings.Repeat(around(), 1+seed%2*70) // a long one is kept as a hash
		rows := secretRows(secret, amount)
		for _, name := range slices.Sorted(maps.Keys(rows)) {
			t.Run(name+"/"+string(front), func(t *testing.T) {
				r := rows[name]
				n++
				prepare(t, n, &r)
				var log bytes.Buffer
				read := startReport(t)
				findings := r.check(inContext{t, tflogtest.RootLogger(t.Context(), &log)}, front)
				lines := read()
				report, err := json.Marshal(lines)
				if err != nil || len(lines) == 0 || !strings.Contains(log.String(), "Preflight check") {
					t.Fatalf("%d lines in the report, %v, and the log %q", len(lines), err, &log)
				}
				for output, text := range map[string]string{"a diagnostic": fmt.Sprintf("%#v", findings), "the log": log.String(), "the report": string(report)} {
					if i := strings.Index(text, digits); i >= 0 {
						t.Errorf("%s has the secret %q: %s", output, secret, text[max(i-150, 0):min(i+50, len(text))])
					}
				}
			})
		}
	}
}

func TestOurOwnWordsAreNeverRedacted(t *testing.T) {
	r := func(password string) row {
		return row{
			paths: paths{"net": checked(net.Exists()), "image": checked(answering(noRetry(errors.New("503"))))}, rules: rules{limitOf(1).Rule("size")},
			plan: plan(
				creating(object{"password": password, "net": "typo", "image": "i"}, fails("net", ""), warns("image", "")),
				creating(object{"password": password, "size": 2}, fails("size", "")),
				creating(object{"password": password, "name": "old"}, fails("name", "")).of("test_net"),
			),
		}
	}
	onEachFront(t, "", func(t *testing.T, front fronts.Front) {
		want := fmt.Sprintf("%#v", r("unrelated").check(t, front))
		for _, word := range []string{"exist", "net", "quota", "checked", "plan", "test_thing", "missing", "name"} {
			if got := fmt.Sprintf("%#v", r(word).check(t, front)); got != want {
				t.Errorf("with the password %q:\n%s\nwant\n%s", word, got, want)
			}
		}
	})
}

func TestAnErrorOfBindHasNoSecret(t *testing.T) {
	p := rig.Provider(rig.Attributes{"label": rig.String(goodText)})
	p.Schema = rig.Attributes{"token": {Type: schema.TypeString, Optional: true, Sensitive: true}}
	p.Preflight.Bind = func(d *schema.ResourceData, _ *schema.Settings) error {
		return fmt.Errorf("%s has no account", d.Get("token"))
	}
	plantest.Plan(t, plantest.Case{Provider: p, ProviderConfig: object{"token": "hunter2"}, Resource: rig.Type, Config: labelled("a")}).
		Expect(t, fails("", "(sensitive value of token) has no account"))
}

func TestAFindingOnASecretIsMatchedByItsPath(t *testing.T) {
	run(t, map[string]row{
		"attribute":  {paths: paths{"password": checked(goodText)}, plan: plan(creating(object{"password": "bad"}, fails("password", "no good")))},
		"write-only": {paths: paths{"token_wo": checked(goodText)}, plan: plan(creating(object{"token_wo": "odd"}, warns("token_wo", "strange")))},
		"in a block": {paths: paths{"disk.key": checked(goodText)}, plan: plan(creating(object{"disk": []any{object{"key": "bad"}}}, fails("disk[0].key", "no good")))},
	})
}
