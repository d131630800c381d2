package sdkv2

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/host"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// resourceData returns the ResourceData that r's Create, Update or Delete would get. Only the SDK can
// build that. So resourceData applies the change to a copy of r, whose functions only save their
// argument.
func resourceData(r *sdk.Resource, req host.DataRequest) (*sdk.ResourceData, error) {
	var data *sdk.ResourceData
	keep := func(_ context.Context, d *sdk.ResourceData, _ any) diag.Diagnostics {
		data = d
		return diag.Errorf("not applied") // so that the SDK leaves d as it is
	}
	copied := &sdk.Resource{
		Schema: r.SchemaMap(), Timeouts: r.Timeouts, SchemaVersion: r.SchemaVersion, Identity: r.Identity,
		CreateWithoutTimeout: keep, UpdateWithoutTimeout: keep, DeleteWithoutTimeout: keep,
	}
	t := copied.CoreConfigSchema().ImpliedType()
	var errs []error
	encode := func(e *wire.Encoded) *tfprotov5.DynamicValue {
		encoded, err := withoutUnknowns(e, t, req.Hidden)
		errs = append(errs, err)
		return &tfprotov5.DynamicValue{MsgPack: encoded}
	}
	applier := sdk.NewGRPCProviderServer(&sdk.Provider{ResourcesMap: map[string]*sdk.Resource{"": copied}})
	resp, err := applier.ApplyResourceChange(context.Background(), &tfprotov5.ApplyResourceChangeRequest{
		PriorState: (*tfprotov5.DynamicValue)(req.Prior), Config: encode(req.Config), PlannedState: encode(req.Planned), PlannedPrivate: req.Private,
	})
	if data != nil {
		return data, nil
	}
	if err == nil && len(resp.Diagnostics) > 0 {
		err = errors.New(resp.Diagnostics[0].Summary)
	}
	return nil, errors.Join(append(errs, err)...)
}

// withoutUnknowns makes unknown and hidden attributes null, and drops such elements.
func withoutUnknowns(e *wire.Encoded, t cty.Type, hidden []*value.Value) ([]byte, error) {
	v, err := msgpack.Unmarshal(e.MsgPack, t)
	if err != nil {
		return nil, err
	}
	isHidden := value.Among(hidden)
	v, err = cty.Transform(v, func(path cty.Path, v cty.Value) (cty.Value, error) {
		var names []string
		for _, step := range path {
			if attribute, ok := step.(cty.GetAttrStep); ok {
				names = append(names, attribute.Name)
			}
		}
		switch t := v.Type(); {
		case !v.IsKnown() || t.IsPrimitiveType() && isHidden(strings.Join(names, "."), fmt.Sprint(native(v))):
			return cty.NullVal(t), nil
		case v.IsNull() || !t.IsCollectionType():
			return v, nil
		}
		return withoutNulls(v), nil
	})
	if err != nil {
		return nil, err
	}
	return msgpack.Marshal(v, t)
}

func withoutNulls(collection cty.Value) cty.Value {
	t := collection.Type()
	if t.IsMapType() {
		entries := collection.AsValueMap()
		maps.DeleteFunc(entries, func(_ string, v cty.Value) bool { return v.IsNull() })
		if len(entries) == 0 {
			return cty.MapValEmpty(t.ElementType())
		}
		return cty.MapVal(entries)
	}
	switch elems := slices.DeleteFunc(collection.AsValueSlice(), cty.Value.IsNull); {
	case len(elems) == 0 && t.IsSetType():
		return cty.SetValEmpty(t.ElementType())
	case len(elems) == 0:
		return cty.ListValEmpty(t.ElementType())
	case t.IsSetType():
		return cty.SetVal(elems)
	default:
		return cty.ListVal(elems)
	}
}
