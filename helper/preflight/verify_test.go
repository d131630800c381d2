package preflight_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

func TestMistakesAreReportedByVerifyAndAtRunTime(t *testing.T) {
	dataRule := schema.Rule{Name: "r", Inputs: []string{"nmuber"}, Check: func(context.Context, schema.RuleInput, any) error { return nil }}
	for want, config := range map[string]preflight.Config{
		`resource test_shaeps, which the provider does not have; did you mean "test_shapes"?`: {
			Resources: map[string]preflight.Checks{"test_shaeps": {}},
		},
		"data source test_shapes, which the provider does not have": {DataSources: map[string]preflight.Checks{"test_shapes": {}}},
		`there is no attribute "namee"; did you mean "name"?`:       shapesConfig(paths{"list.namee": checked(goodText)}),
		`there is no attribute "0"`:                                 shapesConfig(paths{"list.0.name": checked(goodText)}),
		"has no attributes":                                         shapesConfig(paths{"number.name": checked(goodText)}),
		"a Check[string] does not fit a value of type number":       shapesConfig(paths{"number": checked(goodText)}),
		"NetworkValidators[0] is nil":                               shapesConfig(paths{"number": checked(nil)}),
		`did you mean "number"?`:                                    {Resources: map[string]preflight.Checks{"test_shapes": {Rules: rules{dataRule}}}},
	} {
		t.Run(want, func(t *testing.T) {
			if err := preflight.Verify6(shapesServer(nil), config); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("Verify6 returned %v", err)
			}
			got := plantest.Plan(t, plantest.Case{Server6: preflight.Wrap6(shapesServer(&fakeAPI{}), config), Resource: "test_shapes", Config: object{"number": 1}})
			if len(got) != 1 || got[0].Severity != "error" || !strings.HasPrefix(got[0].Summary, "Provider bug") || !strings.Contains(got[0].Detail, want) {
				t.Errorf("the plan has %#v", got)
			}
		})
	}
}

func TestUnknownTypeBlocksOnlyWhatIsWritten(t *testing.T) {
	config := preflight.Config{Resources: map[string]preflight.Checks{"test_shaeps": {}}}
	state := object{"number": 1}
	got := plantest.PlanAll(t,
		plantest.Case{Server6: preflight.Wrap6(shapesServer(&fakeAPI{}), config), Resource: "test_shapes", State: state, Config: state},
		plantest.Case{Resource: "test_shapes", State: state, Delete: true},
		plantest.Case{Resource: "test_shapes", Config: state},
	)
	got[0].Expect(t, warns("", "test_shaeps"))
	got[1].Expect(t)
	got[2].Expect(t, fails("", "test_shaeps"))
}

func TestVerifyComparesKindsAndAcceptsWhatIsRight(t *testing.T) {
	inner := row{}.provider(nil).Unwrapped5()
	config := preflight.Config{Resources: map[string]preflight.Checks{
		"test_net":   {Attributes: netPaths},
		"test_thing": {Attributes: paths{"net": checked(net.Exists())}},
	}}
	if err := preflight.Verify5(inner, config); err != nil {
		t.Error(err)
	}
	config.Resources["test_net"] = preflight.Checks{Attributes: paths{"name": {Provides: "Net"}}}
	if err := preflight.Verify5(inner, config); err == nil || !strings.Contains(err.Error(), `"Net"`) {
		t.Errorf("for a kind spelt in two ways, Verify5 returned %v", err)
	}
}

func TestVerifyReportsACheckThatCannotRun(t *testing.T) {
	err := preflight.Verify6(shapesServer(nil), shapesConfig(paths{"list.arn": checked(goodText)}))
	if err == nil || !strings.Contains(err.Error(), "list.arn is only computed") {
		t.Errorf("Verify6 returned %v", err)
	}
}

// schemaOnce gives its schema only the first time.
type schemaOnce struct {
	tfprotov6.ProviderServer
	asked bool
}

func (s *schemaOnce) GetProviderSchema(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	if s.asked {
		return nil, errors.New("asked twice")
	}
	s.asked = true
	return s.ProviderServer.GetProviderSchema(ctx, req)
}

// bypassed answers for the schema without the wrapper, which Terraform does not ask in every process.
type bypassed struct {
	tfprotov6.ProviderServer
	inner tfprotov6.ProviderServer
}

func (s bypassed) GetProviderSchema(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return s.inner.GetProviderSchema(ctx, req)
}

func TestSchemaThatCannotBeReadIsNoSilence(t *testing.T) {
	inner := &schemaOnce{ProviderServer: shapesServer(&fakeAPI{})}
	server := bypassed{preflight.Wrap6(inner, shapesConfig(paths{"dynamic": checked(goodText)})), inner}
	plantest.Plan(t, plantest.Case{Server6: server, Resource: "test_shapes", Config: object{}}).Expect(t, fails("", "its schema cannot be read: asked twice"))
}
