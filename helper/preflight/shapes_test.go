package preflight_test

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	framework "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// shapesProvider has one resource, test_shapes, with what only the Framework can declare.
type shapesProvider struct{ api *fakeAPI }

func (shapesProvider) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {
}
func (shapesProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}
func (shapesProvider) DataSources(context.Context) []func() datasource.DataSource               { return nil }

func (p shapesProvider) Configure(ctx context.Context, _ provider.ConfigureRequest, _ *provider.ConfigureResponse) {
	preflight.SetMeta(ctx, p.api)
}

func (shapesProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return shapes{} }}
}

// shapes can only be planned.
type shapes struct{ resource.Resource }

func (shapes) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "test_shapes"
}

func (shapes) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	inner := map[string]framework.Attribute{
		"name": framework.StringAttribute{Optional: true},
		"key":  framework.StringAttribute{Optional: true, Sensitive: true},
		"arn":  framework.StringAttribute{Computed: true},
	}
	nested := framework.NestedAttributeObject{Attributes: inner}
	objectType := map[string]attr.Type{"name": types.StringType}
	resp.Schema.Blocks = map[string]framework.Block{"block": framework.SingleNestedBlock{Attributes: inner}}
	resp.Schema.Attributes = map[string]framework.Attribute{
		"single":   framework.SingleNestedAttribute{Optional: true, Attributes: inner},
		"hidden":   framework.SingleNestedAttribute{Optional: true, Sensitive: true, Attributes: inner},
		"list":     framework.ListNestedAttribute{Optional: true, NestedObject: nested},
		"set":      framework.SetNestedAttribute{Optional: true, NestedObject: nested},
		"map":      framework.MapNestedAttribute{Optional: true, NestedObject: nested},
		"object":   framework.ObjectAttribute{Optional: true, AttributeTypes: objectType},
		"objects":  framework.ListAttribute{Optional: true, ElementType: types.ListType{ElemType: types.ObjectType{AttrTypes: objectType}}},
		"pairs":    framework.ListAttribute{Optional: true, ElementType: types.TupleType{ElemTypes: []attr.Type{types.StringType, types.NumberType}}},
		"dynamic":  framework.DynamicAttribute{Optional: true},
		"number":   framework.NumberAttribute{Optional: true},
		"modified": framework.StringAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.String{choosesBadly{}}},
	}
}

// choosesBadly plans a wrong value if the number is 13.
type choosesBadly struct{ planmodifier.Describer }

func (choosesBadly) Description(context.Context) string { return "" }

func (choosesBadly) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	var number types.Number
	if resp.Diagnostics = req.Config.GetAttribute(ctx, path.Root("number"), &number); number.String() == "13" {
		resp.PlanValue = types.StringValue("bad choice")
	}
}

func shapesServer(api *fakeAPI) tfprotov6.ProviderServer {
	return providerserver.NewProtocol6(shapesProvider{api})()
}

func shapesConfig(all paths) preflight.Config {
	return preflight.Config{Resources: map[string]preflight.Checks{"test_shapes": {Attributes: all}}}
}

func TestShapesOfTheFramework(t *testing.T) {
	bad, waiting := named("bad"), object{"name": unknown}
	for name, tc := range map[string]struct {
		path         string
		check        schema.NetworkValidator
		prior, value any
		want         wanted
		asked        []string
	}{
		"single":           {path: "single.name", value: bad, want: wanted{fails("single.name", "no good")}},
		"unknown single":   {path: "single.name", value: unknown, asked: nothing},
		"block":            {path: "block.name", value: bad, want: wanted{fails("block.name", "no good")}},
		"list":             {path: "list.name", value: []any{waiting, unknown, bad}, want: wanted{fails("list[2].name", "no good")}},
		"set":              {path: "set.name", value: []any{waiting, bad}, want: wanted{fails("set", "no good")}},
		"map":              {path: "map.name", value: object{"a": waiting, "80": bad}, want: wanted{fails(`map["80"].name`, "no good")}},
		"object":           {path: "object.name", value: bad, want: wanted{fails("object.name", "no good")}},
		"lists of objects": {path: "objects.name", value: []any{[]any{named("a"), bad}}, want: wanted{fails("objects[0][1].name", "no good")}},
		"secret part":      {path: "list.key", value: []any{object{"key": "bad-key"}}, want: wanted{fails("", "(sensitive value of list.key)")}},
		"part of a secret": {path: "hidden.name", value: named("bad-name"), want: wanted{fails("", "(sensitive value of hidden.name)")}},
		"only computed":    {path: "single.arn", prior: object{"arn": "bad"}, value: named("a"), asked: nothing},
		"kept in a set":    {path: "set.name", prior: []any{object{"name": "bad", "arn": "x"}}, value: []any{bad, named("a")}, asked: []string{"a"}},
		"kept in a map":    {path: "map.name", prior: object{"k": object{"name": "bad", "arn": "x"}}, value: object{"k": bad, "l": named("a")}, asked: []string{"a"}},
		"whole object":     {path: "object", check: good[object](), value: named("a"), asked: []string{"map[name:a]"}},
		"whole nested":     {path: "single", check: good[object](), value: named("a"), asked: []string{"map[arn: key: name:a]"}},
		"tuple":            {path: "pairs", check: validation.Each(good[[]any]()), value: []any{[]any{"a", 1}, []any{"b", unknown}}, asked: []string{"[a 1]"}},
		"dynamic text":     {path: "dynamic", value: "bad", want: wanted{fails("dynamic", "no good")}},
		"dynamic object":   {path: "dynamic.name", value: object{"name": "bad", "n": unknown}, want: wanted{fails("dynamic", "no good")}},
		"dynamic objects":  {path: "dynamic.name", value: []any{named("a"), unknown, bad}, want: wanted{fails("dynamic[2]", "no good")}, asked: []string{"a", "bad"}},
		"huge, unique":     {path: "dynamic", check: validation.Unique(), value: []any{1e30, 1e30, 2, 2}, want: wanted{fails("dynamic[3]", `"2" must be unique`)}},
		"dynamic numbers":  {path: "dynamic.n", check: good[float64](), value: []any{object{"n": 1e30, "text": "1"}, object{"n": 2}}, asked: []string{"1e+30", "2"}},
		"dynamic list":     {path: "dynamic", check: validation.Each(goodText), value: []any{"a", unknown}, asked: []string{"a"}},
		"dynamic, changed": {path: "dynamic", prior: []any{"a"}, value: "b", asked: []string{"b"}},
		"dynamic, kept":    {path: "dynamic.name", prior: bad, value: object{"name": "bad", "n": 1}, asked: nothing},
		"dynamic misfit":   {path: "dynamic", value: true, want: wanted{fails("dynamic", "Provider bug")}},
		"whole as int":     {path: "number", check: good[int](), value: 3.0, asked: []string{"3"}},
		"whole as float":   {path: "number", check: good[float64](), value: 3, asked: []string{"3"}},
		"fraction":         {path: "number", check: good[float64](), value: 0.1, asked: []string{"0.1"}},
		"huge":             {path: "number", check: good[float64](), value: 1e30, asked: []string{"1e+30"}},
		"fraction as int":  {path: "number", check: good[int](), value: 0.5, want: wanted{fails("number", "Provider bug")}},
		"huge as int":      {path: "number", check: good[int](), value: 1e30, want: wanted{fails("number", "Provider bug")}},
	} {
		t.Run(name, func(t *testing.T) {
			api := &fakeAPI{}
			top, _, _ := strings.Cut(tc.path, ".")
			if tc.check == nil {
				tc.check = goodText
			}
			c := plantest.Case{
				Server6:  preflight.Wrap6(shapesServer(api), shapesConfig(paths{tc.path: checked(tc.check)})),
				Resource: "test_shapes", Config: object{top: tc.value},
			}
			if tc.prior != nil {
				c.State = object{top: tc.prior}
			}
			if plantest.Plan(t, c).Expect(t, tc.want...); tc.asked != nil {
				api.Expect(t, tc.asked...)
			}
		})
	}
}

func TestResultOfAPlanModifierIsChecked(t *testing.T) {
	server := preflight.Wrap6(shapesServer(&fakeAPI{}), shapesConfig(paths{"modified": checked(goodText)}))
	plantest.Plan(t, plantest.Case{Server6: server, Resource: "test_shapes", Config: object{"number": 13}}).Expect(t, fails("modified", "bad choice"))
}
