package framework_test

import (
	"bytes"
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/list"
	listschema "github.com/hashicorp/terraform-plugin-framework/list/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	resourceschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/framework"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
)

const (
	forgotten = "the schema has a framework.Validator, but the wrapper's Config does not come from framework.Config"
	nested    = "a framework.Validator is inside another validator"
)

// firstToPass works as stringvalidator.Any does.
type firstToPass []validator.String

func (all firstToPass) Description(ctx context.Context) (text string) {
	for _, v := range all {
		text += v.Description(ctx)
	}
	return text
}

func (all firstToPass) MarkdownDescription(ctx context.Context) string { return all.Description(ctx) }

func (all firstToPass) ValidateString(ctx context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	for _, v := range all {
		*resp = validator.StringResponse{}
		if v.ValidateString(ctx, req, resp); !resp.Diagnostics.HasError() {
			return
		}
	}
}

// undescribed calls its parts, but does not describe them.
type undescribed struct{ firstToPass }

func (undescribed) Description(context.Context) string { return "is valid" }

func TestIdleValidatorsAreReported(t *testing.T) {
	passes := firstToPass{}
	for name, c := range map[string]struct {
		attribute resourceschema.StringAttribute
		value     any
		want      string
	}{
		"inside another":             {text(firstToPass(roleExists)), "amdin", nested},
		"inside one that ends early": {text(firstToPass{passes, roleExists[0]}), "amdin", nested},
		"inside an undescribed one":  {text(undescribed{roleExists}), "amdin", nested},
		"beside one that is listed":  {text(roleExists[0], undescribed{firstToPass{echo[string]()}}), "admin", nested},
		"only computed":              {resourceschema.StringAttribute{Computed: true, Validators: roleExists}, nil, "a framework.Validator is on an attribute that is only computed"},
	} {
		t.Run(name, func(t *testing.T) {
			p := withAttributes(attributes{"x": c.attribute})
			plantest.Plan(t, plantest.Case{Server6: p.server(), Resource: thing, Config: object{"x": c.value}}).
				Expect(t, plantest.Warning("", c.want))
		})
	}
}

func TestOtherValidatorsAreLeftAlone(t *testing.T) {
	p := withAttributes(attributes{"x": text(undescribed{}, firstToPass{}, roleExists[0])})
	plantest.Plan(t, plantest.Case{Server6: p.server(), Resource: thing, Config: object{"x": "admin"}}).Expect(t)
}

func TestConfigOfAnotherProvider(t *testing.T) {
	served, other := withAttributes(attributes{"x": text(roleExists...)}), withAttributes(attributes{"x": text()})
	plantest.Plan(t, plantest.Case{Server6: preflight.Wrap6(served.unwrapped(), framework.Config(other)), Resource: thing}).
		Expect(t, plantest.Warning("", forgotten))
}

func TestSettingsApplyToAForgottenConfig(t *testing.T) {
	for setting, want := range map[string][]plantest.Match{
		"TF_PREFLIGHT=strict":            {plantest.Error("", forgotten)},
		"TF_PREFLIGHT=off":               nil,
		"TF_PREFLIGHT_SKIP=test_thing.x": nil,
	} {
		t.Run(setting, func(t *testing.T) {
			name, value, _ := strings.Cut(setting, "=")
			t.Setenv(name, value)
			server := preflight.Wrap6(withAttributes(attributes{"x": text(roleExists...)}).unwrapped(), preflight.Config{})
			plantest.Plan(t, plantest.Case{Server6: server, Resource: thing}).Expect(t, want...)
		})
	}
}

func TestAnUnwrappedServerLogs(t *testing.T) {
	var log bytes.Buffer
	p := withAttributes(attributes{"x": text(roleExists...)})
	findings, err := plantest.Run(tflogtest.RootLogger(t.Context(), &log), plantest.Case{Server6: p.unwrapped(), Resource: thing, Config: object{"x": "amdin"}})
	if err != nil || len(findings) > 0 || !strings.Contains(log.String(), "the server is not wrapped") {
		t.Errorf("got %v, %v and the log %s", findings, err, &log)
	}
}

type withList struct{ testProvider }

func (withList) ListResources(context.Context) []func() list.ListResource {
	return []func() list.ListResource{func() list.ListResource { return testList{} }}
}

type testList struct{}

func (testList) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = thing
}

func (testList) ListResourceConfigSchema(_ context.Context, _ list.ListResourceSchemaRequest, resp *list.ListResourceSchemaResponse) {
	resp.Schema.Attributes = map[string]listschema.Attribute{"role": listschema.StringAttribute{Optional: true, Validators: roleExists}}
}

func (testList) List(context.Context, list.ListRequest, *list.ListResultsStream) {}

func TestAListResourceCannotHaveChecks(t *testing.T) {
	p := withList{}
	server := preflight.Wrap6(providerserver.NewProtocol6(p)(), framework.Config(p)).(tfprotov6.ListResourceServer)
	resp, err := server.ValidateListResourceConfig(t.Context(), &tfprotov6.ValidateListResourceConfigRequest{
		TypeName: thing, Config: &tfprotov6.DynamicValue{JSON: []byte(`{"role": "amdin"}`)},
	})
	if err != nil || len(resp.Diagnostics) != 1 {
		t.Fatalf("got %+v, %v", resp, err)
	}
	if d := resp.Diagnostics[0]; !strings.Contains(d.Summary+d.Detail, "list resources and state stores cannot have checks") {
		t.Errorf("got %+v", d)
	}
}
