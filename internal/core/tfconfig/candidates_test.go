package tfconfig_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/tfconfig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

func TestLiteralsTellBlocksApart(t *testing.T) {
	for _, c := range []struct {
		written, request string
		fits             bool
	}{
		{`a = "x"`, `"x"`, true},
		{`a = "x"`, `"y"`, false},
		{`a = "x"`, `null`, false},
		{`a = "x"`, `"?"`, false},
		{`a = var.plain`, `"?"`, true},
		{`a = null`, `null`, true},
		{`a = 80`, `"80"`, true},
		{`a = "80.0"`, `80`, true},
		{`a = 0.1`, `"0.1"`, true},
		{`a = 12345678901234567890123`, `"12345678901234567890123"`, true},
		{`a = 80`, `81`, false},
		{`a = "true"`, `true`, true},
		{`a = "0"`, `false`, true},
		{`a = true`, `false`, false},
		{`a = "e\u0301 $${x}"`, `"\u00e9 ${x}"`, true},
		{"a = <<-E\n  x\n  y\n  E", `"x\ny\n"`, true},
		{`a = ["y", "x", "y", var.plain]`, `["x", "y"]`, true},
		{`a = ["x", "z"]`, `["x", "y"]`, false},
		{`a = []`, `null`, true},
		{`a = { 80 = "web", dropped = 1 }`, `{"80": "web"}`, true},
		{`a = { k = "web" }`, `{"k": "db"}`, false},
		{`a = { k = "web", (var.plain) = "db" }`, `{"k": "db"}`, true},
		{"a { n = 1 }\na { n = 2 }", `[{"n": 2}, {"n": 1}]`, true},
		{"a { n = 1 }\na { n = 2 }", `[{"n": 1}]`, false},
		{`a { n = 1 }`, `{"n": 1}`, true},
		{`a { n = 1 }`, `{"n": 2}`, false},
		{`a { n = 1 }`, `null`, false},
		{`a "k" { n = 1 }`, `{"k": {"n": 1}}`, true},
		{"dynamic \"a\" {\nfor_each = []\ncontent { n = 1 }\n}", `[]`, true},
		{"a = 1\nlifecycle { ignore_changes = [a] }", `2`, true},
		{"a = 1\nlifecycle { ignore_changes = [b] }", `2`, false},
		{"a = 1\nlifecycle { ignore_changes = all }", `2`, true},
		{"a { n = 1 }\nlifecycle { ignore_changes = [a[0].n] }", `[{"n": 2}]`, true},
	} {
		config := tfconfig.Open(write(t, common+db(c.written, `depends_on = [other_group.ops]`)), schema)
		if got := ask(t, config, `{"owner": "x", "a": `+c.request+`}`); (got == afterOps) != c.fits {
			t.Errorf("%s with the request %s: got %+v, want it to fit: %t", c.written, c.request, got, c.fits)
		}
	}
}

func TestAnyCandidateCounts(t *testing.T) {
	config := tfconfig.Open(write(t, common+`
resource "acme_db" "a" {
  name  = "a"
  owner = var.plain
}
resource "acme_db" "b" {
  name  = "b"
  owner = var.customer
}
resource "acme_db" "any" {
  name       = var.plain
  size       = 2
  depends_on = [other_group.ops]
}
data "acme_db" "a" { depends_on = [other_group.ops] }`), schema)
	var wg sync.WaitGroup
	for request, want := range map[string]verdict{
		`{"owner": "x", "name": "a", "size": 1}`: plain,
		`{"owner": "x", "name": "b", "size": 1}`: customer,
		`{"owner": "x", "name": "a", "size": 2}`: afterOps,
		`{"owner": "x", "name": "c", "size": 1}`: customer, // it fits none, so the files were edited
	} {
		wg.Go(func() {
			if got := ask(t, config, request); got != want {
				t.Errorf("%s: got %+v, want %+v", request, got, want)
			}
		})
	}
	wg.Wait()
	state := map[string]any{"name": "renamed", "size": 1, "owner": "x"}
	if got := config.OfState("acme_db", state).Secrets(state, nil); !cmp.Equal(got, secret.Set{"x": "var.customer"}) {
		t.Errorf("a state has the secrets %v", got)
	}
}

func TestEditedFilesGiveSecretsButNoDoubt(t *testing.T) {
	config := tfconfig.Open(write(t, common+db(`note = "two"`, `owner = other_group.ops.name`, "lifecycle { create_before_destroy = true }")), schema)
	const request = `{"owner": "x", "note": "one"}`
	if got := ask(t, config, request); got != (verdict{secret: "other_group.ops"}) {
		t.Errorf("got %+v", got)
	}
	if config.Candidates(settings.Resource, "acme_db", decode(t, request)).CreateBeforeDestroy() {
		t.Error("a block that does not fit gives its lifecycle")
	}
}

func TestABlockWithoutInstances(t *testing.T) {
	const other = `resource "acme_db" "other" { owner = var.plain }` + "\n"
	for _, archive := range []string{
		other + db(`count = 0`, `owner = var.customer`),
		other + "module \"m\" {\ncount = 0\nin = var.customer\n}" + manifest("m=child") + "-- child/main.tf --\nvariable \"in\" {}" + db(`owner = var.in`),
	} {
		config, state := tfconfig.Open(write(t, common+archive), schema), map[string]any{"owner": "x"}
		if got := ask(t, config, `{"owner": "x"}`); got != plain {
			t.Errorf("got %+v for %s", got, archive)
		}
		if got := config.OfState("acme_db", state).Secrets(state, nil); got["x"] != "var.customer" {
			t.Errorf("a state has the secrets %v in %s", got, archive)
		}
	}
}

func TestLiteralsTellModuleCallsApart(t *testing.T) {
	const calls = `
locals { b = "b" }
module "a" {
  name  = "a"
  owner = other_group.ops.name
}
module "b" {
  name  = local.b
  owner = "x"
}`
	for variable, want := range map[string]verdict{`{}`: plain, `{ sensitive = true }`: fromOps} {
		child := "-- child/main.tf --\nvariable \"owner\" {}\nvariable \"name\" " + variable + db(`name = var.name`, `owner = var.owner`)
		config := tfconfig.Open(write(t, common+calls+manifest("a=child", "b=child")+child), schema)
		if got := ask(t, config, `{"name": "a", "owner": "x"}`); got != fromOps {
			t.Errorf("a, with %s: got %+v", variable, got)
		}
		if got := ask(t, config, `{"name": "b", "owner": "x"}`); got != want {
			t.Errorf("b, with %s: got %+v", variable, got)
		}
	}
}

func TestALongValueMayBeLeftOut(t *testing.T) {
	long := `document = "` + strings.Repeat("x", tfconfig.ShortLiteral+1) + `"`
	if got := ownerIn(t, write(t, common+db(long, `owner = var.customer`))); got != customer {
		t.Errorf("got %+v", got)
	}
}

func TestPartsOfAValue(t *testing.T) {
	text := &value.Shape{}
	rule := &value.Shape{Type: value.Object, Fields: []*value.Shape{{Name: "group"}, {Name: "port"}}}
	shape := &value.Shape{Type: value.Object, Fields: []*value.Shape{
		{Name: "list", Type: value.List, Elem: text},
		{Name: "map", Type: value.Map, Elem: text},
		{Name: "one", Type: value.Object, Fields: rule.Fields},
		{Name: "rule", Type: value.List, Elem: rule},
		{Name: "set", Type: value.Set, Elem: text},
	}}
	const rules = `"rule": [{"group": "a", "port": "b"}]`
	for _, c := range []struct{ archive, request, want string }{
		{db(`list = [var.plain, other_group.ops.name]`), `"list": ["a", "b"]`, "b"},
		{db(`list = concat([var.plain], [other_group.ops.name])`), `"list": ["a", "b"]`, "ab"},
		{db(`set = [other_group.ops.name, "a"]`), `"set": ["a", "b"]`, "b"},
		{db(`set = [other_group.ops.name, var.plain]`), `"set": ["a", "b"]`, "ab"},
		{db(`map = { k = var.plain, l = other_group.ops.name }`), `"map": {"k": "a", "l": "b"}`, "b"},
		{db(`map = merge(var.plain, { l = other_group.ops.name })`), `"map": {"k": "a", "l": "b"}`, "b"},
		{db(`map = other_group.ops.tags`), `"map": {"a": "b"}`, "ab"},
		{db(`one { group = other_group.ops.name }`), `"one": {"group": "a", "port": "b"}`, "a"},
		{db(`rule { group = other_group.ops.name }`), rules, "a"},
		{db(`dynamic "rule" {`, `for_each = [{ g = other_group.ops.name, p = 1 }]`, `content {`, `group = rule.value.g`, `port = rule.value.p`, `}`, `}`), rules, "a"},
		{db(`rule {}`, `dynamic "rule" {`, `for_each = other_group.ops.ports`, `iterator = it`, `content { port = it.key }`, `}`), rules, "b"},
		{db(`dynamic "one" {`, `for_each = [1]`, `content { port = other_group.ops.port }`, `}`), `"one": {"group": "a", "port": "b"}`, "b"},
		{jsonDB(`"rule": {"group": "${other_group.ops.name}", "port": "b"}`), rules, "a"},
		{jsonDB(`"rule": {"group": "${other_group.ops.name}"}, "rule": {"port": "b"}`), rules, "a"},
		{jsonDB(`"dynamic": {"rule": {"for_each": "${other_group.ops.ports}", "content": {"port": "${rule.value}"}}}`), rules, "b"},
	} {
		config := decode(t, "{"+c.request+"}")
		blocks := tfconfig.Open(write(t, common+c.archive), schema).Candidates(settings.Resource, "acme_db", config)
		want, inDoubt := secret.Set{}, secret.Set{}
		for _, letter := range c.want {
			want[string(letter)] = "other_group.ops"
		}
		for v := range reify.FromConfig.Object(shape, shape.FieldNames(), config).All() {
			parts := []*value.Value{v}
			if v.Parent != nil && v.Parent.Shape.Type == value.Map {
				parts = append(parts, v.KeyValue())
			}
			for _, part := range parts {
				if doubt := blocks.Doubt([]*value.Value{part}, opaque); part.Raw != nil && doubt.Name != "" {
					inDoubt[part.Text()] = doubt.Name
				}
			}
		}
		if secrets := blocks.Secrets(config, shape); !cmp.Equal(secrets, want) || !cmp.Equal(inDoubt, want) {
			t.Errorf("%s\nsecret: %v\nin doubt: %v\nwant: %v", c.archive, secrets, inDoubt, want)
		}
	}
}

func TestOtherClasses(t *testing.T) {
	config := tfconfig.Open(write(t, common+`
check "c" {
  data "acme_db" "d" { owner = var.customer }
}
ephemeral "acme_db" "e" { owner = var.customer }
action "acme_db" "a" {
  config { owner = var.customer }
}`), schema)
	request := map[string]any{"owner": "x"}
	for _, class := range settings.TypeClasses {
		if got := config.Candidates(class, "acme_db", request).Secrets(request, nil); (got["x"] == "var.customer") != (class != settings.Resource) {
			t.Errorf("%s: got %v", class, got)
		}
	}
}

func TestProviderBlocks(t *testing.T) {
	config := tfconfig.Open(write(t, common+`
provider "cloud" { region = var.plain }
provider "cloud" {
  alias  = "west"
  zone   = "w"
  region = var.customer
}
provider "other" {
  region  = var.customer
  profile = var.plain
}`), schema)
	for zone, want := range map[string]string{"w": "var.customer", "e": ""} {
		block := map[string]any{"region": "x", "zone": zone}
		if got := config.Candidates(settings.Provider, settings.ProviderType, block).Secrets(block, nil); got["x"] != want {
			t.Errorf("in zone %s: got %v", zone, got)
		}
	}
}

func TestSecretsOfAnyRequest(t *testing.T) {
	rule := &value.Shape{Type: value.Object, Fields: []*value.Shape{{Name: "group"}, {Name: "port"}}}
	shape := &value.Shape{Type: value.Object, Fields: []*value.Shape{
		{Name: "by_name", Type: value.Map, Elem: rule}, {Name: "owner"}, {Name: "rule", Type: value.Set, Elem: rule},
	}}
	dir := write(t, common+db(`owner = var.plain`, `rule { port = var.customer }`, `by_name = { a = { group = var.customer } }`))
	blocks := tfconfig.Open(dir, schema).WithSecrets(settings.Resource, "acme_db")
	for address, want := range map[string]bool{"owner": false, "rule": true, "rule.group": false, "rule.port": true, "by_name.group": true} {
		if got := blocks.HaveSecretAt(shape, address); got != want {
			t.Errorf("%s: got %t", address, got)
		}
	}
}

func TestCreateBeforeDestroy(t *testing.T) {
	const lifecycle = "lifecycle { create_before_destroy = true }"
	for archive, want := range map[string]bool{
		``:            false,
		db():          false,
		db(lifecycle): true,
		db("lifecycle { create_before_destroy = false }"):                                 false,
		db(lifecycle) + `resource "acme_db" "b" { name = var.plain }`:                     false,
		db(lifecycle) + `resource "acme_db" "b" { name = "b" }`:                           true,
		db(lifecycle) + "-- broken.tf --\nresource \"acme_db\" \"b\" {":                   false,
		db(lifecycle) + "-- override.tf --" + db(`lifecycle { ignore_changes = [a] }`):    true,
		db(lifecycle) + "-- override.tf --" + db(`lifecycle { ignore_changes = [name] }`): false,
		jsonDB(`"lifecycle": {"create_before_destroy": true}`):                            true,
	} {
		blocks := tfconfig.Open(write(t, common+archive), schema).Candidates(settings.Resource, "acme_db", map[string]any{"name": "a"})
		if got := blocks.CreateBeforeDestroy("name"); got != want {
			t.Errorf("got %t for %s", got, archive)
		}
	}
}
