package framework_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/framework"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// withIdentity has a resource with an identity, whose Read finds only the name "admin".
type withIdentity struct{ testProvider }

func (p withIdentity) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return identified{testResource{p.testProvider}} }}
}

type identified struct{ testResource }

func (identified) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema.Attributes = map[string]identityschema.Attribute{"name": identityschema.StringAttribute{RequiredForImport: true}}
}

func (identified) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var name string
	if resp.Diagnostics = req.State.GetAttribute(ctx, path.Root("name"), &name); name != "admin" {
		resp.State.RemoveResource(ctx)
		return
	}
	resp.Diagnostics = resp.Identity.SetAttribute(ctx, path.Root("name"), name)
}

func TestLookUpOfATypeWithAnIdentity(t *testing.T) {
	read := &validation.Kind[string]{Name: "role", Resource: thing, Arguments: func(_ []string, name string) map[string]any {
		return map[string]any{"name": name}
	}}
	p := withIdentity{withAttributes(attributes{"name": text(), "role": text(framework.Check(read.Exists()))})}
	all := plantest.PlanAll(t,
		plantest.Case{Server6: preflight.Wrap6(providerserver.NewProtocol6(p)(), framework.Config(p)), Resource: thing, Config: object{"role": "admin"}},
		plantest.Case{Resource: thing, Config: object{"role": "typo"}},
	)
	all[0].Expect(t)
	all[1].Expect(t, plantest.Error("role", "does not exist"))
}
