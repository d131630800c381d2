package schema

import (
	"math/bits"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// scratch lowers one resource's schema after another into the same memory. A large provider
// would otherwise start by allocating a second copy of every attribute.
type scratch struct {
	sawChecks bool // in any schema so far

	templates plainTemplates
	// hasBuilder means that the author's function describes each attribute and block.
	hasBuilder bool

	last    *sdk.Resource
	lowered map[string]*sdk.Schema // the schema of last

	schemas reusable[*sdk.Schema]
	// Maps are kept by size, since a large one is slow to clear and to range over.
	maps [bits.UintSize]reusable[map[string]*sdk.Schema]
}

// onDemand lowers r. Its schema is lowered when the SDK asks for it, and is valid until the SDK asks
// for another. If plain is not nil, the plain attributes go into plain, and the SDK does not get them.
func (x *scratch) onDemand(r *Resource, plain *plainBlock) *sdk.Resource {
	to := withoutSchema(r)
	to.SchemaFunc = func() map[string]*sdk.Schema {
		if x.last != to {
			x.schemas.used = 0
			for i := range x.maps {
				x.maps[i].used = 0
			}
			x.last, x.lowered = to, x.lowerMap(r.SchemaMap(), plain)
		}
		return x.lowered
	}
	return to
}

func (x *scratch) lowerMap(m map[string]*Schema, plain *plainBlock) map[string]*sdk.Schema {
	if m == nil {
		return nil
	}
	lowered := x.maps[bits.Len(uint(len(m)))].next(func() map[string]*sdk.Schema { return map[string]*sdk.Schema{} })
	clear(lowered)
	if plain != nil {
		*plain = plainBlock{attributes: make([]*tfprotov5.SchemaAttribute, 0, len(m)+1)} // the SDK may add "id"
	}
	for name, s := range m {
		// The SDK gets at least one attribute, as it panics on an empty schema with Timeouts.
		switch {
		case plain != nil && len(lowered) > 0 && isPlain(name, s):
			x.sawChecks = x.sawChecks || hasOwnChecks(s)
			plain.attributes = append(plain.attributes, x.templates.describe(name, s, x.description(s)))
		case x.hasBuilder: // it must see all that is inside a block
			lowered[name] = x.lowerSchema(s, nil)
		default:
			lowered[name] = x.lowerSchema(s, plain.nested(name, s))
		}
	}
	return lowered
}

func (x *scratch) description(s *Schema) string {
	if x.hasBuilder {
		return sdk.SchemaDescriptionBuilder(x.lowerSchema(s, nil))
	}
	return s.Description
}

func (x *scratch) lowerSchema(s *Schema, plain *plainBlock) *sdk.Schema {
	if s == nil {
		return nil
	}
	x.sawChecks = x.sawChecks || hasOwnChecks(s)
	to := x.schemas.next(func() *sdk.Schema { return new(sdk.Schema) })
	copyFields(to, s)
	switch elem := s.Elem.(type) {
	case *Schema:
		to.Elem = x.lowerSchema(elem, nil)
	case *Resource:
		to.Elem = x.lowerBlock(elem, plain)
	default:
		to.Elem = elem
	}
	return to
}

func (x *scratch) lowerBlock(r *Resource, plain *plainBlock) *sdk.Resource {
	if r == nil {
		return nil
	}
	x.sawChecks = x.sawChecks || r.hasOwnChecks()
	lowered := withoutSchema(r)
	lowered.Schema = x.lowerMap(r.SchemaMap(), plain)
	return lowered
}

// reusable hands out its values again once used is set to zero.
type reusable[T any] struct {
	values []T
	used   int
}

func (r *reusable[T]) next(create func() T) T {
	if r.used == len(r.values) {
		r.values = append(r.values, create())
	}
	r.used++
	return r.values[r.used-1]
}
