package oracle_test

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// create does not read the object back, and neither does update: the state
// would then depend on whether a parent had been renamed yet.
func (k kind) create(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	w := write{Op: "create", Kind: k.name, Values: values{}}
	for _, name := range k.attributes() {
		w.Values[name] = d.Get(name).(string)
	}
	resp, err := meta.(client).do(ctx, request{write: w})
	d.SetId(resp.ID)
	return diag.FromErr(err)
}

func (k kind) read(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	resp, err := meta.(client).do(ctx, request{write: write{Op: "read", ID: d.Id()}})
	if err != nil {
		return diag.FromErr(err)
	}
	if resp.Values == nil {
		d.SetId("")
	}
	for name, value := range resp.Values {
		if err := d.Set(name, value); err != nil {
			return diag.FromErr(err)
		}
	}
	return nil
}

func (k kind) update(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	w := write{Op: "update", Kind: k.name, ID: d.Id(), Values: values{}}
	for _, name := range k.attributes() {
		if d.HasChange(name) {
			w.Values[name] = d.Get(name).(string)
		}
	}
	for _, r := range k.references {
		if r.within != "" && d.HasChange(r.within) {
			w.Values[r.attribute] = d.Get(r.attribute).(string)
		}
	}
	_, err := meta.(client).do(ctx, request{write: w})
	d.Partial(err != nil)
	return diag.FromErr(err)
}

func (k kind) delete(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	resp, err := meta.(client).do(ctx, request{write: write{Op: "delete", Kind: k.name, ID: d.Id()}})
	if resp.Refusal != nil && resp.Refusal.Reason == "gone" {
		return nil
	}
	return diag.FromErr(err)
}
