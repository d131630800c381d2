package schema_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// randomSchemas sets every flag, text and number of the SDK's Schema at random, so it also
// covers those that a later SDK adds.
func randomSchemas(random *rand.Rand, depth int) map[string]*sdk.Schema {
	m := map[string]*sdk.Schema{}
	for range 1 + random.IntN(12) {
		s := &sdk.Schema{}
		all := reflect.ValueOf(s).Elem()
		for i := range all.NumField() {
			field, v := all.Type().Field(i), all.Field(i)
			switch {
			case !field.IsExported() || random.IntN(3) > 0:
			case v.Kind() == reflect.Bool:
				v.SetBool(true)
			case v.Kind() == reflect.String:
				v.SetString(fmt.Sprint("text ", random.Int()))
			case v.CanInt():
				v.SetInt(random.Int64N(3))
			}
		}
		if value := []any{nil, "default"}[random.IntN(2)]; random.IntN(4) == 0 {
			s.DefaultFunc = func() (any, error) { return value, nil }
		}
		s.Type = []sdk.ValueType{sdk.TypeList, sdk.TypeSet, sdk.TypeMap, sdk.TypeString, sdk.TypeInt, sdk.TypeBool}[random.IntN(6)]
		switch collection := s.Type == sdk.TypeList || s.Type == sdk.TypeSet || s.Type == sdk.TypeMap; {
		case collection && depth > 0 && random.IntN(2) == 0:
			s.Elem = &sdk.Resource{Schema: randomSchemas(random, depth-1)}
		case collection && random.IntN(2) == 0:
			s.Elem, s.ConfigMode = &sdk.Schema{Type: sdk.TypeInt}, sdk.SchemaConfigModeAuto
		}
		m[[]string{"id", "timeouts", "a", "b", "c", "h", "j", "k", "x", "y", "z"}[random.IntN(11)]] = s
	}
	return m
}

// twinServers returns the SDK's server and ours for one provider.
func twinServers(types map[string]*sdk.Resource) (theirs, ours tfprotov5.ProviderServer) {
	lifted, once := map[string]*schema.Resource{}, map[*sdk.Resource]*schema.Resource{}
	for name, r := range types {
		if once[r] == nil {
			once[r] = schema.FromSDK[schema.Resource](r)
		}
		lifted[name] = once[r]
	}
	return (&sdk.Provider{ResourcesMap: types, DataSourcesMap: types}).GRPCProvider(), (&schema.Provider{ResourcesMap: lifted, DataSourcesMap: lifted}).GRPCProvider()
}

var sdkSchemaBuilder, sdkResourceBuilder = sdk.SchemaDescriptionBuilder, sdk.ResourceDescriptionBuilder

// useSDKBuilders undoes the forwarding that other tests leave behind.
func useSDKBuilders(t *testing.T) {
	dropinSet(t, &sdk.SchemaDescriptionBuilder, sdkSchemaBuilder)
	dropinSet(t, &sdk.ResourceDescriptionBuilder, sdkResourceBuilder)
}

func TestStartUpAllocatesLessThanTheSDK(t *testing.T) {
	useSDKBuilders(t)
	m := map[string]*sdk.Schema{}
	for i := range 1000 {
		m[fmt.Sprint("a", i)] = &sdk.Schema{Type: sdk.TypeString, Optional: true}
	}
	allocations := func(server tfprotov5.ProviderServer) float64 {
		return testing.AllocsPerRun(3, func() { _, _ = server.GetProviderSchema(t.Context(), &tfprotov5.GetProviderSchemaRequest{}) })
	}
	theirs, ours := twinServers(map[string]*sdk.Resource{"t": {Schema: m}})
	if got, limit := allocations(ours), allocations(theirs); got > limit {
		t.Errorf("%v allocations, and the SDK makes %v", got, limit)
	}
}

func TestStartUpDescribesSchemasAsTheSDKDoes(t *testing.T) {
	random, types := rand.New(rand.NewPCG(1, 2)), map[string]*sdk.Resource{}
	for i := range 100 {
		m := randomSchemas(random, 2)
		r := []*sdk.Resource{{Schema: m}, {SchemaFunc: func() map[string]*sdk.Schema { return m }}, {Schema: m, Timeouts: &sdk.ResourceTimeout{Create: new(time.Minute)}}}[i%3]
		types[fmt.Sprint("t", i)], types[fmt.Sprint("alias", i/10)] = r, r
	}
	for name, set := range map[string]func(*testing.T){
		"default":  func(*testing.T) {},
		"markdown": func(t *testing.T) { dropinSet(t, &sdk.DescriptionKind, sdk.StringMarkdown) },
		"attribute builder": func(t *testing.T) {
			dropinSet(t, &sdk.SchemaDescriptionBuilder, func(s *sdk.Schema) string { return fmt.Sprint(s.InputDefault, s.ForceNew) })
		},
		"attribute builder that reads blocks": func(t *testing.T) {
			dropinSet(t, &sdk.DescriptionKind, sdk.StringMarkdown)
			dropinSet(t, &sdk.SchemaDescriptionBuilder, func(s *sdk.Schema) string {
				if block, ok := s.Elem.(*sdk.Resource); ok {
					return fmt.Sprint(len(block.SchemaMap()))
				}
				return s.InputDefault // often empty
			})
		},
		"resource builder": func(t *testing.T) {
			dropinSet(t, &sdk.ResourceDescriptionBuilder, func(r *sdk.Resource) string { return fmt.Sprint(len(r.SchemaMap())) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			useSDKBuilders(t)
			set(t)
			theirs, ours := twinServers(types)
			want, _ := theirs.GetProviderSchema(t.Context(), &tfprotov5.GetProviderSchemaRequest{})
			got, err := ours.GetProviderSchema(t.Context(), &tfprotov5.GetProviderSchemaRequest{})
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%v; the schemas differ (-SDK +ours):\n%.3000s", err, cmp.Diff(want, got))
			}
		})
	}
}

func TestStartUpFindsTheMistakesThatTheSDKDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	types := map[string]*sdk.Resource{"both": {Schema: map[string]*sdk.Schema{}, SchemaFunc: func() map[string]*sdk.Schema { return nil }}}
	for i := range 50 {
		inner := map[string]*sdk.Schema{fmt.Sprint("inner", i): {Type: sdk.TypeString, Optional: true, Required: random.IntN(2) == 0}}
		types[fmt.Sprint("t", i)] = &sdk.Resource{Schema: map[string]*sdk.Schema{
			fmt.Sprint("outer", i): {Type: sdk.TypeList, Optional: true, Elem: &sdk.Resource{Schema: inner}},
		}}
	}
	config, _ := tfprotov5.NewDynamicValue(tftypes.Object{}, tftypes.NewValue(tftypes.Object{}, map[string]tftypes.Value{}))
	mistakes := func(server tfprotov5.ProviderServer) []string {
		resp, err := server.PrepareProviderConfig(t.Context(), &tfprotov5.PrepareProviderConfigRequest{Config: &config})
		if err != nil || len(resp.Diagnostics) != 1 {
			t.Fatalf("want one diagnostic, got %v, %v", resp, err)
		}
		lines := strings.Split(resp.Diagnostics[0].Detail, "\n")
		slices.Sort(lines)
		return lines
	}
	theirs, ours := twinServers(types)
	if diff := cmp.Diff(mistakes(theirs), mistakes(ours)); diff != "" {
		t.Errorf("the mistakes differ (-SDK +ours):\n%s", diff)
	}
}
