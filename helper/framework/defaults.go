package framework

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
)

// defaultsOf returns the defaults of a resource's top-level strings, integers and bools.
func defaultsOf(ctx context.Context, config tfsdk.Config) map[string]any {
	all := map[string]any{}
	for name, a := range config.Schema.GetAttributes() {
		if a, ok := a.(interface{ StringDefaultValue() defaults.String }); ok && a.StringDefaultValue() != nil {
			var resp defaults.StringResponse
			a.StringDefaultValue().DefaultString(ctx, defaults.StringRequest{Path: path.Root(name)}, &resp)
			all[name] = resp.PlanValue.ValueStringPointer()
		}
		if a, ok := a.(interface{ Int64DefaultValue() defaults.Int64 }); ok && a.Int64DefaultValue() != nil {
			var resp defaults.Int64Response
			a.Int64DefaultValue().DefaultInt64(ctx, defaults.Int64Request{Path: path.Root(name)}, &resp)
			all[name] = resp.PlanValue.ValueInt64Pointer()
		}
		if a, ok := a.(interface{ Int32DefaultValue() defaults.Int32 }); ok && a.Int32DefaultValue() != nil {
			var resp defaults.Int32Response
			a.Int32DefaultValue().DefaultInt32(ctx, defaults.Int32Request{Path: path.Root(name)}, &resp)
			all[name] = resp.PlanValue.ValueInt32Pointer()
		}
		if a, ok := a.(interface{ BoolDefaultValue() defaults.Bool }); ok && a.BoolDefaultValue() != nil {
			var resp defaults.BoolResponse
			a.BoolDefaultValue().DefaultBool(ctx, defaults.BoolRequest{Path: path.Root(name)}, &resp)
			all[name] = resp.PlanValue.ValueBoolPointer()
		}
	}
	return all
}
