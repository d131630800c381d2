package schema

import (
	"context"

	"github.com/hashicorp/go-cty/cty"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
	testing "github.com/mitchellh/go-testing-interface"
)

// DataSourceResourceShim calls [sdk.DataSourceResourceShim]. As that does, it
// edits dataSource and returns it.
func DataSourceResourceShim(name string, dataSource *Resource) *Resource {
	shim := sdk.DataSourceResourceShim(name, lowerBlock(dataSource))
	dataSource.Create, dataSource.Update, dataSource.Delete = shim.Create, shim.Update, shim.Delete
	dataSource.DeprecationMessage = shim.DeprecationMessage
	InternalMap(dataSource.Schema).eachPair(shim.Schema, func(ours *Schema, theirs *sdk.Schema) {
		ours.ForceNew = theirs.ForceNew
	})
	return dataSource
}

// DiffFromValues calls [sdk.DiffFromValues], which runs no CustomizeDiff and so no checks.
func DiffFromValues(ctx context.Context, prior, planned, config cty.Value, res *Resource) (*terraform.InstanceDiff, error) {
	return sdk.DiffFromValues(ctx, prior, planned, config, lowerBlock(res))
}

// TestResourceDataRaw calls [sdk.TestResourceDataRaw].
func TestResourceDataRaw(t testing.T, schema map[string]*Schema, raw map[string]any) *ResourceData {
	t.Helper()
	return sdk.TestResourceDataRaw(t, lowerMap(schema), raw)
}

// TestResourceDataWithIdentityRaw calls [sdk.TestResourceDataWithIdentityRaw].
func TestResourceDataWithIdentityRaw(t testing.T, schema, identitySchema map[string]*Schema, raw map[string]string) *ResourceData {
	t.Helper()
	return sdk.TestResourceDataWithIdentityRaw(t, lowerMap(schema), lowerMap(identitySchema), raw)
}

// eachPair visits each schema of m and of its blocks beside its lowered form.
// Like the SDK's functions that it serves, it does not follow SchemaFunc.
func (m InternalMap) eachPair(lowered sdk.InternalMap, visit func(*Schema, *sdk.Schema)) {
	for name, s := range m {
		if s == nil {
			continue
		}
		visit(s, lowered[name])
		if block, ok := s.Elem.(*Resource); ok && block != nil {
			InternalMap(block.Schema).eachPair(lowered[name].Elem.(*sdk.Resource).Schema, visit)
		}
	}
}
