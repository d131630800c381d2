package tfconfig_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/tfconfig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// schema serves the types that begin with acme_. An acme_login has a sensitive password.
func schema(_ settings.Class, typeName string) (sensitive []string, ours bool) {
	if typeName == "acme_login" {
		sensitive = []string{"password"}
	}
	return sensitive, strings.HasPrefix(typeName, "acme_")
}

func opaque(typeName string, otherAlias bool) bool {
	return typeName == "acme_limit" || typeName == "acme_team" && otherAlias
}

// write puts an archive's files into a new folder. The text before the first file is main.tf.
func write(t testing.TB, archive string) string {
	t.Helper()
	dir, parsed := t.TempDir(), txtar.Parse([]byte(archive))
	for _, f := range append([]txtar.File{{Name: "main.tf", Data: parsed.Comment}}, parsed.Files...) {
		path := filepath.Join(dir, f.Name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, f.Data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// manifest returns the archive entry of a modules.json, from "key=folder" pairs.
func manifest(calls ...string) string {
	modules := []map[string]string{{"Key": "", "Dir": "."}}
	for _, call := range calls {
		key, dir, _ := strings.Cut(call, "=")
		modules = append(modules, map[string]string{"Key": key, "Dir": dir})
	}
	text, _ := json.Marshal(map[string]any{"Modules": modules})
	return "\n-- .terraform/modules/modules.json --\n" + string(text) + "\n"
}

func decode(t testing.TB, request string) (config map[string]any) {
	t.Helper()
	if err := json.Unmarshal([]byte(strings.ReplaceAll(request, "?", value.Sentinel)), &config); err != nil {
		t.Fatal(err)
	}
	return config
}

// verdict is what the configuration shows of one value.
type verdict struct{ doubt, secret string }

// ask returns the verdict on the owner in a request for an acme_db.
func ask(t testing.TB, c *tfconfig.Config, request string) verdict {
	t.Helper()
	config := decode(t, request)
	v, reached := value.Of("", config).Descend("owner")
	if !reached {
		t.Fatalf("%s has no owner", request)
	}
	blocks := c.Candidates(settings.Resource, "acme_db", config)
	doubt := blocks.Doubt([]*value.Value{v}, opaque)
	return verdict{strings.TrimSpace(doubt.Name + " " + doubt.Unread), blocks.Secrets(config, nil)[v.Text()]}
}

// ownerIn returns the verdict on the owner of an acme_db that has only an owner.
func ownerIn(t testing.TB, dir string) verdict {
	t.Helper()
	return ask(t, tfconfig.Open(dir, schema), `{"owner": "x"}`)
}

// common declares what many cases refer to.
const common = `
variable "plain" {}
variable "customer" { sensitive = true }
resource "other_group" "ops" { name = "ops" }
`

var (
	plain    = verdict{}
	customer = verdict{secret: "var.customer"}
	fromOps  = verdict{"other_group.ops", "other_group.ops"}
	afterOps = verdict{doubt: "other_group.ops"}
)

// unread returns the verdict on a value that depends on a part which cannot be read.
func unread(why string) verdict { return verdict{why, "because " + why} }

// db returns an acme_db with these lines.
func db(lines ...string) string {
	return "\nresource \"acme_db\" \"main\" {\n" + strings.Join(lines, "\n") + "\n}\n"
}

type ownerCase struct {
	name, archive string
	want          verdict
}

func checkOwners(t *testing.T, cases []ownerCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if got := ownerIn(t, write(t, common+c.archive)); got != c.want {
				t.Errorf("got %+v, want %+v", got, c.want)
			}
		})
	}
}
