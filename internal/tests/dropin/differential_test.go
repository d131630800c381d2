package dropin_test

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	v5 "github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/resource"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
)

type server = v5.ProviderServer

// twins sends each request to the SDK's server and to ours.
type twins struct {
	*testing.T
	sdk, ours server
}

// same makes a call on both, reports any difference, and returns the SDK's response.
func same[Req, Resp any](t twins, call func(server, context.Context, *Req) (*Resp, error), req Req) *Resp {
	t.Helper()
	second := req
	want, wantErr := call(t.sdk, t.Context(), &req)
	got, err := call(t.ours, t.Context(), &second)
	if wantErr != nil || err != nil {
		t.Fatalf("%T: got the error %v; the SDK's is %v", req, err, wantErr)
	}
	// The SDK builds these lists from maps.
	unordered := cmp.Options{
		cmpopts.SortSlices(func(a, b *v5.Diagnostic) bool { return a.Summary+a.Detail < b.Summary+b.Detail }),
		cmpopts.SortSlices(func(a, b *tftypes.AttributePath) bool { return a.String() < b.String() }),
	}
	if diff := cmp.Diff(want, got, unordered); diff != "" {
		t.Errorf("%T (-SDK +ours):\n%s", req, diff)
	}
	return want
}

// value encodes JSON, in which the string "?" is unknown.
func (t twins) value(typ tftypes.Type, text string) *v5.DynamicValue {
	t.Helper()
	v, err := v5.DynamicValue{JSON: json.RawMessage(text)}.Unmarshal(typ)
	if err != nil {
		t.Fatal(err)
	}
	v, _ = tftypes.Transform(v, func(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		if v.Equal(tftypes.NewValue(tftypes.String, "?")) {
			return tftypes.NewValue(tftypes.String, tftypes.UnknownValue), nil
		}
		return v, nil
	})
	encoded, err := v5.NewDynamicValue(typ, v)
	if err != nil {
		t.Fatal(err)
	}
	return &encoded
}

// wantErrors checks whether there is an error, since two servers that fail in the same way would
// compare equal too.
func (t twins) wantErrors(want bool, diagnostics []*v5.Diagnostic) {
	t.Helper()
	got := false
	for _, d := range diagnostics {
		got = got || d.Severity == v5.DiagnosticSeverityError
	}
	if got != want {
		text, _ := json.Marshal(diagnostics)
		t.Errorf("got %s, want errors: %t", text, want)
	}
}

func TestResponsesAreTheSDKs(t *testing.T) {
	t.Run("Provider", func(t *testing.T) { converse(twins{t, onSDK().GRPCProvider(), onPreflight().GRPCProvider()}) })
	t.Run("Wrap", func(t *testing.T) {
		converse(twins{t, onSDK().GRPCProvider(), schema.Wrap(onSDK(), schema.Settings{})})
	})
}

func converse(t twins) {
	const thing, region = "acme_thing", "acme_region"
	same(t, server.GetMetadata, v5.GetMetadataRequest{})
	same(t, server.GetFunctions, v5.GetFunctionsRequest{})
	schemas := same(t, server.GetProviderSchema, v5.GetProviderSchemaRequest{})
	identities := same(t, server.GetResourceIdentitySchemas, v5.GetResourceIdentitySchemasRequest{})
	object := func(text string) *v5.DynamicValue { return t.value(schemas.ResourceSchemas[thing].ValueType(), text) }

	for _, text := range []string{`{"region": "nowhere"}`, `{"region": "?"}`, `{}`} {
		config := t.value(schemas.Provider.ValueType(), text)
		t.wantErrors(false, same(t, server.PrepareProviderConfig, v5.PrepareProviderConfigRequest{Config: config}).Diagnostics)
		resp := same(t, server.ConfigureProvider, v5.ConfigureProviderRequest{TerraformVersion: "1.2.3", Config: config})
		t.wantErrors(text == `{"region": "nowhere"}`, resp.Diagnostics)
	}

	for text, invalid := range map[string]bool{
		`{"name": "a", "old": true, "zones": ["a", "?"]}`: false,
		`{"size": 10}`:                 true,
		`{"name": "a", "secret": "s"}`: true, // this client has no write-only attributes
	} {
		t.wantErrors(invalid, same(t, server.ValidateResourceTypeConfig, v5.ValidateResourceTypeConfigRequest{TypeName: thing, Config: object(text)}).Diagnostics)
	}

	config := t.value(schemas.DataSourceSchemas[region].ValueType(), `{}`)
	t.wantErrors(false, same(t, server.ValidateDataSourceConfig, v5.ValidateDataSourceConfigRequest{TypeName: region, Config: config}).Diagnostics)
	t.wantErrors(false, same(t, server.ReadDataSource, v5.ReadDataSourceRequest{TypeName: region, Config: config}).Diagnostics)

	old := &v5.RawState{JSON: []byte(`{"id": "a", "title": "a"}`)}
	t.wantErrors(false, same(t, server.UpgradeResourceState, v5.UpgradeResourceStateRequest{TypeName: thing, RawState: old}).Diagnostics)
	t.wantErrors(false, same(t, server.UpgradeResourceIdentity, v5.UpgradeResourceIdentityRequest{TypeName: thing, RawIdentity: old}).Diagnostics)
	t.wantErrors(true, same(t, server.MoveResourceState, v5.MoveResourceStateRequest{TargetTypeName: thing}).Diagnostics)
	t.wantErrors(false, same(t, server.GenerateResourceConfig, v5.GenerateResourceConfigRequest{TypeName: thing, State: object(`{"id": "a", "name": "a", "rule": []}`)}).Diagnostics)

	byIdentity := &v5.ResourceIdentityData{IdentityData: t.value(identities.IdentitySchemas[thing].ValueType(), `{"name": "a"}`)}
	t.wantErrors(false, same(t, server.ImportResourceState, v5.ImportResourceStateRequest{TypeName: thing, ID: "a"}).Diagnostics)
	t.wantErrors(false, same(t, server.ImportResourceState, v5.ImportResourceStateRequest{TypeName: thing, Identity: byIdentity}).Diagnostics)

	state := &v5.ReadResourceResponse{NewState: object(`null`)}
	for _, step := range []struct {
		config          string
		fails, planOnly bool
	}{
		{config: `{"name": "?", "zones": ["a", "?"], "tags": {"k": "?"}, "rule": [{"port": 1, "label": "?"}]}`, planOnly: true},
		{config: `{"name": "A", "size": 8, "rule": []}`, fails: true, planOnly: true},
		{config: `{"name": "A", "secret": "s", "zones": ["a"], "rule": [{"port": 1}, {"port": 2}], "timeouts": {"create": "2h"}}`},
		{config: `{"id": "a", "name": "A", "size": 2, "tags": {"k.dot": "v"}, "rule": [{"port": 2, "label": "l"}]}`},
		{config: `{"id": "a", "name": "b", "rule": []}`, planOnly: true},
		{config: `{"id": "a", "name": "A", "size": 7, "rule": []}`, fails: true},
		{config: `null`},
	} {
		config := object(step.config)
		plan := same(t, server.PlanResourceChange, v5.PlanResourceChangeRequest{
			TypeName: thing, Config: config, ProposedNewState: config,
			PriorState: state.NewState, PriorPrivate: state.Private, PriorIdentity: state.NewIdentity,
		})
		t.wantErrors(step.fails && step.planOnly, plan.Diagnostics)
		if step.planOnly {
			continue
		}
		applied := same(t, server.ApplyResourceChange, v5.ApplyResourceChangeRequest{
			TypeName: thing, Config: config, PriorState: state.NewState,
			PlannedState: plan.PlannedState, PlannedPrivate: plan.PlannedPrivate, PlannedIdentity: plan.PlannedIdentity,
		})
		t.wantErrors(step.fails, applied.Diagnostics)
		state = same(t, server.ReadResource, v5.ReadResourceRequest{
			TypeName: thing, CurrentState: applied.NewState, Private: applied.Private, CurrentIdentity: applied.NewIdentity,
		})
		t.wantErrors(false, state.Diagnostics)
	}
	t.wantErrors(true, same(t, server.PlanResourceChange, v5.PlanResourceChangeRequest{TypeName: "acme_missing"}).Diagnostics)
	same(t, server.StopProvider, v5.StopProviderRequest{})
}

func serving[S any](s func() S) map[string]func() (S, error) {
	return map[string]func() (S, error){"acme": func() (S, error) { return s(), nil }} //nolint:unparam // the signature of a factory
}

// A PlanOnly step fails unless its plan is empty.
func TestStateIsInterchangeable(t *testing.T) {
	clitest.Setup(t)
	config := func(port string) string {
		return `resource "acme_thing" "a" {
			name  = "A"
			zones = ["b", "a"]
			tags  = { "k.dot" = "v" }
			rule { port = 1 }
			rule { port = ` + port + ` }
			timeouts { create = "2h" }
		}`
	}
	theirs, ours := serving(func() server { return onSDK().GRPCProvider() }), serving(onPreflight)
	resource.ParallelTest(t, resource.TestCase{IsUnitTest: true, Steps: []resource.TestStep{
		{ProtoV5ProviderFactories: theirs, Config: config("2")},
		{ProviderFactories: ours, Config: config("2"), PlanOnly: true},
		{ProviderFactories: ours, Config: config("3"), Taint: []string{"acme_thing.a"}},
		{ProtoV5ProviderFactories: theirs, Config: config("3"), PlanOnly: true},
	}})
}
