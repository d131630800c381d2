package acceptance_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	fake "github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

// client is the provider's meta: the address of an api.
type client string

type request = fake.Request

// do returns an empty response for an object that is gone. Its error quotes the address, password and all.
func (c client) do(ctx context.Context, req request) (fake.Response, error) {
	resp, err := fake.Client(c).Do(ctx, req)
	var refusal *fake.Refusal
	refused := errors.As(err, &refusal)
	if refused && refusal.Reason == fake.Gone {
		return resp, nil
	}
	if errors.As(err, new(fake.Status)) || refused {
		err = schema.Unavailable(fmt.Errorf("%s %s %q at %s: %w", req.Op, req.Kind, req.Keys, c, err))
	}
	return resp, err
}

// write creates an object if from is "", and else updates or renames it.
func (c client) write(ctx context.Context, kind, from string, fields fake.Fields) error {
	req := request{Op: "rename", Kind: kind, Key: from, Fields: fields}
	switch from {
	case "":
		req.Op = fake.Create
	case fields["name"]:
		req.Op = fake.Update
	}
	_, err := c.do(ctx, req)
	return err
}

// read returns an object's attributes, and whether it exists.
func (c client) read(ctx context.Context, kind, name string) (attributes map[string]string, found bool, err error) {
	resp, err := c.do(ctx, request{Op: fake.Get, Kind: kind, Key: name})
	if err != nil || resp.Found == nil {
		return nil, false, err
	}
	err = json.Unmarshal([]byte(cmp.Or(resp.Objects[0]["attributes"], "null")), &attributes)
	return attributes, true, err
}

// fieldsOf keeps the attributes in one field, since their name lacks the parents.
func fieldsOf(name string, attributes map[string]string) fake.Fields {
	encoded, _ := json.Marshal(attributes) // Strings always encode.
	return fake.Fields{"name": canonical(name), "attributes": string(encoded)}
}

func (c client) find(ctx context.Context, kind string, names ...string) ([]string, error) {
	resp, err := c.do(ctx, request{Op: "find", Kind: kind, Keys: names})
	return resp.Found, err
}

// managed completes r as an object of the API. The API keeps its top-level
// strings; all else stays in the state as planned. The ID is the name, after the
// database if there is one.
func managed(kind string, r *schema.Resource) *schema.Resource {
	if r.Schema["name"] == nil {
		r.Schema["name"] = &schema.Schema{Type: schema.TypeString, Required: true}
	}
	r.Schema["note"] = &schema.Schema{Type: schema.TypeString, Optional: true}
	r.Schema["generation"] = &schema.Schema{Type: schema.TypeString, Optional: true, ForceNew: true}
	o := object{kind, r.Schema}
	r.CreateContext, r.ReadContext, r.UpdateContext, r.DeleteContext = o.write, o.read, o.write, o.delete
	r.Importer = &schema.ResourceImporter{StateContext: o.importByID}
	return r
}

type object struct {
	kind   string
	schema map[string]*schema.Schema
}

func (o object) write(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	fields := map[string]string{"name": "generated"}
	for name, s := range o.schema {
		if text, _ := d.Get(name).(string); text != "" && !s.WriteOnly {
			if fields[name] = text; s.StateFunc != nil {
				fields[name] = s.StateFunc(text)
			}
		}
	}
	id := canonical(path.Join(fields["database"], fields["name"]))
	if err := meta.(client).write(ctx, o.kind, d.Id(), fieldsOf(id, fields)); err != nil {
		return diag.FromErr(err)
	}
	d.SetId(id)
	return o.read(ctx, d, meta)
}

func (o object) read(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	attributes, found, err := meta.(client).read(ctx, o.kind, d.Id())
	if err != nil {
		return diag.FromErr(err)
	}
	if !found {
		d.SetId("")
	}
	for name, text := range attributes {
		if err := d.Set(name, text); err != nil {
			return diag.FromErr(err)
		}
	}
	return nil
}

// importByID makes a request only so that a test can slow it down.
func (o object) importByID(ctx context.Context, d *schema.ResourceData, meta any) ([]*schema.ResourceData, error) {
	_, err := meta.(client).do(ctx, request{Op: "import", Kind: o.kind})
	return []*schema.ResourceData{d}, err
}

func (o object) delete(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	_, err := meta.(client).do(ctx, request{Op: fake.Delete, Kind: o.kind, Key: d.Id()})
	return diag.FromErr(err)
}

// linked is managed for an object that also has a link, and an ID that is not
// its name. The API finds it by any of the three.
func linked(kind string, r *schema.Resource) *schema.Resource {
	r.Schema["link"] = &schema.Schema{Type: schema.TypeString, Computed: true}
	managed(kind, r).CreateContext = func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		name := d.Get("name").(string)
		id := hash(name)[:8]
		link := "link:" + id
		for _, key := range []string{name, id, link} {
			if err := meta.(client).write(ctx, kind, "", fieldsOf(key, map[string]string{"link": link})); err != nil {
				return diag.FromErr(err)
			}
		}
		d.SetId(id)
		return r.ReadContext(ctx, d, meta)
	}
	return r
}
