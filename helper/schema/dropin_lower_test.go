package schema_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/acctest/harnesstest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fieldtest"
)

func TestDropinLoweringCarriesEveryField(t *testing.T) {
	fieldtest.Carried(t, func(s *schema.Schema) any { return s.SDK() })
	fieldtest.Carried(t, func(r *schema.Resource) any { return (&schema.Schema{Elem: r}).SDK().Elem })
	fieldtest.Carried(t, func(r *schema.Resource) any { return r.SDK() }, "SchemaFunc") // it may hide checks, so it adds a chain
	fieldtest.Carried(t, func(p *schema.Provider) any { return p.SDK() })
	fieldtest.Carried(t, func(id *schema.ResourceIdentity) any { return (&schema.Resource{Identity: id}).SDK().Identity })
}

func TestDropinFromSDKCarriesEveryField(t *testing.T) {
	fieldtest.Carried(t, func(s *sdk.Schema) any { return schema.FromSDK[schema.Schema](s).SDK() })
	fieldtest.Carried(t, func(r *sdk.Resource) any {
		return (&schema.Schema{Elem: schema.FromSDK[schema.Resource](r)}).SDK().Elem
	})
	fieldtest.Carried(t, func(id *sdk.ResourceIdentity) any {
		return schema.FromSDK[schema.Resource](&sdk.Resource{Identity: id}).SDK().Identity
	})
	if got := schema.FromSDK[schema.Schema]((*sdk.Schema)(nil)); got != nil {
		t.Errorf("FromSDK(nil) = %v", got)
	}
}

func TestDropinCheckInsideALibrarysSchema(t *testing.T) {
	library := dropinFirewall()
	r := schema.FromSDK[schema.Resource](library)
	port := r.Schema["rules"].Elem.(*schema.Resource).Schema["port"]
	port.Description = "edited"
	port.NetworkValidateFunc = func(string, any, any) ([]string, []error) { return nil, []error{errors.New("closed")} }

	config := terraform.NewResourceConfigRaw(map[string]any{"name": "a", "rules": []any{map[string]any{"port": 1}}})
	if _, err := r.Diff(t.Context(), nil, config, "meta"); !strings.Contains(dropinText(err), "closed") {
		t.Errorf("got %v, want the check's error", err)
	}
	dropinSame(t, "the library's description", library.Schema["rules"].Elem.(*sdk.Resource).Schema["port"].Description, "")
}

func TestDropinElemThatIsNotOursPassesThrough(t *testing.T) {
	for _, elem := range []any{nil, schema.TypeInt, &sdk.Schema{Type: sdk.TypeInt}, &sdk.Resource{}} {
		if got := (&schema.Schema{Type: schema.TypeList, Elem: elem}).SDK().Elem; got != elem {
			t.Errorf("Elem %#v became %#v", elem, got)
		}
	}
}

func TestDropinStructsHaveNoHiddenState(t *testing.T) {
	for _, typ := range []reflect.Type{reflect.TypeFor[schema.Schema](), reflect.TypeFor[schema.Resource](), reflect.TypeFor[schema.ResourceIdentity]()} {
		for _, field := range reflect.VisibleFields(typ) {
			if !field.IsExported() {
				t.Errorf("%s has the hidden field %s", typ, field.Name)
			}
		}
	}

	build := func() *schema.Resource {
		return &schema.Resource{Schema: map[string]*schema.Schema{"names": {
			Type: schema.TypeSet, Optional: true,
			Elem: &schema.Schema{Type: schema.TypeString, NetworkValidators: []schema.NetworkValidator{&dropinValidator{}}},
		}}}
	}
	r := build()
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_thing": r}}
	_, err := r.Diff(t.Context(), nil, terraform.NewResourceConfigRaw(map[string]any{"names": []any{"a"}}), "meta")
	_, schemaErr := p.GRPCProvider().GetProviderSchema(t.Context(), &tfprotov5.GetProviderSchemaRequest{})
	if err := errors.Join(err, schemaErr, p.InternalValidate()); err != nil {
		t.Fatal(err)
	}
	if p.ResourcesMap["acme_thing"] != r || !reflect.DeepEqual(r, build()) {
		t.Errorf("use changed the resource to %#v", r)
	}
}

// dropinConfigure configures a provider that has no attributes.
func dropinConfigure(t *testing.T, server tfprotov5.ProviderServer) {
	t.Helper()
	config, _ := tfprotov5.NewDynamicValue(tftypes.Object{}, tftypes.NewValue(tftypes.Object{}, map[string]tftypes.Value{}))
	resp, err := server.ConfigureProvider(t.Context(), &tfprotov5.ConfigureProviderRequest{TerraformVersion: "1.2.3", Config: &config})
	if err != nil || len(resp.Diagnostics) > 0 {
		t.Errorf("configuring: %v, %v", resp, err)
	}
}

// dropinImporter returns a resource whose import fails with what say returns.
func dropinImporter(say func(meta any) string) *schema.Resource {
	return &schema.Resource{Importer: &schema.ResourceImporter{
		StateContext: func(_ context.Context, _ *schema.ResourceData, meta any) ([]*schema.ResourceData, error) {
			return nil, errors.New(say(meta))
		},
	}}
}

func dropinImport(t *testing.T, server tfprotov5.ProviderServer, typeName string) string {
	t.Helper()
	resp, err := server.ImportResourceState(t.Context(), &tfprotov5.ImportResourceStateRequest{TypeName: typeName, ID: "id"})
	if err != nil || len(resp.Diagnostics) != 1 {
		t.Fatalf("importing: %v, %v", resp, err)
	}
	return resp.Diagnostics[0].Summary
}

func TestDropinEditsBetweenServersTakeEffect(t *testing.T) {
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{}}
	for _, word := range []string{"first", "second"} {
		p.ConfigureContextFunc = func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) { return word, nil }
		p.ResourcesMap[word] = dropinImporter(func(meta any) string { return meta.(string) })
		server := schema.NewGRPCProviderServer(p)
		dropinConfigure(t, server)
		dropinSame(t, "import", dropinImport(t, server, word), word)
	}
}

func TestDropinProviderCopiedByValue(t *testing.T) {
	p := harnesstest.Provider()
	dropinConfigure(t, p.GRPCProvider())
	copied := *p // go vet objects if this copies a lock
	dropinSame(t, "the copy's meta", copied.Meta(), harnesstest.Meta)

	copied.ResourcesMap = map[string]*schema.Resource{"acme_other": dropinImporter(func(any) string { return "the copy's" })}
	dropinSame(t, "import", dropinImport(t, copied.GRPCProvider(), "acme_other"), "the copy's")
	dropinSame(t, "the original's resource", p.Resources()[0].Name, "acme_thing")
}

func TestDropinProviderAndServerAgree(t *testing.T) {
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{
		"acme_thing": dropinImporter(func(meta any) string { return meta.(string) }),
	}}
	server := schema.NewGRPCProviderServer(p)
	p.SetMeta("early")
	dropinSame(t, "meta set after the server was built", dropinImport(t, server, "acme_thing"), "early")

	var inside []any
	p.ConfigureContextFunc = func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) {
		inside = []any{p.TerraformVersion, p.UserAgent("acme", "1"), p.Meta()}
		return "configured", nil
	}
	server = schema.NewGRPCProviderServer(p)
	dropinConfigure(t, server)
	agent := (&sdk.Provider{TerraformVersion: "1.2.3"}).UserAgent("acme", "1")
	dropinSame(t, "inside the configure function", inside, []any{"1.2.3", agent, "early"})
	dropinSame(t, "after it", []any{p.TerraformVersion, p.Meta()}, []any{"1.2.3", "configured"})

	p.SetMeta("late")
	dropinSame(t, "meta set after configuring", dropinImport(t, server, "acme_thing"), "late")
}

func TestDropinCheckOnComputedOnlyCopyIsIgnored(t *testing.T) {
	p := harnesstest.Provider()
	name := *p.ResourcesMap["acme_thing"].Schema["name"]
	name.Required, name.ForceNew, name.Computed = false, false, true
	source := &schema.Resource{
		Schema: map[string]*schema.Schema{"name": &name},
		ReadContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			d.SetId("id")
			return diag.FromErr(d.Set("name", "bad"))
		},
	}
	p.DataSourcesMap = map[string]*schema.Resource{"acme_thing": source}
	if err := p.InternalValidate(); err != nil {
		t.Error(err)
	}
	if state, diags := source.ReadDataApply(t.Context(), nil, harnesstest.Meta); len(diags) > 0 || state.Attributes["name"] != "bad" {
		t.Errorf("got %v, %v", state, diags)
	}
}

func TestDropinCoreConfigSchema(t *testing.T) {
	r := harnesstest.Provider().ResourcesMap["acme_thing"]
	dropinSame(t, "type", r.CoreConfigSchema().ImpliedType(), cty.Object(map[string]cty.Type{"id": cty.String, "name": cty.String}))
	dropinSame(t, "through SDK()", r.SDK().CoreConfigSchema().Attributes["name"].Required, true)
}

func TestDropinOptionalInterfacesAreKept(t *testing.T) {
	theirs := reflect.TypeOf(new(sdk.Provider).GRPCProvider())
	for _, server := range []any{harnesstest.Provider().GRPCProvider(), schema.Wrap(&sdk.Provider{}, schema.Settings{})} {
		for _, optional := range []reflect.Type{reflect.TypeFor[tfprotov5.ListResourceServer](), reflect.TypeFor[tfprotov5.ActionServer]()} {
			if got, want := reflect.TypeOf(server).Implements(optional), theirs.Implements(optional); got != want {
				t.Errorf("%T implements %s: %t, want %t", server, optional, got, want)
			}
		}
	}
}

// dropinSet assigns to a variable until the test ends. Its caller must not be parallel.
func dropinSet[T any](t *testing.T, variable *T, value T) {
	old := *variable
	*variable = value
	t.Cleanup(func() {
		*variable = old
		new(schema.Resource).SDK() // forwards it
	})
}

func dropinDescriptions(t *testing.T) []any {
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_thing": {
		Description: "thing",
		Schema:      map[string]*schema.Schema{"a": {Type: schema.TypeInt, Optional: true, Default: 7, Description: "a"}},
	}}}
	resp, _ := p.GRPCProvider().GetProviderSchema(t.Context(), &tfprotov5.GetProviderSchemaRequest{})
	block := resp.ResourceSchemas["acme_thing"].Block
	return []any{block.DescriptionKind, block.Description, block.Attributes[0].Description}
}

func TestDropinVariablesAreForwarded(t *testing.T) {
	dropinSet(t, &schema.DescriptionKind, schema.StringMarkdown)
	dropinSet(t, &schema.ResourceDescriptionBuilder, func(r *schema.Resource) string { return "A " + r.Description })
	for _, label := range []string{"default", "otherwise"} { // two closures of one function
		dropinSet(t, &schema.SchemaDescriptionBuilder, func(s *schema.Schema) string { return fmt.Sprint(label, " ", s.Default) })
		var wg sync.WaitGroup
		for range 4 {
			wg.Go(func() {
				dropinSame(t, "descriptions", dropinDescriptions(t), []any{tfprotov5.StringKindMarkdown, "A thing", label + " 7"})
			})
		}
		wg.Wait()
	}
}

func TestDropinTheSDKsVariablesAreLeftAlone(t *testing.T) {
	dropinSet(t, &sdk.DescriptionKind, sdk.StringMarkdown)
	dropinSet(t, &sdk.SchemaDescriptionBuilder, func(*sdk.Schema) string { return "theirs" })
	dropinSame(t, "descriptions", dropinDescriptions(t), []any{tfprotov5.StringKindMarkdown, "thing", "theirs"})
}

func TestDropinReservedNamesAreForwarded(t *testing.T) {
	name := map[string]*schema.Schema{"name": {Type: schema.TypeString, Optional: true}}
	for variable, p := range map[*[]string]func() *schema.Provider{
		&schema.ReservedResourceFields: harnesstest.Provider,
		&schema.ReservedProviderFields: func() *schema.Provider { return &schema.Provider{Schema: name} },
		&schema.ReservedDataSourceFields: func() *schema.Provider {
			return &schema.Provider{DataSourcesMap: map[string]*schema.Resource{"acme_thing": {Schema: name, ReadContext: schema.NoopContext}}}
		},
	} {
		dropinSet(t, variable, append(slices.Clone(*variable), "name"))
		if err := p().InternalValidate(); !strings.Contains(dropinText(err), "reserved") {
			t.Errorf("got %v, want the name refused", err)
		}
		(*variable)[len(*variable)-1] = "other" // an edit in place counts too
		if err := p().InternalValidate(); err != nil {
			t.Error(err)
		}
	}
}
