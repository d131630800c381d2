package fronts

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

func (p Provider) sdkProvider(checked bool) *schema.Provider {
	provider := &schema.Provider{
		Schema: map[string]*schema.Schema{}, ResourcesMap: map[string]*schema.Resource{}, DataSourcesMap: map[string]*schema.Resource{},
		ConfigureContextFunc: func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) { return p.Meta, nil },
	}
	for _, name := range p.Arguments {
		provider.Schema[name] = &schema.Schema{Type: schema.TypeString, Optional: true}
	}
	if checked {
		provider.Preflight = p.Settings
	}
	for name, t := range p.Types {
		if !checked {
			t.Checks = preflight.Checks{}
		}
		r := &schema.Resource{Schema: withChecks(t.Attributes, "", t.Checks), Rules: t.Checks.Rules, Derived: t.Checks.Derived}
		if t.ReadOnly {
			r.ReadContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics { d.SetId("id"); return nil }
			provider.DataSourcesMap[name] = r
			continue
		}
		if t.Private {
			r.Timeouts = &schema.ResourceTimeout{Create: schema.DefaultTimeout(time.Hour)}
		}
		crud := sdkCRUD{name, t, p.Store}
		r.CreateContext, r.ReadContext, r.UpdateContext, r.DeleteContext = crud.write, crud.read, crud.write, crud.delete
		r.Importer = &schema.ResourceImporter{StateContext: importByName}
		provider.ResourcesMap[name] = r
	}
	return provider
}

// withChecks returns a copy of the attributes under a path, with their checks.
func withChecks(attributes map[string]*schema.Schema, path string, checks preflight.Checks) map[string]*schema.Schema {
	copied := map[string]*schema.Schema{}
	for name, original := range attributes {
		s, at := *original, strings.TrimPrefix(path+"."+name, ".")
		a := checks.Attributes[at]
		s.NetworkValidateFunc, s.NetworkValidators, s.Provides, s.ProvidesIn = a.NetworkValidateFunc, a.NetworkValidators, a.Provides, a.ProvidesIn
		s.Exposes, s.Changes = a.Exposes, a.Changes
		if block, ok := s.Elem.(*schema.Resource); ok {
			s.Elem = &schema.Resource{Schema: withChecks(block.Schema, at, checks)}
		}
		copied[name] = &s
	}
	return copied
}

type sdkCRUD struct {
	typeName string
	Type
	store Store
}

func objects(d *schema.ResourceData) (old, next Object) {
	oldName, name := d.GetChange("name")
	oldSize, size := d.GetChange("size")
	old.Name, next.Name = oldName.(string), name.(string)
	old.Size, _ = oldSize.(int)
	next.Size, _ = size.(int)
	return old, next
}

func (c sdkCRUD) write(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	old, next := objects(d)
	err := c.store.Write(ctx, c.typeName, old, next)
	if d.Partial(err != nil); err == nil && d.Id() == "" {
		d.SetId("id-" + next.Name)
	}
	return diag.FromErr(err)
}

func (c sdkCRUD) read(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	name := d.Get("name").(string)
	if found, err := c.store.Has(ctx, c.typeName, name); err != nil {
		return diag.FromErr(err)
	} else if !found {
		d.SetId("")
		return nil
	}
	drift, err := c.drift(ctx, name)
	for attribute, v := range drift {
		err = errors.Join(err, d.Set(attribute, v))
	}
	return diag.FromErr(err)
}

func (c sdkCRUD) delete(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	old, _ := objects(d)
	return diag.FromErr(c.store.Write(ctx, c.typeName, old, Object{}))
}

func importByName(_ context.Context, d *schema.ResourceData, _ any) ([]*schema.ResourceData, error) {
	name := d.Id()
	d.SetId("id-" + name)
	return []*schema.ResourceData{d}, d.Set("name", name)
}
