package provider

import (
	"context"
	"errors"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/api"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// crud stores a resource's attributes as the fields of an API object. Nothing
// in this file is particular to Preflight.
type crud struct {
	kind api.Kind
	key  []string // the attributes that, joined by "/", make the object's name and the ID
}

func withCRUD(kind api.Kind, key []string, r *schema.Resource) *schema.Resource {
	c := crud{kind: kind, key: key}
	r.CreateContext, r.ReadContext, r.DeleteContext = c.create, c.read, c.delete
	r.Importer = &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext}
	for _, s := range r.Schema {
		if !s.ForceNew {
			r.UpdateContext = c.update
		}
	}
	return r
}

func (c crud) create(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	object := expand(d, c.key...)
	if err := meta.(*api.Client).Create(ctx, c.kind, object); err != nil {
		return diag.FromErr(err)
	}
	d.SetId(object.Name)
	return nil
}

func (c crud) read(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	object, err := meta.(*api.Client).Get(ctx, c.kind, d.Id())
	if api.IsNotFound(err) {
		d.SetId("")
		return nil
	}
	if err != nil {
		return diag.FromErr(err)
	}
	for i, part := range strings.SplitN(object.Name, "/", len(c.key)) {
		err = errors.Join(err, d.Set(c.key[i], part))
	}
	for name, value := range object.Fields {
		err = errors.Join(err, d.Set(name, value))
	}
	return diag.FromErr(err)
}

func (c crud) update(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	err := meta.(*api.Client).Update(ctx, c.kind, expand(d, c.key...))
	d.Partial(err != nil) // A refused change must not reach the state.
	return diag.FromErr(err)
}

func (c crud) delete(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	if err := meta.(*api.Client).Delete(ctx, c.kind, d.Id()); !api.IsNotFound(err) {
		return diag.FromErr(err)
	}
	return nil
}

// expand returns the resource as the API takes it, named by the attributes in key.
func expand(d *schema.ResourceData, key ...string) api.Object {
	var name []string
	for _, attribute := range key {
		name = append(name, d.Get(attribute).(string))
	}
	fields := map[string]any{}
	for attribute := range d.GetRawConfig().Type().AttributeTypes() {
		value, ok := d.GetOk(attribute)
		if set, isSet := value.(*schema.Set); isSet {
			value = set.List()
		}
		if ok && attribute != "id" {
			fields[attribute] = value
		}
	}
	return api.Object{Name: strings.Join(name, "/"), Fields: fields}
}
