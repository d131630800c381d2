package preflight_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	resourceschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// importStore has the roles "app" and "shop/app". It fails to read "hunter2-secret", and takes
// "slow" for gone once its context ends.
type importStore struct {
	mu    sync.Mutex
	reads []string
}

func (*importStore) Write(context.Context, string, fronts.Object, fronts.Object) error { return nil }

func (s *importStore) Has(ctx context.Context, _, name string) (bool, error) {
	s.mu.Lock()
	s.reads = append(s.reads, name)
	s.mu.Unlock()
	switch name {
	case "hunter2-secret":
		return false, errors.New("cannot read " + name)
	case "slow":
		<-ctx.Done()
	}
	return name == "app" || name == "shop/app", nil
}

// importProvider has roles, and grants that name them. In a mux, the two are in different halves.
func importProvider(role *validation.Kind[string], roleInFramework bool) (fronts.Provider, *importStore) {
	text := &schema.Schema{Type: schema.TypeString, Optional: true}
	exists := preflight.Attribute{NetworkValidators: []schema.NetworkValidator{role.Exists()}}
	name := preflight.Attribute{Provides: "role", NetworkValidators: []schema.NetworkValidator{role.Available()}}
	if role.Parents != nil {
		name.ProvidesIn = []string{"database"}
	}
	store := &importStore{}
	return fronts.Provider{Meta: "client", Store: store, Types: map[string]fronts.Type{
		"test_role": {
			InFramework: roleInFramework,
			Attributes:  map[string]*schema.Schema{"name": text, "database": text},
			Checks:      preflight.Checks{Attributes: map[string]preflight.Attribute{"name": name}},
		},
		"test_grant": {
			InFramework: !roleInFramework,
			Attributes:  map[string]*schema.Schema{"name": text, "database": text, "role": text, "secret": {Type: schema.TypeString, Optional: true, Sensitive: true}},
			Checks:      preflight.Checks{Attributes: map[string]preflight.Attribute{"role": exists, "secret": exists}},
		},
	}}, store
}

func importGrant(config map[string]any) plantest.Case {
	return plantest.Case{Resource: "test_grant", Config: config}
}

func TestImportTellsWhatExists(t *testing.T) {
	for _, front := range fronts.All {
		for _, inFramework := range []bool{false, true} {
			t.Run(string(front), func(t *testing.T) {
				p, store := importProvider(&validation.Kind[string]{Name: "role", Import: "test_role"}, inFramework)
				got := plantest.PlanAll(t, p.Server(front).In(
					importGrant(map[string]any{"role": "app"}),
					importGrant(map[string]any{"role": "app"}),
					plantest.Case{Resource: "test_role", Config: map[string]any{"name": "new"}},
					importGrant(map[string]any{"role": "new"}),
					importGrant(map[string]any{"role": "typo"}),
					// Had the model seen the look-up's state, this would pass as the resource's own name.
					plantest.Case{Resource: "test_role", Config: map[string]any{"name": "app"}},
				)...)
				for _, clean := range got[:4] {
					clean.Expect(t)
				}
				got[4].Expect(t, plantest.Error("role", `role "typo" does not exist`))
				got[5].Expect(t, plantest.Error("name", `role "app" already exists`))
				if want := []string{"app", "new", "typo"}; len(store.reads) < 3 || !slices.Equal(store.reads[:3], want) {
					t.Errorf("read %q, want %q first", store.reads, want)
				}
			})
		}
	}
}

func TestImportID(t *testing.T) {
	p, store := importProvider(&validation.Kind[string]{
		Name: "role", Import: "test_role", Parents: []validation.Parent{{Kind: "database", Attribute: "database"}},
		ImportID: func(parents []string, name string) string {
			switch name {
			case "public":
				return ""
			case "boom":
				panic("no id")
			}
			return parents[0] + "/" + name
		},
	}, true)
	got := plantest.PlanAll(t, p.Server(fronts.Muxed).In(
		importGrant(map[string]any{"database": "shop", "role": "app"}),
		importGrant(map[string]any{"database": "shop", "role": "public"}),
		importGrant(map[string]any{"database": "wiki", "role": "app"}),
		importGrant(map[string]any{"database": "wiki", "role": "boom"}),
	)...)
	got[0].Expect(t)
	got[1].Expect(t)
	got[2].Expect(t, plantest.Error("role", `role "app" in database "wiki" does not exist`))
	got[3].Expect(t, plantest.Error("role", "no id"))
	if want := []string{"shop/app", "wiki/app"}; !slices.Equal(store.reads, want) {
		t.Errorf("read %q, want %q", store.reads, want)
	}
}

func TestAFailedImportIsNoAnswer(t *testing.T) {
	for _, front := range []fronts.Front{fronts.Schema, fronts.Framework6} {
		for attribute, name := range map[string]string{"secret": "hunter2-secret", "role": "slow"} {
			t.Run(string(front)+"/"+attribute, func(t *testing.T) {
				t.Parallel()
				p, _ := importProvider(&validation.Kind[string]{Name: "role", Import: "test_role"}, false)
				want := "cannot read"
				if name == "slow" {
					p.Settings.Timeout, want = 50*time.Millisecond, "no answer within"
				}
				got := plantest.Plan(t, p.Server(front).In(importGrant(map[string]any{attribute: name}))[0])
				got.Expect(t, plantest.Warning(attribute, want))
				if strings.Contains(fmt.Sprintf("%+v", got), "hunter2") {
					t.Errorf("the secret shows in %v", got)
				}
			})
		}
	}
}

// importHolder returns a provider whose test_thing has a check that imports test_target.
func importHolder(kind validation.Kind[string], importer *schema.ResourceImporter) *schema.Provider {
	kind.Name = "target"
	p := rig.Provider(rig.Attributes{"target": rig.String(kind.Exists())})
	target := rig.Resource(rig.Attributes{"name": rig.String()})
	target.Importer = importer
	target.ReadContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics { d.SetId(""); return nil }
	p.ResourcesMap["test_target"] = target
	return p
}

func TestAnImporterThatFindsNothingIsNoAnswer(t *testing.T) {
	for want, err := range map[string]error{"404 not found": errors.New("404 not found"), "returned no resource": nil} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			p := importHolder(validation.Kind[string]{Import: "test_target"}, &schema.ResourceImporter{
				StateContext: func(context.Context, *schema.ResourceData, any) ([]*schema.ResourceData, error) { return nil, err },
			})
			plantest.Plan(t, plantest.Case{Provider: p, Resource: rig.Type, Config: map[string]any{"target": "a"}}).Expect(t, plantest.Warning("target", want))
		})
	}
}

func TestImportMistakes(t *testing.T) {
	needsClient := &schema.ResourceImporter{StateContext: func(_ context.Context, d *schema.ResourceData, meta any) ([]*schema.ResourceData, error) {
		return []*schema.ResourceData{d}, d.Set("name", meta.(string))
	}}
	find := func(context.Context, any, []string) ([]string, error) { return nil, nil }
	for _, c := range []struct {
		name             string
		kind             validation.Kind[string]
		importer         *schema.ResourceImporter
		validate, verify string
	}{
		{"sound", validation.Kind[string]{Import: "test_target"}, needsClient, "", ""},
		{"no importer", validation.Kind[string]{Import: "test_target"}, nil, "test_target, which has no importer", "test_target, which has no importer"},
		{"no type", validation.Kind[string]{Import: "test_targte"}, needsClient, "set ImportFromMux", `"test_target"`},
		{"no type in the mux", validation.Kind[string]{Import: "test_other", ImportFromMux: true}, needsClient, "", "test_other, which the provider does not have"},
		{"Find too", validation.Kind[string]{Import: "test_target", Find: find}, needsClient, "needs no Find", ""},
		{"only an id", validation.Kind[string]{Find: find, ImportID: func([]string, string) string { return "" }}, nil, "but no Import", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := importHolder(c.kind, c.importer)
			wantMistake(t, "InternalValidate", p.InternalValidate(), c.validate)
			wantMistake(t, "Verify5", preflight.Verify5(p.GRPCProvider(), preflight.Config{}), c.verify)
			if c.verify != "" {
				plantest.Plan(t, plantest.Case{Provider: p, Resource: rig.Type, Config: map[string]any{"target": "a"}}).Expect(t, plantest.Error("target", c.verify))
			}
		})
	}
}

func TestImportCannotCheckTheProviderBlock(t *testing.T) {
	p := importHolder(validation.Kind[string]{Import: "test_target"}, &schema.ResourceImporter{})
	p.Schema = rig.Attributes{"target": p.ResourcesMap[rig.Type].Schema["target"]}
	wantMistake(t, "InternalValidate", p.InternalValidate(), "cannot check the provider block")
	plantest.Plan(t, plantest.Case{Provider: p, ProviderConfig: map[string]any{"target": "a"}, Resource: rig.Type, Config: map[string]any{}}).
		Expect(t, plantest.Error("target", "cannot check the provider block"))
}

// unimportable is a Framework provider whose one resource has no ImportState.
type unimportable struct{ provider.Provider }

func (unimportable) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {}
func (unimportable) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse)       {}
func (unimportable) DataSources(context.Context) []func() datasource.DataSource                     { return nil }
func (unimportable) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return unimportableResource{} }}
}

type unimportableResource struct{ resource.Resource }

func (unimportableResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "test_role"
}

func (unimportableResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]resourceschema.Attribute{"name": resourceschema.StringAttribute{Required: true}}
}

func TestVerifyFindsAFrameworkResourceWithoutImporter(t *testing.T) {
	role := &validation.Kind[string]{Name: "role", Import: "test_role"}
	err := preflight.Verify6(providerserver.NewProtocol6(unimportable{})(), preflight.Config{Resources: map[string]preflight.Checks{
		"test_role": {Attributes: map[string]preflight.Attribute{"name": {NetworkValidators: []schema.NetworkValidator{role.Available()}}}},
	}})
	wantMistake(t, "Verify6", err, `resource test_role: kind "role": Kind.Import names the resource test_role, which has no importer`)
}

func wantMistake(t *testing.T, by string, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
		t.Errorf("%s returned %v, want %q", by, err, want)
	}
}
