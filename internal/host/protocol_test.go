package host_test

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
)

// These tests send what the CLIs in CI do not.

func refusal(on schema.Action) schema.Rule {
	return schema.Rule{Name: "refusal", On: on, Check: func(context.Context, schema.RuleInput, any) error { return errors.New("refused") }}
}

// replacing asks for a replacement because of "password", which only a Framework resource can.
type replacing struct{ tfprotov5.ProviderServer }

func (s replacing) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	resp, err := s.ProviderServer.PlanResourceChange(ctx, req)
	if err == nil {
		resp.RequiresReplace = append(resp.RequiresReplace, tftypes.NewAttributePath().WithAttributeName("password"))
	}
	return resp, err
}

func TestAWriteOnlyPathReplacesThoughItsValuesAreEqual(t *testing.T) {
	for writeOnly, want := range map[bool][]string{true: {"ERROR: refused"}, false: nil} {
		p := rig.Provider(rig.Attributes{"password": {Type: schema.TypeString, Optional: true, WriteOnly: writeOnly}})
		r := rig.Unconfigured(t, p)
		s := preflight.Wrap5(replacing{r.Server}, preflight.Config{
			Resources: map[string]preflight.Checks{rig.Type: {Rules: []schema.Rule{refusal(schema.OnReplace)}}},
		})
		configure(t, s)
		first := r.Request(rig.Config{"id": cty.StringVal("old")})
		first.PriorState, first.Config = first.Config, r.Request(nil).Config
		resp := planned(t, s, first)
		if writeOnly { // Terraform plans it again
			second := r.Request(nil)
			second.PriorPrivate = resp.PlannedPrivate
			resp = planned(t, s, second)
		}
		expect(t, "the plan", resp.Diagnostics, want...)
	}
}

// With an unknown count, Terraform reads the instances, and plans one with no prior state.
func TestADeferredCountReplacesNoInstance(t *testing.T) {
	for deferrals, want := range map[bool][]string{true: nil, false: {"ERROR: refused"}} {
		r := rig.New(t, rig.Provider(rig.Attributes{}, refusal(schema.OnReplace)))
		state := r.Request(rig.Config{"id": cty.StringVal("old"), "note": cty.StringVal("same")}).Config
		if _, err := r.Server.ReadResource(t.Context(), &tfprotov5.ReadResourceRequest{TypeName: rig.Type, CurrentState: state}); err != nil {
			t.Fatal(err)
		}
		req := r.Request(set("note", "same"))
		req.ClientCapabilities = &tfprotov5.PlanResourceChangeClientCapabilities{DeferralAllowed: deferrals}
		expect(t, "the plan", planned(t, r.Server, req).Diagnostics, want...)
	}
}

// The Framework takes private data for a map of keys to bytes, and each value must be JSON.
func TestTheMarkIsPrivateDataThatTheFrameworkAccepts(t *testing.T) {
	r := rig.Unconfigured(t, rig.Provider(rig.Attributes{}))
	s := preflight.Wrap5(withoutPrivate{r.Server}, preflight.Config{
		Resources: map[string]preflight.Checks{rig.Type: {Rules: []schema.Rule{refusal(schema.OnDelete)}}},
	})
	configure(t, s)
	var private map[string][]byte
	if err := json.Unmarshal(planned(t, s, r.Request(nil)).PlannedPrivate, &private); err != nil || len(private) == 0 {
		t.Fatalf("private data %q: %v", private, err)
	}
	for key, data := range private {
		if !json.Valid(data) {
			t.Errorf("%s is %q", key, data)
		}
	}
}

type withoutPrivate struct{ tfprotov5.ProviderServer }

func (s withoutPrivate) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	resp, err := s.ProviderServer.PlanResourceChange(ctx, req)
	if err == nil {
		resp.PlannedPrivate = nil
	}
	return resp, err
}

// A field such as planned_private would bring the mark back, and the host must then take it off.
func TestThePlanRequestHasNoFieldThatTheHostDoesNotKnow(t *testing.T) {
	known := []string{"TypeName", "PriorState", "ProposedNewState", "Config", "PriorPrivate", "ProviderMeta", "ClientCapabilities", "PriorIdentity"}
	for _, request := range []reflect.Type{reflect.TypeFor[tfprotov5.PlanResourceChangeRequest](), reflect.TypeFor[tfprotov6.PlanResourceChangeRequest]()} {
		for _, field := range reflect.VisibleFields(request) {
			if !slices.Contains(known, field.Name) {
				t.Errorf("%s has the field %s", request, field.Name)
			}
		}
	}
}
