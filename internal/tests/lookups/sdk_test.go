package lookups

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

type attributes = map[string]*schema.Schema

func optional(t schema.ValueType) *schema.Schema { return &schema.Schema{Type: t, Optional: true} }
func computed(t schema.ValueType) *schema.Schema { return &schema.Schema{Type: t, Computed: true} }
func sensitive() *schema.Schema {
	return &schema.Schema{Type: schema.TypeString, Computed: true, Sensitive: true}
}

func sdkProvider(a *api) *schema.Provider {
	return &schema.Provider{
		ResourcesMap:   map[string]*schema.Resource{"test_subnet": sdkSubnet(a), "test_route": sdkRoute(a), "test_server": sdkServer()},
		DataSourcesMap: map[string]*schema.Resource{"test_subnet": sdkFinder(a), "test_subnets": sdkListing(a)},
	}
}

func sdkResource(m attributes, read schema.ReadContextFunc) *schema.Resource {
	return &schema.Resource{
		Schema: m, ReadContext: read, CreateContext: schema.NoopContext, UpdateContext: schema.NoopContext, DeleteContext: schema.NoopContext,
		Importer: &schema.ResourceImporter{StateContext: func(context.Context, *schema.ResourceData, any) ([]*schema.ResourceData, error) {
			panic("the importer was called")
		}},
	}
}

func sdkServer() *schema.Resource {
	return sdkResource(attributes{"region": optional(schema.TypeString), "subnet": optional(schema.TypeString), "number": optional(schema.TypeInt)}, schema.NoopContext)
}

// sdkAnswer ends a read with what the API has said.
func sdkAnswer(d *schema.ResourceData, found bool, err error) diag.Diagnostics {
	if err != nil {
		return diag.Diagnostics{{Severity: diag.Warning, Summary: "Old API"}, {Summary: "Cannot read", Detail: err.Error()}}
	}
	if !found {
		d.SetId("")
	}
	return nil
}

func sdkSubnet(a *api) *schema.Resource {
	r := sdkResource(attributes{
		"name":   {Type: schema.TypeString, Required: true},
		"region": {Type: schema.TypeString, Optional: true, Default: "one"},
		"token":  sensitive(),
		"rule":   {Type: schema.TypeList, Optional: true, Elem: &schema.Resource{Schema: attributes{"port": optional(schema.TypeInt)}}},
	}, func(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		if d.GetRawState().GetAttr("rule").LengthInt() > 0 || d.Timeout(schema.TimeoutRead) <= 0 { // it panics on null
			return diag.Errorf("the state is not empty")
		}
		found, err := a.has(ctx, d.Get("region").(string), cmp.Or(d.Get("name").(string), d.Id()))
		return sdkAnswer(d, found, errors.Join(err, d.Set("token", token)))
	})
	r.Timeouts = &schema.ResourceTimeout{Read: schema.DefaultTimeout(time.Hour)}
	r.SchemaVersion = 1
	r.StateUpgraders = []schema.StateUpgrader{{
		Type:    r.CoreConfigSchema().ImpliedType(),
		Upgrade: func(context.Context, object, any) (object, error) { panic("the state was upgraded") },
	}}
	return r
}

func sdkRoute(a *api) *schema.Resource {
	r := sdkResource(attributes{"note": optional(schema.TypeString)}, func(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		identity := must(d.Identity())
		region := cmp.Or(identity.Get("region").(string), "one")
		found, err := a.has(ctx, region, identity.Get("route").(string))
		return sdkAnswer(d, found, errors.Join(err, identity.Set("region", region)))
	})
	r.Identity = &schema.ResourceIdentity{SchemaFunc: func() attributes {
		return attributes{"route": {Type: schema.TypeString, RequiredForImport: true}, "region": {Type: schema.TypeString, OptionalForImport: true}}
	}}
	return r
}

func sdkFinder(a *api) *schema.Resource {
	return &schema.Resource{
		Schema: attributes{
			"name":   {Type: schema.TypeString, Optional: true, ValidateFunc: validation.StringDoesNotContainAny(" ")},
			"region": {Type: schema.TypeString, Optional: true, Default: "one"},
			"number": optional(schema.TypeInt),
			"token":  sensitive(),
			"filter": {Type: schema.TypeSet, Optional: true, Elem: &schema.Resource{Schema: attributes{
				"values": {Type: schema.TypeList, Required: true, Elem: &schema.Schema{Type: schema.TypeString}},
			}}},
		},
		ReadContext: func(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			name := cmp.Or(d.Get("name").(string), strconv.Itoa(d.Get("number").(int)))
			for _, filter := range d.Get("filter").(*schema.Set).List() {
				name = filter.(object)["values"].([]any)[0].(string)
			}
			d.SetId(name)
			found, err := a.has(ctx, d.Get("region").(string), name)
			return sdkAnswer(d, found, errors.Join(err, d.Set("token", token)))
		},
	}
}

func sdkListing(a *api) *schema.Resource {
	return &schema.Resource{
		Schema: attributes{
			"region": {Type: schema.TypeString, Optional: true, Default: "one"},
			"tokens": {Type: schema.TypeSet, Computed: true, Sensitive: true, Elem: &schema.Schema{Type: schema.TypeString}},
			"subnets": {Type: schema.TypeList, Computed: true, Elem: &schema.Resource{Schema: attributes{
				"name": computed(schema.TypeString), "number": computed(schema.TypeInt),
			}}},
		},
		ReadContext: func(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			all, err := a.list(ctx, d.Get("region").(string))
			var listed []any
			for _, s := range all {
				listed = append(listed, object{"name": s.name, "number": s.number})
			}
			d.SetId("all")
			return sdkAnswer(d, all != nil, errors.Join(err, d.Set("subnets", listed), d.Set("tokens", []any{token})))
		},
	}
}
