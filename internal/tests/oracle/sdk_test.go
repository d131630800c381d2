package oracle_test

import (
	"context"
	"fmt"
	"os"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// sdkProvider is the SDKv2 half, whose checks are in its schema.
func sdkProvider(checks map[string]preflight.Checks) *schema.Provider {
	p := &schema.Provider{
		ResourcesMap: map[string]*schema.Resource{},
		ConfigureContextFunc: func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) {
			return client(os.Getenv(endpointVariable)), nil
		},
	}
	for _, k := range kinds {
		for _, resourceType := range k.sdkTypes {
			r := sdkResource{k}
			p.ResourcesMap[resourceType] = &schema.Resource{
				Schema: r.schema(checks[k.name]), Rules: checks[k.name].Rules,
				CreateContext: r.create, ReadContext: r.read, UpdateContext: r.update, DeleteContext: r.delete,
				Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
			}
		}
	}
	return p
}

type sdkResource struct{ kind }

func (r sdkResource) schema(checks preflight.Checks) map[string]*schema.Schema {
	attributes := map[string]*schema.Schema{}
	for _, name := range r.attributes() {
		a := checks.Attributes[name]
		attributes[name] = &schema.Schema{
			Type: schema.TypeString, Optional: isOptional(name), Required: !isOptional(name), ForceNew: r.forcesNew(name),
			Provides: a.Provides, ProvidesIn: a.ProvidesIn,
			NetworkValidators: a.NetworkValidators, NetworkValidateFunc: a.NetworkValidateFunc,
		}
	}
	if r.sized {
		attributes["size"].Type = schema.TypeInt
	}
	return attributes
}

// values returns those before and after the change.
func (r sdkResource) values(d *schema.ResourceData) (prior, planned values) {
	prior, planned = values{}, values{}
	for _, name := range r.attributes() {
		before, after := d.GetChange(name)
		prior[name], planned[name] = fmt.Sprint(before), fmt.Sprint(after)
	}
	return prior, planned
}

func (r sdkResource) create(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	_, planned := r.values(d)
	id, err := meta.(client).create(ctx, r.kind, planned)
	d.SetId(id)
	return diag.FromErr(err)
}

func (r sdkResource) read(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	v, err := meta.(client).read(ctx, r.kind, d.Id())
	if err != nil {
		return diag.FromErr(err)
	}
	if v == nil {
		d.SetId("")
	}
	for name, text := range v {
		var value any = text
		if name == "size" {
			value = v.Size()
		}
		if err := d.Set(name, value); err != nil {
			return diag.FromErr(err)
		}
	}
	return nil
}

func (r sdkResource) update(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	prior, planned := r.values(d)
	err := meta.(client).update(ctx, r.kind, d.Id(), prior, planned)
	d.Partial(err != nil)
	return diag.FromErr(err)
}

func (r sdkResource) delete(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	return diag.FromErr(meta.(client).delete(ctx, r.kind, d.Id()))
}
