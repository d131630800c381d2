package schema

import (
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// lowerOnDemand lowers a schema only while the SDK looks at it.
func lowerOnDemand(_ string, r *Resource) *sdk.Resource {
	if r == nil || r.SchemaFunc != nil {
		return lowerBlock(r)
	}
	lazy := *r
	lazy.Schema, lazy.SchemaFunc = nil, r.SchemaMap
	return lowerBlock(&lazy)
}

// lowerInTurn is lowerOnDemand for a request that is done with each schema before
// it asks for the next. All use the same memory, which spares a large provider
// a second copy of every schema at start-up.
func lowerInTurn() func(string, *Resource) *sdk.Resource {
	scratch, slab := map[string]*sdk.Schema{}, []sdk.Schema(nil)
	return func(_ string, r *Resource) *sdk.Resource {
		if r == nil {
			return nil
		}
		head := *r
		head.Schema, head.SchemaFunc = nil, nil
		lowered := lowerBlock(&head)
		lowered.SchemaFunc = func() map[string]*sdk.Schema {
			m := r.SchemaMap()
			if len(slab) < len(m) {
				slab = make([]sdk.Schema, 2*len(m))
			}
			clear(scratch)
			return lowerMapInto(scratch, slab, m)
		}
		return lowered
	}
}

func lowerAtOnce(_ string, r *Resource) *sdk.Resource { return lowerBlock(r) }
