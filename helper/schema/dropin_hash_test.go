package schema_test

import (
	"bytes"
	"fmt"
	"testing"

	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"pgregory.net/rapid"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

var dropinNames = rapid.StringMatching(`[a-cA_é:;]{0,3}`)

// dropinDrawBlock returns a block on both sides' types, and a generator of its values.
func dropinDrawBlock(t *rapid.T, depth int) (*schema.Resource, *sdk.Resource, *rapid.Generator[any]) {
	ours, theirs := map[string]*schema.Schema{}, map[string]*sdk.Schema{}
	names := rapid.SliceOfNDistinct(dropinNames, 0, 2+18/(depth*depth), rapid.ID).Draw(t, "names")
	values := make([]*rapid.Generator[any], len(names))
	for i, name := range names {
		ours[name], theirs[name], values[i] = dropinDrawSchema(t, depth)
	}
	value := rapid.Custom(func(t *rapid.T) any {
		if rapid.IntRange(0, 9).Draw(t, "null") == 9 {
			return nil
		}
		object := map[string]any{"extra": 1}
		for i, name := range names {
			object[name] = values[i].Draw(t, name)
		}
		return object
	})
	if rapid.Bool().Draw(t, "SchemaFunc") {
		return &schema.Resource{SchemaFunc: func() map[string]*schema.Schema { return ours }}, &sdk.Resource{Schema: theirs}, value
	}
	return &schema.Resource{Schema: ours}, &sdk.Resource{Schema: theirs}, value
}

func dropinDrawSchema(t *rapid.T, depth int) (*schema.Schema, *sdk.Schema, *rapid.Generator[any]) {
	last := schema.TypeSet
	if depth > 3 {
		last = schema.TypeString
	}
	typ := schema.ValueType(rapid.IntRange(int(schema.TypeBool), int(last)).Draw(t, "type"))
	mode := rapid.IntRange(0, 3).Draw(t, "mode")
	ours := &schema.Schema{Type: typ, Required: mode == 1, Optional: mode > 1, Computed: mode%3 == 0}
	theirs := &sdk.Schema{Type: typ, Required: mode == 1, Optional: mode > 1, Computed: mode%3 == 0}

	text, number, float := rapid.String().AsAny(), rapid.Int().AsAny(), rapid.Float64().AsAny()
	value := map[schema.ValueType]*rapid.Generator[any]{
		schema.TypeBool: rapid.Bool().AsAny(), schema.TypeInt: number, schema.TypeFloat: float, schema.TypeString: text,
		schema.TypeMap: rapid.MapOfN(dropinNames, rapid.OneOf(text, number, float, rapid.Just[any](nil)), 0, 3).AsAny(),
	}[typ]
	if value == nil {
		var elem *rapid.Generator[any]
		if rapid.Bool().Draw(t, "block") {
			ours.Elem, theirs.Elem, elem = dropinDrawBlock(t, depth+1)
		} else {
			ours.Elem, theirs.Elem, elem = dropinDrawSchema(t, depth+1)
		}
		if rapid.IntRange(0, 4).Draw(t, "the SDK's Elem") == 4 {
			ours.Elem = theirs.Elem
		}
		value = rapid.Map(rapid.SliceOfN(elem, 0, 3), func(items []any) any {
			if typ == schema.TypeSet {
				return sdk.NewSet(theirs.ZeroValue().(*sdk.Set).F, items)
			}
			return items
		})
	}
	return ours, theirs, rapid.OneOf(value, value, value, rapid.Just[any](nil))
}

func TestDropinHashesAreTheSDKs(t *testing.T) {
	type pair struct{ ours, theirs string }
	cases := rapid.Custom(func(t *rapid.T) pair {
		var ours, theirs bytes.Buffer
		r, sdkR, values := dropinDrawBlock(t, 1)
		v := values.Draw(t, "object")
		schema.SerializeResourceForHash(&ours, v, r)
		sdk.SerializeResourceForHash(&theirs, v, sdkR)
		fmt.Fprintln(&ours, schema.HashResource(r)(v))
		fmt.Fprintln(&theirs, sdk.HashResource(sdkR)(v))

		s, sdkS, values := dropinDrawSchema(t, 1)
		v = values.Draw(t, "value")
		schema.SerializeValueForHash(&ours, v, s)
		sdk.SerializeValueForHash(&theirs, v, sdkS)
		fmt.Fprintln(&ours, schema.HashSchema(s)(v))
		fmt.Fprintln(&theirs, sdk.HashSchema(sdkS)(v))
		return pair{ours.String(), theirs.String()}
	})
	for seed := range 1000 {
		if p := cases.Example(seed); p.ours != p.theirs {
			t.Fatalf("seed %d:\ngot  %q\nwant %q", seed, p.ours, p.theirs)
		}
	}
}

func dropinRule() (*sdk.Resource, map[string]any) {
	text := func() *sdk.Schema { return &sdk.Schema{Type: sdk.TypeString, Optional: true} }
	block := &sdk.Resource{Schema: map[string]*sdk.Schema{
		"protocol":    text(),
		"description": text(),
		"id":          {Type: sdk.TypeString, Computed: true},
		"port":        {Type: sdk.TypeInt, Required: true},
		"enabled":     {Type: sdk.TypeBool, Optional: true},
		"ranges":      {Type: sdk.TypeList, Optional: true, Elem: &sdk.Schema{Type: sdk.TypeString}},
		"log":         {Type: sdk.TypeList, Optional: true, Elem: &sdk.Resource{Schema: map[string]*sdk.Schema{"level": text()}}},
	}}
	return block, map[string]any{
		"protocol": "tcp", "description": "web", "port": 443, "enabled": true,
		"ranges": []any{"10.0.0.0/8", "192.168.0.0/16"}, "log": []any{map[string]any{"level": "info"}},
	}
}

// Lowering for each element would show as allocations.
func TestDropinHashingDoesNotLower(t *testing.T) {
	theirs, v := dropinRule()
	ours := schema.FromSDK[schema.Resource](theirs)
	got := testing.AllocsPerRun(100, func() { schema.HashResource(ours)(v) })
	if limit := testing.AllocsPerRun(100, func() { sdk.HashResource(theirs)(v) }); got > limit {
		t.Errorf("%v allocations for an element; the SDK makes %v", got, limit)
	}
}

func dropinCompare(b *testing.B, theirs, ours func() int) {
	b.Run("impl=sdk", func(b *testing.B) {
		for b.Loop() {
			theirs()
		}
	})
	b.Run("impl=preflight", func(b *testing.B) {
		for b.Loop() {
			ours()
		}
	})
}

// The function is built for each element, as providers often do.
func BenchmarkHashResource(b *testing.B) {
	theirs, v := dropinRule()
	ours := schema.FromSDK[schema.Resource](theirs)
	dropinCompare(b, func() int { return sdk.HashResource(theirs)(v) }, func() int { return schema.HashResource(ours)(v) })
}

func BenchmarkHashSchema(b *testing.B) {
	theirs, ours := &sdk.Schema{Type: sdk.TypeString}, &schema.Schema{Type: schema.TypeString}
	dropinCompare(b, func() int { return sdk.HashSchema(theirs)("10.0.0.0/8") }, func() int { return schema.HashSchema(ours)("10.0.0.0/8") })
}

func BenchmarkSerializeResourceForHash(b *testing.B) {
	theirs, v := dropinRule()
	ours := schema.FromSDK[schema.Resource](theirs)
	var buf bytes.Buffer
	dropinCompare(b,
		func() int { buf.Reset(); sdk.SerializeResourceForHash(&buf, v, theirs); return buf.Len() },
		func() int { buf.Reset(); schema.SerializeResourceForHash(&buf, v, ours); return buf.Len() })
}
