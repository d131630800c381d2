package framework_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	resourceschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/framework"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

type serverWithActions interface {
	tfprotov6.ProviderServer
	tfprotov6.ActionServer
}

// schemasFrom is a server whose schemas come from a function.
type schemasFrom struct {
	serverWithActions
	get func(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error)
}

func (s schemasFrom) GetProviderSchema(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return s.get(ctx, req)
}

// laterProcess serves p as a process that Terraform does not ask for its schemas, since it has them from
// an earlier one. The test fails if the wrapper asks for them itself.
func laterProcess(t *testing.T, p provider.Provider) tfprotov6.ProviderServer {
	serve := providerserver.NewProtocol6(p)
	inner := schemasFrom{serve().(serverWithActions), func(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
		t.Error("the wrapper has asked for all schemas")
		return serve().GetProviderSchema(ctx, req)
	}}
	earlier := preflight.Wrap6(serve(), framework.Config(p))
	return schemasFrom{preflight.Wrap6(inner, framework.Config(p)).(serverWithActions), earlier.GetProviderSchema}
}

// withToken has a secret in its provider block.
type withToken struct{ testProvider }

func (withToken) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]providerschema.Attribute{"token": providerschema.StringAttribute{Optional: true, Sensitive: true}}
}

func TestALaterProcessKnowsWhatIsSecret(t *testing.T) {
	const secret = "correct-horse"
	quotes := []validator.String{framework.Check(validation.Check[string](func(context.Context, string, any) error {
		return fmt.Errorf("the API refused %s", secret)
	}))}
	sensitive := resourceschema.StringAttribute{Optional: true, Sensitive: true, Validators: quotes}
	for name, c := range map[string]struct {
		attribute    resourceschema.Attribute
		value, token any
		shown        bool
	}{
		"no secret":  {attribute: text(quotes...), value: secret, shown: true},
		"sensitive":  {attribute: sensitive, value: secret},
		"write-only": {attribute: resourceschema.StringAttribute{Optional: true, WriteOnly: true, Validators: quotes}, value: secret},
		"nested":     {attribute: resourceschema.SingleNestedAttribute{Optional: true, Attributes: attributes{"a": sensitive}}, value: object{"a": secret}},
		"provider":   {attribute: text(quotes...), value: "v", token: secret},
	} {
		t.Run(name, func(t *testing.T) {
			p := withToken{withAttributes(attributes{"x": c.attribute})}
			findings := plantest.Plan(t, plantest.Case{
				Server6: laterProcess(t, p), ProviderConfig: object{"token": c.token},
				Resource: thing, Config: object{"x": c.value},
			})
			if len(findings) != 1 || !strings.Contains(findings[0].Summary, "the API refused") || strings.Contains(findings[0].Summary, secret) != c.shown {
				t.Errorf("got %v", findings)
			}
		})
	}
}
