package main

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"
	"golang.org/x/tools/txtar"
)

// A fixture is a txtar archive of a checkout. Its comment has a line for each type:
//
//	acme_server name port:number keys:list ids:listed tags:map arn:computed token:secret zone:required region:defaulted disk.type
//	data.acme_server name
//	ephemeral.acme_token role
type fixture struct{ *txtar.Archive }

func parseFixture(text string) fixture { return fixture{txtar.Parse([]byte(text))} }

// provider returns the types. Their Read is the one under the type's name, if there is one.
func (f fixture) provider(reads map[string]sdk.ReadContextFunc) *sdk.Provider {
	p := &sdk.Provider{ResourcesMap: map[string]*sdk.Resource{}, DataSourcesMap: map[string]*sdk.Resource{}}
	for line := range strings.Lines(string(f.Comment)) {
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		r := &sdk.Resource{Schema: map[string]*sdk.Schema{}, ReadContext: sdk.NoopContext}
		if read := reads[words[0]]; read != nil {
			r.ReadContext = read
		}
		for _, attribute := range words[1:] {
			addAttribute(r, attribute)
		}
		if name, ok := strings.CutPrefix(words[0], "data."); ok {
			p.DataSourcesMap[name] = r
			continue
		}
		r.CreateContext, r.UpdateContext, r.DeleteContext = sdk.NoopContext, sdk.NoopContext, sdk.NoopContext
		p.ResourcesMap[words[0]] = r
	}
	return p
}

func addAttribute(r *sdk.Resource, attribute string) {
	if block, rest, ok := strings.Cut(attribute, "."); ok {
		if r.Schema[block] == nil {
			r.Schema[block] = &sdk.Schema{Type: sdk.TypeList, Optional: true, Elem: &sdk.Resource{Schema: map[string]*sdk.Schema{}}}
		}
		addAttribute(r.Schema[block].Elem.(*sdk.Resource), rest)
		return
	}
	name, form, _ := strings.Cut(attribute, ":")
	s := &sdk.Schema{Type: sdk.TypeString, Required: form == "required", Optional: form != "computed" && form != "required", Computed: form == "computed" || form == "defaulted", Sensitive: form == "secret"}
	switch form {
	case "number":
		s.Type = sdk.TypeInt
	case "list":
		s.Type, s.Elem = sdk.TypeList, &sdk.Schema{Type: sdk.TypeString}
	case "listed":
		s = &sdk.Schema{Type: sdk.TypeList, Computed: true, Elem: &sdk.Schema{Type: sdk.TypeString}}
	case "map":
		s.Type, s.Elem = sdk.TypeMap, &sdk.Schema{Type: sdk.TypeString}
	}
	r.Schema[name] = s
}

// schemaJSON returns what `terraform providers schema -json` prints for the types.
func (f fixture) schemaJSON(t testing.TB) []byte {
	t.Helper()
	describe := func(types map[string]*sdk.Resource) map[string]*tfjson.Schema {
		schemas := map[string]*tfjson.Schema{}
		for name, r := range types {
			block := blockOf(r)
			block.Attributes["id"] = &tfjson.SchemaAttribute{AttributeType: cty.String, Optional: true, Computed: true}
			schemas[name] = &tfjson.Schema{Block: block}
		}
		return schemas
	}
	p := f.provider(nil)
	ephemeral := map[string]*sdk.Resource{} // the SDK has none, so they only lend their schemas
	for name, r := range p.ResourcesMap {
		if rest, ok := strings.CutPrefix(name, "ephemeral."); ok {
			ephemeral[rest] = r
			delete(p.ResourcesMap, name)
		}
	}
	text, err := json.Marshal(tfjson.ProviderSchemas{FormatVersion: "1.0", Schemas: map[string]*tfjson.ProviderSchema{
		"example.com/acme/acme": {ResourceSchemas: describe(p.ResourcesMap), DataSourceSchemas: describe(p.DataSourcesMap), EphemeralResourceSchemas: describe(ephemeral)},
	}})
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func blockOf(r *sdk.Resource) *tfjson.SchemaBlock {
	types := map[sdk.ValueType]cty.Type{sdk.TypeString: cty.String, sdk.TypeInt: cty.Number, sdk.TypeList: cty.List(cty.String), sdk.TypeMap: cty.Map(cty.String)}
	block := &tfjson.SchemaBlock{Attributes: map[string]*tfjson.SchemaAttribute{}, NestedBlocks: map[string]*tfjson.SchemaBlockType{}}
	for name, s := range r.Schema {
		if nested, ok := s.Elem.(*sdk.Resource); ok {
			block.NestedBlocks[name] = &tfjson.SchemaBlockType{NestingMode: tfjson.SchemaNestingModeList, Block: blockOf(nested)}
		} else {
			block.Attributes[name] = &tfjson.SchemaAttribute{AttributeType: types[s.Type], Required: s.Required, Optional: s.Optional, Computed: s.Computed, Sensitive: s.Sensitive}
		}
	}
	return block
}

// checkout writes the files and schema.json to a new folder, and makes that the current one.
func (f fixture) checkout(t testing.TB) {
	t.Helper()
	t.Chdir(t.TempDir())
	write(t, "schema.json", f.schemaJSON(t))
	for _, file := range f.Files {
		write(t, file.Name, file.Data)
	}
}

func write(t testing.TB, name string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, data, 0o666); err != nil {
		t.Fatal(err)
	}
}

func read(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

type result struct {
	status         int
	stdout, stderr string
}

// suggestWith runs the command on the schema of the current checkout.
func suggestWith(args ...string) result {
	return command(nil, append([]string{"-schema", "schema.json"}, args...)...)
}

// want checks the draft and its explanation, with their spaces collapsed. A text that starts with !
// must be in neither. Each check's first line starts with "live", "doubted" or "blocked".
func want(t *testing.T, archive string, texts ...string) {
	t.Helper()
	parseFixture(archive).checkout(t)
	explained, drafted := suggestWith("-explain"), suggestWith("-o", "-")
	var got strings.Builder
	marks := map[string]string{"Checks": "live ", "Left out, unless you accept them": "doubted ", "Left out, unless you mend them": "blocked "}
	mark := ""
	for line := range strings.Lines(explained.stdout) {
		if heading, _, _ := strings.Cut(line, " ("); !strings.HasPrefix(line, " ") {
			mark = marks[heading]
		} else if !strings.HasPrefix(line, "    ") {
			got.WriteString(mark)
		}
		got.WriteString(strings.TrimLeft(line, " "))
	}
	for line := range strings.Lines(drafted.stdout + drafted.stderr) {
		got.WriteString(strings.Join(strings.Fields(line), " ") + "\n")
	}
	for _, text := range texts {
		text, unwanted := strings.CutPrefix(text, "!")
		if strings.Contains(got.String(), text) == unwanted {
			t.Errorf("has %q: %t, in\n%s", text, unwanted, &got)
		}
	}
}

func command(stdin []byte, args ...string) result {
	var stdout, stderr strings.Builder
	status := run(context.Background(), args, bytes.NewReader(stdin), &stdout, &stderr)
	return result{status, stdout.String(), stderr.String()}
}
