package acceptance_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"path"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// client is the provider's meta: the address of an api.
type client string

func (c client) do(ctx context.Context, req request) (resp response, err error) {
	body, err := json.Marshal(req)
	if err != nil {
		return resp, err
	}
	r, err := http.NewRequestWithContext(ctx, http.MethodPost, string(c), bytes.NewReader(body))
	if err != nil {
		return resp, err
	}
	answer, err := http.DefaultClient.Do(r)
	if err != nil {
		return resp, err
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK {
		return resp, schema.Unavailable(fmt.Errorf("%s %s %q at %s: %s", req.Op, req.Kind, req.Keys, c, answer.Status))
	}
	return resp, json.NewDecoder(answer.Body).Decode(&resp)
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
	r.Importer = &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext}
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
	id, op := canonical(path.Join(fields["database"], fields["name"])), "update"
	switch {
	case d.Id() == "":
		op = "create"
	case d.Id() != id:
		op = "rename"
	}
	req := request{Op: op, Kind: o.kind, Keys: []string{id}, From: d.Id(), Fields: fields}
	if _, err := meta.(client).do(ctx, req); err != nil {
		return diag.FromErr(err)
	}
	d.SetId(id)
	return o.read(ctx, d, meta)
}

func (o object) read(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	resp, err := meta.(client).do(ctx, request{Op: "get", Kind: o.kind, Keys: []string{d.Id()}})
	if err != nil {
		return diag.FromErr(err)
	}
	if resp.Found == nil {
		d.SetId("")
	}
	for name, text := range resp.Fields {
		if err := d.Set(name, text); err != nil {
			return diag.FromErr(err)
		}
	}
	return nil
}

func (o object) delete(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	_, err := meta.(client).do(ctx, request{Op: "delete", Kind: o.kind, Keys: []string{d.Id()}})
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
		if _, err := meta.(client).do(ctx, request{Op: "create", Kind: kind, Keys: []string{name, id, link}, Fields: map[string]string{"link": link}}); err != nil {
			return diag.FromErr(err)
		}
		d.SetId(id)
		return r.ReadContext(ctx, d, meta)
	}
	return r
}
