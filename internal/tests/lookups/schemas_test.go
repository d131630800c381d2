package lookups

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
)

// counting counts the requests for all schemas, and for all identities.
type counting struct {
	tfprotov5.ProviderServer
	schemas, identities atomic.Int32
}

func (c *counting) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	c.schemas.Add(1)
	return c.ProviderServer.GetProviderSchema(ctx, req)
}

func (c *counting) GetResourceIdentitySchemas(ctx context.Context, req *tfprotov5.GetResourceIdentitySchemasRequest) (*tfprotov5.GetResourceIdentitySchemasResponse, error) {
	c.identities.Add(1)
	return c.ProviderServer.GetResourceIdentitySchemas(ctx, req)
}

// Terraform asks only the first process of a command for the schemas, as this test does not.
func TestSchemasAreBuiltOnceAndOnlyForALookUp(t *testing.T) {
	k := &kind{Name: "subnet", Resource: "test_subnet", Arguments: func(_ []string, name string) object {
		if name == "public" {
			return nil
		}
		return object{"id": name}
	}}
	var built atomic.Int32
	p := rig.Provider(rig.Attributes{"subnet": rig.String(k.Exists())})
	p.ResourcesMap["test_subnet"] = sdkSubnet(&api{})
	p.ResourcesMap["test_other"] = &schema.Resource{SchemaFunc: func() attributes { built.Add(1); return attributes{} }}
	r := rig.New(t, p)
	planAll := func(names ...string) {
		var all sync.WaitGroup
		for _, name := range names {
			all.Go(func() {
				if diags := r.Plan(t.Context(), rig.Config{"subnet": cty.StringVal(name)}); len(diags) > 0 {
					t.Error(rig.Summaries(diags))
				}
			})
		}
		all.Wait()
	}

	planAll("public")
	if built.Load() > 0 {
		t.Fatal("another type's schema was built with no look-up due")
	}
	planAll("front")
	first := built.Load()
	planAll("back", "7", "8")
	if first == 0 || built.Load() != first {
		t.Errorf("another type's schema was built %d times for the first look-up, and then %d", first, built.Load()-first)
	}
}

func TestChecksByPathAndLookUpsShareOneRequestForSchemas(t *testing.T) {
	inner := &counting{ProviderServer: bareSDK(&api{})}
	wrapped := preflight.Wrap5(inner, subnetExists(finders["resource"]))
	must(wrapped.ConfigureProvider(t.Context(), &tfprotov5.ConfigureProviderRequest{Config: rig.Encode(t, cty.EmptyObjectVal)}))
	block := sdkServer().CoreConfigSchema()
	for _, name := range []string{"a", "b"} {
		config := rig.Encode(t, must(block.CoerceValue(cty.ObjectVal(rig.Config{"region": cty.StringVal("one"), "subnet": cty.StringVal(name)}))))
		resp := must(wrapped.PlanResourceChange(t.Context(), &tfprotov5.PlanResourceChangeRequest{
			TypeName: "test_server", Config: config, ProposedNewState: config, PriorState: rig.Encode(t, cty.NullVal(block.ImpliedType())),
		}))
		if got := rig.Summaries(resp.Diagnostics); !slices.Equal(got, []string{`ERROR: subnet "` + name + `" in region "one" does not exist`}) {
			t.Error(got)
		}
	}
	if schemas, identities := inner.schemas.Load(), inner.identities.Load(); schemas != 1 || identities != 1 {
		t.Errorf("the schemas were asked for %d times, and the identities %d", schemas, identities)
	}
}
