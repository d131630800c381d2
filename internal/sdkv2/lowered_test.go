package sdkv2

import (
	"context"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// twoTypes has a resource and a data source, whose reads make the meta their id.
type twoTypes struct{ Lowerer }

func (twoTypes) CheckBlock(*sdk.Provider)   {}
func (twoTypes) SetVersion(string)          {}
func (twoTypes) Configured(any) (int, bool) { return 0, true }

func (twoTypes) Head() *sdk.Provider {
	head := &sdk.Provider{ConfigureContextFunc: func(context.Context, *sdk.ResourceData) (any, diag.Diagnostics) { return "configured", nil }}
	head.SetMeta("initial")
	return head
}

func (twoTypes) LazyTypes() (resources, dataSources map[string]*sdk.Resource) {
	r := &sdk.Resource{ReadContext: func(_ context.Context, d *sdk.ResourceData, meta any) diag.Diagnostics {
		d.SetId(meta.(string))
		return nil
	}}
	return map[string]*sdk.Resource{"thing": r}, map[string]*sdk.Resource{"thing": r}
}

// A request that a later SDK adds is a method of the embedded server. Two reads stand in for one.
func TestAnUnknownRequestFindsEveryTypeAndTheMeta(t *testing.T) {
	encode := func(v cty.Value) *tfprotov5.DynamicValue {
		packed, err := msgpack.Marshal(v, v.Type())
		if err != nil {
			t.Fatal(err)
		}
		return &tfprotov5.DynamicValue{MsgPack: packed}
	}
	withID := func(id string) *tfprotov5.DynamicValue {
		return encode(cty.ObjectVal(map[string]cty.Value{"id": cty.StringVal(id)}))
	}
	s := newLoweredServer(twoTypes{})
	expect := func(meta string) {
		t.Helper()
		want := string(withID(meta).MsgPack)
		resource, err := s.GRPCProviderServer.ReadResource(t.Context(), &tfprotov5.ReadResourceRequest{TypeName: "thing", CurrentState: withID("old")})
		if err != nil || resource.NewState == nil || string(resource.NewState.MsgPack) != want {
			t.Errorf("with the %s meta, the resource gave %+v, %v", meta, resource, err)
		}
		data, err := s.GRPCProviderServer.ReadDataSource(t.Context(), &tfprotov5.ReadDataSourceRequest{TypeName: "thing", Config: withID("old")})
		if err != nil || data.State == nil || string(data.State.MsgPack) != want {
			t.Errorf("with the %s meta, the data source gave %+v, %v", meta, data, err)
		}
	}

	expect("initial")
	resp, err := s.ConfigureProvider(t.Context(), &tfprotov5.ConfigureProviderRequest{Config: encode(cty.EmptyObjectVal)})
	if err != nil || len(resp.Diagnostics) > 0 {
		t.Fatal(err, resp)
	}
	expect("configured")
}
