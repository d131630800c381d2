package schema_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/hashicorp/go-cty/cty"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

func TestDropinFieldWriterAndReaders(t *testing.T) {
	rule, _ := dropinRule()
	theirs := map[string]*sdk.Schema{
		"name":  {Type: sdk.TypeString, Optional: true},
		"tags":  {Type: sdk.TypeMap, Optional: true, Elem: sdk.TypeInt},
		"rules": {Type: sdk.TypeSet, Optional: true, Elem: rule},
	}
	ours := schema.FromSDK[schema.Resource](&sdk.Resource{Schema: theirs}).Schema
	values := map[string]any{
		"name": "a", "tags": map[string]any{"k": 1},
		"rules": []any{map[string]any{"port": 1, "ranges": []any{"x"}}, map[string]any{"port": 2}},
	}

	w, sdkW := &schema.MapFieldWriter{Schema: ours}, &sdk.MapFieldWriter{Schema: theirs}
	for _, name := range []string{"name", "rules", "missing", "tags"} {
		got, want := w.WriteField([]string{name}, values[name]), sdkW.WriteField([]string{name}, values[name])
		dropinSame(t, "WriteField "+name, dropinText(got), dropinText(want))
	}
	flat := sdkW.Map()
	dropinSame(t, "Map", w.Map(), flat)

	config := terraform.NewResourceConfigRaw(values)
	diff := &terraform.InstanceDiff{Attributes: map[string]*terraform.ResourceAttrDiff{"name": {Old: "a", New: "b"}, "tags.k": {New: "2"}}}
	readers := map[string]schema.FieldReader{
		"map":    &schema.MapFieldReader{Schema: ours, Map: schema.BasicMapReader(flat)},
		"config": &schema.ConfigFieldReader{Schema: ours, Config: config},
	}
	sdkReaders := map[string]sdk.FieldReader{
		"map":    &sdk.MapFieldReader{Schema: theirs, Map: sdk.BasicMapReader(flat)},
		"config": &sdk.ConfigFieldReader{Schema: theirs, Config: config},
	}
	readers["diff"] = &schema.DiffFieldReader{Schema: ours, Diff: diff, Source: readers["map"]}
	sdkReaders["diff"] = &sdk.DiffFieldReader{Schema: theirs, Diff: diff, Source: sdkReaders["map"]}
	levels := []string{"map", "config", "diff"}
	multi := &schema.MultiLevelFieldReader{Readers: readers, Levels: levels}
	sdkMulti := &sdk.MultiLevelFieldReader{Readers: sdkReaders, Levels: levels}

	addresses := [][]string{nil, {"missing"}, {"rules"}, {"tags"}}
	for key := range flat {
		addresses = append(addresses, strings.Split(key, "."))
	}
	both := func(result any, err error) []any {
		if r, ok := result.(schema.FieldReadResult); ok {
			result = sdk.FieldReadResult(r)
		}
		return []any{result, dropinText(err)}
	}
	for _, address := range addresses {
		a := func() []string { return slices.Clone(address) } // readers write to it
		name := strings.Join(address, ".")
		dropinSame(t, name, both(multi.ReadField(a())), both(sdkMulti.ReadField(a())))
		for _, level := range append(levels, "unknown") {
			dropinSame(t, level+" "+name, both(multi.ReadFieldExact(a(), level)), both(sdkMulti.ReadFieldExact(a(), level)))
			dropinSame(t, "to "+level+" "+name, both(multi.ReadFieldMerge(a(), level)), both(sdkMulti.ReadFieldMerge(a(), level)))
		}
	}

	dropinSame(t, "a value", (&schema.FieldReadResult{Value: "v"}).ValueOrZero(ours["name"]), "v")
	zero := (&schema.FieldReadResult{}).ValueOrZero(ours["rules"]).(*schema.Set)
	element := map[string]any{"port": 1}
	dropinSame(t, "an empty set's hash", zero.F(element), sdk.HashResource(rule)(element))
}

func dropinText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

func dropinSame(t *testing.T, what string, got, want any) {
	t.Helper()
	opts := cmp.Options{
		cmp.Transformer("GoString", cty.Value.GoString),
		cmp.Comparer(cty.Type.Equals),
		cmpopts.IgnoreUnexported(terraform.InstanceState{}, terraform.InstanceDiff{}),
	}
	if diff := cmp.Diff(want, got, opts); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
