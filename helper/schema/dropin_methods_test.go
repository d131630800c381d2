package schema_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

func dropinFirewall() *sdk.Resource {
	rule, _ := dropinRule()
	touch := func(d *sdk.ResourceData, meta any) error {
		d.SetId("id")
		return d.Set("note", fmt.Sprint(meta, d.Timeout(sdk.TimeoutCreate)))
	}
	return &sdk.Resource{
		SchemaVersion: 2,
		Create:        touch,
		Read:          touch,
		Timeouts:      &sdk.ResourceTimeout{Create: sdk.DefaultTimeout(time.Minute)},
		Identity: &sdk.ResourceIdentity{Version: 1, SchemaFunc: func() map[string]*sdk.Schema {
			return map[string]*sdk.Schema{"name": {Type: sdk.TypeString, RequiredForImport: true}}
		}},
		Schema: map[string]*sdk.Schema{
			"name":  {Type: sdk.TypeString, Required: true},
			"note":  {Type: sdk.TypeString, Computed: true},
			"zone":  {Type: sdk.TypeString, Optional: true, DefaultFunc: func() (any, error) { return "z", nil }},
			"rules": {Type: sdk.TypeSet, Optional: true, Elem: rule},
		},
	}
}

func dropinAll(results ...any) []any {
	for i, r := range results {
		if err, ok := r.(error); ok {
			results[i] = err.Error()
		}
	}
	return results
}

func TestDropinMethodsAnswerAsTheSDKs(t *testing.T) {
	ctx, theirs := t.Context(), dropinFirewall()
	ours := schema.FromSDK[schema.Resource](theirs)
	m, sdkM := schema.InternalMap(ours.Schema), sdk.InternalMap(theirs.Schema)
	raw := map[string]any{"name": "a", "rules": []any{map[string]any{"port": 1}}}
	config, empty := terraform.NewResourceConfigRaw(raw), terraform.NewResourceConfigRaw(nil)
	state := &terraform.InstanceState{ID: "id", Attributes: map[string]string{"name": "b"}}
	diff, _ := theirs.Diff(ctx, nil, config, nil)
	block, sdkBlock := ours.CoreConfigSchema(), theirs.CoreConfigSchema()
	value, err := sdk.JSONMapToStateValue(raw, sdkBlock)
	if err != nil {
		t.Fatal(err)
	}
	null, partial := cty.NullVal(value.Type()), cty.ObjectVal(map[string]cty.Value{"name": cty.NumberIntVal(1)})
	identity, _ := ours.CoreIdentitySchema()
	sdkIdentity, _ := theirs.CoreIdentitySchema()
	data, _ := m.Data(state, diff)
	sdkData, _ := sdkM.Data(state, diff)
	withIdentity, _ := schema.TestResourceDataWithIdentityRaw(t, m, ours.Identity.SchemaMap(), map[string]string{"name": "n"}).Identity()

	all := dropinAll
	for name, pair := range map[string][2]any{
		"Diff":             {all(ours.Diff(ctx, state, config, nil)), all(theirs.Diff(ctx, state, config, nil))},
		"SimpleDiff":       {all(ours.SimpleDiff(ctx, state, config, nil)), all(theirs.SimpleDiff(ctx, state, config, nil))},
		"Apply":            {all(ours.Apply(ctx, nil, diff, "meta")), all(theirs.Apply(ctx, nil, diff, "meta"))},
		"ReadDataApply":    {all(ours.ReadDataApply(ctx, diff, "meta")), all(theirs.ReadDataApply(ctx, diff, "meta"))},
		"Refresh":          {all(ours.RefreshWithoutUpgrade(ctx, state, "meta")), all(theirs.RefreshWithoutUpgrade(ctx, state, "meta"))},
		"Validate":         {ours.Validate(empty)[0].Detail, theirs.Validate(empty)[0].Detail},
		"Data":             {ours.Data(state).State(), theirs.Data(state).State()},
		"TestResourceData": {ours.TestResourceData().Get("rules"), theirs.TestResourceData().Get("rules")},
		"Shim":             {all(ours.ShimInstanceStateFromValue(value)), all(theirs.ShimInstanceStateFromValue(value))},
		"ProtoSchema":      {ours.ProtoSchema(ctx)(), theirs.ProtoSchema(ctx)()},
		"ProtoIdentity":    {ours.ProtoIdentitySchema(ctx)(), theirs.ProtoIdentitySchema(ctx)()},
		"no ProtoIdentity": {new(schema.Resource).ProtoIdentitySchema(ctx) == nil, true},
		"CoreIdentity":     {identity.ImpliedType(), sdkIdentity.ImpliedType()},
		"no CoreIdentity":  {all(new(schema.Resource).CoreIdentitySchema())[1], all(new(sdk.Resource).CoreIdentitySchema())[1]},
		"valid identity":   {ours.Identity.InternalIdentityValidate(), nil},
		"nil identity":     {all((*schema.ResourceIdentity)(nil).InternalIdentityValidate()), all((*sdk.ResourceIdentity)(nil).InternalIdentityValidate())},

		"ImpliedType":         {block.ImpliedType(), sdkBlock.ImpliedType()},
		"nil ImpliedType":     {(*schema.ConfigBlock)(nil).ImpliedType(), cty.EmptyObject},
		"EmptyValue":          {block.EmptyValue(), sdkBlock.EmptyValue()},
		"CoerceValue":         {all(block.CoerceValue(partial)), all(sdkBlock.CoerceValue(partial))},
		"ApplyDiff":           {all(schema.ApplyDiff(null, diff, block)), all(sdk.ApplyDiff(null, diff, sdkBlock))},
		"JSONMapToStateValue": {all(schema.JSONMapToStateValue(raw, block)), all(value, nil)},
		"SetUnknowns":         {schema.SetUnknowns(value, block), sdk.SetUnknowns(value, sdkBlock)},
		"DiffFromValues":      {all(schema.DiffFromValues(ctx, null, value, value, ours)), all(sdk.DiffFromValues(ctx, null, value, value, theirs))},
		"TestResourceDataRaw": {schema.TestResourceDataRaw(t, m, raw).Get(""), sdk.TestResourceDataRaw(t, sdkM, raw).Get("")},
		"identity data":       {withIdentity.Get("name"), "n"},

		"DefaultValue": {all(m["zone"].DefaultValue()), all("z", nil)},
		"ZeroValue":    {m["zone"].ZeroValue(), ""},
		"GoString":     {strings.HasPrefix(m["zone"].GoString(), "*schema.Schema{Type:4, "), true},

		"map Data":             {data.State(), sdkData.State()},
		"map Diff":             {all(m.Diff(ctx, state, config, nil, nil, true)), all(sdkM.Diff(ctx, state, config, nil, nil, true))},
		"map Validate":         {m.Validate(empty)[0].Detail, sdkM.Validate(empty)[0].Detail},
		"map CoreConfigSchema": {m.CoreConfigSchema().ImpliedType(), sdkM.CoreConfigSchema().ImpliedType()},
		"map InternalValidate": {all(schema.InternalMap{"a": {}}.InternalValidate(nil)), all(sdk.InternalMap{"a": {}}.InternalValidate(nil))},
	} {
		dropinSame(t, name, pair[0], pair[1])
	}
}

func TestDropinMethodsRunChecks(t *testing.T) {
	ctx, config := t.Context(), terraform.NewResourceConfigRaw(map[string]any{"name": "a"})
	attributes := map[string]*schema.Schema{"name": {
		Type: schema.TypeString, Required: true,
		NetworkValidateFunc: func(string, any, any) ([]string, []error) { return nil, []error{errors.New("forbidden")} },
	}}
	resource := &schema.Resource{Schema: attributes, CreateContext: schema.NoopContext, ReadContext: schema.NoopContext, DeleteContext: schema.NoopContext}
	source := &schema.Resource{Schema: attributes, ReadContext: func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
		return diag.Errorf("read")
	}}
	diff := &terraform.InstanceDiff{Attributes: map[string]*terraform.ResourceAttrDiff{"name": {New: "a"}}}
	for name, results := range map[string][]any{
		"Diff":          dropinAll(resource.Diff(ctx, nil, config, "meta")),
		"SimpleDiff":    dropinAll(resource.SimpleDiff(ctx, &terraform.InstanceState{}, config, "meta")),
		"ReadDataApply": dropinAll(source.ReadDataApply(ctx, diff, "meta")),
	} {
		if !strings.Contains(fmt.Sprint(results[1]), "forbidden") {
			t.Errorf("%s: got %v, want the check's error", name, results[1])
		}
	}
}

func TestDropinTimeouts(t *testing.T) {
	var decoded, fromDiff, fromState schema.ResourceTimeout
	var diff terraform.InstanceDiff
	var state terraform.InstanceState
	config := terraform.NewResourceConfigRaw(map[string]any{"timeouts": map[string]any{"create": "2h"}})
	err := errors.Join(
		decoded.ConfigDecode(schema.FromSDK[schema.Resource](dropinFirewall()), config),
		decoded.DiffEncode(&diff), fromDiff.DiffDecode(&diff),
		fromDiff.StateEncode(&state), fromState.StateDecode(&state),
	)
	dropinSame(t, "timeouts", dropinAll(fromState, err), dropinAll(schema.ResourceTimeout{Create: schema.DefaultTimeout(2 * time.Hour)}, nil))
}

func TestDropinByPathReturnsTheAuthorsSchema(t *testing.T) {
	m := schema.InternalMap(schema.FromSDK[schema.Resource](dropinFirewall()).Schema)
	m["library"] = &schema.Schema{Type: schema.TypeList, Elem: dropinFirewall()}
	rule, inRule := m["rules"].Elem.(*schema.Resource).Schema, cty.GetAttrPath("rules").IndexInt(0)
	for i, pair := range [][2]*schema.Schema{
		{m.AttributeByPath(cty.GetAttrPath("name")), m["name"]},
		{m.AttributeByPath(inRule.GetAttr("port")), rule["port"]},
		{m.AttributeByPath(cty.GetAttrPath("rules")), nil},
		{m.BlockByPath(inRule.GetAttr("log")), rule["log"]},
		{m.BlockByPath(cty.GetAttrPath("name")), nil},
		{m.BlockByPath(inRule), nil},
		{m.AttributeByPath(inRule.GetAttr("nothing")), nil},
	} {
		if pair[0] != pair[1] {
			t.Errorf("case %d: got %p, want %p", i, pair[0], pair[1])
		}
	}
	if got := m.AttributeByPath(cty.GetAttrPath("library").GetAttr("note")); got == nil || !got.Computed {
		t.Errorf("inside the SDK's block: got %v", got)
	}
}

type dropinValidator struct{ calls *int }

func (*dropinValidator) ValidateNetwork(context.Context, any, any) error { return nil }

func TestDropinDeepCopy(t *testing.T) {
	validator := &dropinValidator{new(int)}
	build := func() schema.InternalMap {
		return schema.InternalMap{"block": {Elem: &schema.Resource{Schema: map[string]*schema.Schema{
			"a": {ConflictsWith: []string{"b"}, Elem: &sdk.Schema{}, NetworkValidators: []schema.NetworkValidator{validator}},
		}}}}
	}
	m := build()
	copied := m.DeepCopy()
	a := copied["block"].Elem.(*schema.Resource).Schema["a"]
	if !reflect.DeepEqual(copied, m) || a.NetworkValidators[0] != validator {
		t.Errorf("the copy differs: %v", a)
	}
	a.ForceNew, a.ConflictsWith[0], a.Elem.(*sdk.Schema).Sensitive, a.NetworkValidators[0] = true, "c", true, nil
	if !reflect.DeepEqual(m, build()) {
		t.Error("an edit of the copy reached the original")
	}
}

func TestDropinDataSourceResourceShim(t *testing.T) {
	source := dropinFirewall()
	source.Create = nil
	ours := schema.FromSDK[schema.Resource](source)
	if schema.DataSourceResourceShim("acme", ours) != ours {
		t.Error("the result is not the argument")
	}
	theirs := sdk.DataSourceResourceShim("acme", source)
	dropinSame(t, "message", ours.DeprecationMessage, theirs.DeprecationMessage)
	rule := ours.Schema["rules"].Elem.(*schema.Resource).Schema
	dropinSame(t, "ForceNew", []bool{ours.Schema["name"].ForceNew, ours.Schema["note"].ForceNew, rule["port"].ForceNew}, []bool{true, false, true})
	if err := ours.InternalValidate(nil, true); err != nil || ours.Create == nil {
		t.Errorf("not a valid resource: %v", err)
	}
}
