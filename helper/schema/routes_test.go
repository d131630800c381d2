package schema_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
)

// A server converts only the types that a request needs. This also covers a request that a later SDK adds.
func TestEveryRequestIsAnsweredAsTheSDKDoes(t *testing.T) {
	p := rig.Provider(rig.Attributes{})
	p.DataSourcesMap = map[string]*schema.Resource{rig.Type: {ReadContext: schema.NoopContext}}
	p.ResourcesMap[rig.Type].Identity = &schema.ResourceIdentity{SchemaFunc: func() rig.Attributes {
		return rig.Attributes{"name": {Type: schema.TypeString, RequiredForImport: true}}
	}}
	ours, theirs := reflect.ValueOf(p.GRPCProvider()), reflect.ValueOf(sdk.NewGRPCProviderServer(p.SDK()))
	requests := 0
	for i := range theirs.NumMethod() {
		method := theirs.Type().Method(i)
		if method.Type.NumIn() != 3 {
			continue
		}
		requests++
		if got, want := send(t, ours, method.Name), send(t, theirs, method.Name); got != want {
			t.Errorf("%s gave\n%s\nbut the SDK's gave\n%s", method.Name, got, want)
		}
	}
	if requests < 25 {
		t.Errorf("only %d requests were found", requests)
	}
}

// send makes a request about rig.Type with empty values, and describes the response.
func send(t *testing.T, server reflect.Value, name string) (response string) {
	defer func() {
		if p := recover(); p != nil {
			response = "panic"
		}
	}()
	method := server.MethodByName(name)
	req := reflect.New(method.Type().In(1).Elem())
	for i := range req.Elem().NumField() {
		field, v := req.Elem().Type().Field(i), req.Elem().Field(i)
		switch {
		case strings.HasSuffix(field.Name, "TypeName"):
			v.SetString(rig.Type)
		case field.Type == reflect.TypeFor[*tfprotov5.DynamicValue]():
			v.Set(reflect.ValueOf(rig.Encode(t, cty.NullVal(cty.EmptyObject))))
		case field.Type == reflect.TypeFor[*tfprotov5.RawState]():
			v.Set(reflect.ValueOf(&tfprotov5.RawState{JSON: []byte("{}")}))
		}
	}
	results := method.Call([]reflect.Value{reflect.ValueOf(t.Context()), req})
	encoded, _ := json.Marshal(results[0].Interface()) // streams do not encode, and name no type
	return fmt.Sprint(string(encoded), results[1])
}

// Terraform asks for a plan of each delete only if the provider says so, which only checks need.
func TestOnlyASchemaFuncWithChecksChangesTheCapabilities(t *testing.T) {
	capabilities := func(server tfprotov5.ProviderServer) tfprotov5.ServerCapabilities {
		resp, err := server.GetProviderSchema(t.Context(), &tfprotov5.GetProviderSchemaRequest{})
		if err != nil {
			t.Fatal(err)
		}
		return *resp.ServerCapabilities
	}
	for checked, x := range map[bool]*schema.Schema{false: rig.String(), true: rig.String(&rig.Recorder{})} {
		p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{
			rig.Type: {SchemaFunc: func() rig.Attributes { return rig.Attributes{"x": x} }},
		}}
		want := capabilities((&sdk.Provider{}).GRPCProvider())
		want.PlanDestroy = checked
		if got := capabilities(p.GRPCProvider()); got != want {
			t.Errorf("checked is %t: got %+v, want %+v", checked, got, want)
		}
	}
}
