package dropin_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
)

func TestMain(m *testing.M) { clitest.Main(m, nil) }

// onSDK returns a provider without checks that uses much of the SDK.
func onSDK() *sdk.Provider {
	text := func() *sdk.Schema { return &sdk.Schema{Type: sdk.TypeString, Optional: true} }
	write := func(_ context.Context, d *sdk.ResourceData, meta any) diag.Diagnostics {
		if d.Get("size") == 7 {
			return diag.Diagnostics{{Summary: "Unlucky", AttributePath: cty.GetAttrPath("size")}}
		}
		d.SetId(strings.ToLower(d.Get("name").(string)))
		identity, _ := d.Identity()
		return diag.FromErr(errors.Join(identity.Set("name", d.Id()), d.Set("note", fmt.Sprint(meta, d.Timeout(sdk.TimeoutCreate)))))
	}
	thing := &sdk.Resource{
		Description:   "A thing.",
		SchemaVersion: 1,
		StateUpgraders: []sdk.StateUpgrader{{
			Type: cty.Object(map[string]cty.Type{"id": cty.String, "title": cty.String}),
			Upgrade: func(_ context.Context, old map[string]any, meta any) (map[string]any, error) {
				return map[string]any{"id": old["id"], "name": old["title"], "note": meta}, nil
			},
		}},
		Identity: &sdk.ResourceIdentity{
			Version: 1,
			SchemaFunc: func() map[string]*sdk.Schema {
				return map[string]*sdk.Schema{"name": {Type: sdk.TypeString, RequiredForImport: true}}
			},
			IdentityUpgraders: []sdk.IdentityUpgrader{{Upgrade: func(_ context.Context, old map[string]any, _ any) (map[string]any, error) {
				return map[string]any{"name": old["title"]}, nil
			}}},
		},
		Importer:      &sdk.ResourceImporter{StateContext: sdk.ImportStatePassthroughWithIdentity("name")},
		Timeouts:      &sdk.ResourceTimeout{Create: sdk.DefaultTimeout(time.Minute)},
		CreateContext: write,
		UpdateContext: write,
		DeleteContext: sdk.NoopContext,
		ReadContext: func(_ context.Context, d *sdk.ResourceData, _ any) diag.Diagnostics {
			identity, _ := d.Identity()
			return diag.FromErr(identity.Set("name", d.Id()))
		},
		CustomizeDiff: func(_ context.Context, d *sdk.ResourceDiff, _ any) error {
			switch {
			case d.Get("size") == 8:
				return cty.GetAttrPath("size").NewErrorf("too big")
			case d.HasChange("size"):
				return d.SetNewComputed("note")
			}
			return nil
		},
		Schema: map[string]*sdk.Schema{
			"name":   {Type: sdk.TypeString, Required: true, ForceNew: true, StateFunc: func(v any) string { return strings.ToLower(v.(string)) }},
			"size":   {Type: sdk.TypeInt, Optional: true, Default: 1, ValidateFunc: validation.IntBetween(1, 9)},
			"note":   {Type: sdk.TypeString, Computed: true},
			"old":    {Type: sdk.TypeBool, Optional: true, Deprecated: "Do without."},
			"secret": {Type: sdk.TypeString, Optional: true, Sensitive: true, WriteOnly: true},
			"tags":   {Type: sdk.TypeMap, Optional: true, Elem: sdk.TypeString},
			"zones":  {Type: sdk.TypeSet, Optional: true, Elem: &sdk.Schema{Type: sdk.TypeString}},
			"rule": {Type: sdk.TypeSet, Optional: true, Elem: &sdk.Resource{SchemaFunc: func() map[string]*sdk.Schema {
				return map[string]*sdk.Schema{"port": {Type: sdk.TypeInt, Required: true}, "label": text()}
			}}},
		},
	}
	return &sdk.Provider{
		Schema:             map[string]*sdk.Schema{"region": {Type: sdk.TypeString, Optional: true, Default: "north"}},
		ProviderMetaSchema: map[string]*sdk.Schema{"module": text()},
		ConfigureContextFunc: func(_ context.Context, d *sdk.ResourceData) (any, diag.Diagnostics) {
			if d.Get("region") == "nowhere" {
				return nil, diag.Errorf("No such region")
			}
			return d.Get("region"), diag.Diagnostics{{Severity: diag.Warning, Summary: "Configured"}}
		},
		ResourcesMap: map[string]*sdk.Resource{"acme_thing": thing},
		DataSourcesMap: map[string]*sdk.Resource{"acme_region": {
			DeprecationMessage: "Do without.",
			ReadContext: func(_ context.Context, d *sdk.ResourceData, meta any) diag.Diagnostics {
				d.SetId(meta.(string))
				return nil
			},
		}},
	}
}

// onPreflight returns what the source of onSDK would build with its imports
// changed. It copies by field name, so that it shares no code with what is tested.
func onPreflight() *schema.Provider {
	return convert(reflect.ValueOf(onSDK()), reflect.TypeFor[*schema.Provider]()).Interface().(*schema.Provider)
}

func convert(v reflect.Value, to reflect.Type) reflect.Value {
	if v.Kind() == reflect.Interface {
		switch v.Interface().(type) {
		case *sdk.Schema:
			return convert(v.Elem(), reflect.TypeFor[*schema.Schema]())
		case *sdk.Resource:
			return convert(v.Elem(), reflect.TypeFor[*schema.Resource]())
		}
	}
	switch {
	case v.Type() == to:
		return v
	case v.IsZero():
		return reflect.Zero(to)
	case v.Kind() == reflect.Func:
		return reflect.MakeFunc(to, func([]reflect.Value) []reflect.Value { return []reflect.Value{convert(v.Call(nil)[0], to.Out(0))} })
	case v.Kind() == reflect.Map:
		m := reflect.MakeMap(to)
		for key, elem := range v.Seq2() {
			m.SetMapIndex(key, convert(elem, to.Elem()))
		}
		return m
	}
	p := reflect.New(to.Elem())
	for i := range v.Elem().NumField() {
		field, value := v.Elem().Type().Field(i), v.Elem().Field(i)
		if field.IsExported() {
			target := p.Elem().FieldByName(field.Name)
			target.Set(convert(value, target.Type()))
		}
	}
	return p
}
