package bench_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

var attributeNames, typeNames = numbered("attribute_", 50), numbered("test_thing_", 1500)

func numbered(prefix string, n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprint(prefix, i)
	}
	return names
}

func fill[V any](names []string, build func() V) map[string]V {
	m := make(map[string]V, len(names))
	for _, name := range names {
		m[name] = build()
	}
	return m
}

func largeSDK(lazy bool) tfprotov5.ProviderServer {
	attributes := func() map[string]*sdk.Schema {
		return fill(attributeNames, func() *sdk.Schema { return &sdk.Schema{Type: sdk.TypeString, Optional: true} })
	}
	return (&sdk.Provider{ResourcesMap: fill(typeNames, func() *sdk.Resource {
		if lazy {
			return &sdk.Resource{SchemaFunc: attributes}
		}
		return &sdk.Resource{Schema: attributes()}
	})}).GRPCProvider()
}

func largePreflight(lazy bool) tfprotov5.ProviderServer {
	attributes := func() map[string]*schema.Schema {
		return fill(attributeNames, func() *schema.Schema { return &schema.Schema{Type: schema.TypeString, Optional: true} })
	}
	return (&schema.Provider{ResourcesMap: fill(typeNames, func() *schema.Resource {
		if lazy {
			return &schema.Resource{SchemaFunc: attributes}
		}
		return &schema.Resource{Schema: attributes()}
	})}).GRPCProvider()
}

// start asks a new server for its schema.
func start(b *testing.B, server tfprotov5.ProviderServer) {
	resp, err := server.GetProviderSchema(b.Context(), &tfprotov5.GetProviderSchemaRequest{})
	if err != nil || len(resp.ResourceSchemas) != len(typeNames) {
		b.Fatal("the schema is incomplete: ", err)
	}
}

// startAndValidate also validates the provider block, for which the SDK verifies every schema.
func startAndValidate(b *testing.B, server tfprotov5.ProviderServer) {
	start(b, server)
	resp, err := server.PrepareProviderConfig(b.Context(), &tfprotov5.PrepareProviderConfigRequest{Config: &tfprotov5.DynamicValue{MsgPack: []byte{0x80}}}) // an empty block
	if err != nil || len(resp.Diagnostics) > 0 {
		b.Fatal("the provider is invalid: ", err, resp)
	}
}

// BenchmarkStartUp builds and starts a provider of 1,500 resources with 50 attributes each,
// and no checks.
func BenchmarkStartUp(b *testing.B) {
	for _, by := range []string{"Schema", "SchemaFunc"} {
		lazy := by == "SchemaFunc"
		b.Run("by="+by, func(b *testing.B) {
			versus(b, func() { start(b, largeSDK(lazy)) }, func() { start(b, largePreflight(lazy)) })
			for unit, build := range map[string]func(bool) tfprotov5.ProviderServer{"base-retained-MB": largeSDK, "retained-MB": largePreflight} {
				before := liveBytes()
				server := build(lazy)
				start(b, server)
				b.ReportMetric((liveBytes()-before)/1e6, unit)
				runtime.KeepAlive(server)
			}
		})
		b.Run("by="+by+",validated", func(b *testing.B) {
			versus(b, func() { startAndValidate(b, largeSDK(lazy)) }, func() { startAndValidate(b, largePreflight(lazy)) })
		})
	}
}

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only demotes what is pooled
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
