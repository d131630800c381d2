package acceptance_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plugin"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	fake "github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// The provider "site" has the resources whose checks read the plan. Those are in site_checks_test.go.

func serveSite() { plugin.Serve(&plugin.ServeOpts{ProviderFunc: site}) }

func site() *schema.Provider {
	p := &schema.Provider{
		ConfigureContextFunc: func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) {
			return siteClient{fake.Client(os.Getenv("SITE_ENDPOINT"))}, nil
		},
		ResourcesMap: map[string]*schema.Resource{},
	}
	for kind, r := range map[string]*schema.Resource{
		"image": siteImage(), "disk": siteDisk(), "subnet": siteSubnet(), "instance": siteInstance(), "listener": siteListener(),
		"zone": siteZone(), "subscription": siteSubscription(), "feature": siteFeature(), "permission": providing("permission"),
		"bucket": siteBucket(), "document": siteDocument(), "group": providing("group"), "machine": siteMachine(), "backup": siteBackup(),
		"namespace": siteNamespace(), "addon": siteAddon(),
	} {
		o := siteObject{kind, r.Schema}
		r.CreateContext, r.ReadContext, r.UpdateContext, r.DeleteContext = o.write, schema.NoopContext, o.write, o.delete
		p.ResourcesMap["site_"+kind] = r
	}
	return p
}

func TestSiteIsValid(t *testing.T) {
	if err := site().InternalValidate(); err != nil {
		t.Fatal(err)
	}
}

func providing(kind string) *schema.Resource {
	return &schema.Resource{Schema: attributes{"name": provides(kind, text())}}
}

func integer() *schema.Schema { return &schema.Schema{Type: schema.TypeInt, Optional: true} }

func forcesNew(s *schema.Schema) *schema.Schema {
	s.ForceNew = true
	return s
}

type siteClient struct{ fake.Client }

// get returns nil for an object that does not exist.
func (c siteClient) get(ctx context.Context, kind, name string) (fake.Fields, error) {
	resp, err := c.Do(ctx, request{Op: fake.Find, Kind: kind, Keys: []string{name}})
	if resp.Found == nil {
		return nil, schema.Unavailable(err)
	}
	return resp.Objects[0], nil
}

func (c siteClient) list(ctx context.Context, kind string) ([]fake.Fields, error) {
	resp, err := c.Do(ctx, request{Op: fake.List, Kind: kind})
	return resp.Objects, schema.Unavailable(err)
}

// dryRun returns the API's objection to creating an object.
func (c siteClient) dryRun(ctx context.Context, kind string, fields fake.Fields) error {
	_, err := c.Do(ctx, request{Op: fake.Validate, Kind: kind, Fields: fields})
	if errors.As(err, new(*fake.Refusal)) {
		return fmt.Errorf("the dry run fails: %w", err)
	}
	return schema.Unavailable(err)
}

// siteKind returns a kind whose names are unique within the parent, if there is one.
func siteKind(name string, parent ...validation.Parent) *validation.Kind[string] {
	list := func(ctx context.Context, meta any, parents []string) ([]string, error) {
		resp, err := meta.(siteClient).Do(ctx, request{Op: fake.List, Kind: name, Parent: strings.Join(parents, "")})
		return resp.Found, err
	}
	if parent != nil {
		return &validation.Kind[string]{Name: name, Parents: parent, ListIn: list}
	}
	return &validation.Kind[string]{Name: name, List: func(ctx context.Context, meta any) ([]string, error) { return list(ctx, meta, nil) }}
}

// parseDocument returns no fields for a text that is not a JSON object of strings.
func parseDocument(body any) (fields fake.Fields) {
	if json.Unmarshal([]byte(body.(string)), &fields) != nil {
		return nil
	}
	return fields
}

// siteObject writes a resource's attributes to the API. A document is the object that it describes.
type siteObject struct {
	kind   string
	schema attributes
}

func (o siteObject) request(op fake.Op, d *schema.ResourceData) request {
	req := request{Op: op, Kind: o.kind, Key: d.Id(), Fields: fake.Fields{}}
	for name := range o.schema {
		req.Fields[name] = fmt.Sprint(d.Get(name))
	}
	switch o.kind {
	case "document":
		req.Fields = parseDocument(d.Get("body"))
		req.Kind = req.Fields["kind"]
	case "backup":
		req.Fields["group"], req.Fields["machine"], _ = strings.Cut(req.Fields["machine_id"], "/")
	}
	return req
}

func (o siteObject) write(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	op := fake.Update
	if d.Id() == "" {
		op = fake.Create
	}
	resp, err := meta.(siteClient).Do(ctx, o.request(op, d))
	if d.Partial(err != nil); err == nil {
		d.SetId(resp.ID)
	}
	return diag.FromErr(err)
}

func (o siteObject) delete(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	_, err := meta.(siteClient).Do(ctx, o.request(fake.Delete, d))
	return diag.FromErr(err)
}
