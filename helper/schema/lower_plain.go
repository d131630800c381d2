package schema

import (
	"context"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// An attribute is plain if what Terraform is told about it depends only on a few flags, its name and
// its description. Most are. The SDK describes one attribute for each combination of flags, and the
// others are copied from that. The time that this saves at start-up makes up for our larger Schema and
// for converting it.

// isPlain excludes the names for which the SDK has defaults, and a DefaultFunc that can
// make an attribute optional.
func isPlain(name string, s *Schema) bool {
	return s != nil && s.Elem == nil && (s.DefaultFunc == nil || !s.Required) && name != "id" && name != TimeoutsConfigKey
}

// descriptionBuilders reports which description builders the author has set.
func descriptionBuilders() (ofSchemas, ofResources bool) {
	forwardGlobals()
	return !declaredBySDK(sdk.SchemaDescriptionBuilder), !declaredBySDK(sdk.ResourceDescriptionBuilder)
}

// declaredBySDK reports whether f is the SDK's own function. It looks at the function's name, since
// another package may have replaced the SDK's variable before this package could save it.
func declaredBySDK[T any](f func(T) string) bool {
	return strings.HasPrefix(runtime.FuncForPC(codePointer(f)).Name(), reflect.TypeFor[sdk.Schema]().PkgPath()+".")
}

type plainFlags struct {
	valueType                                          ValueType
	required, optional, computed, sensitive, writeOnly bool
	described, deprecated                              bool
}

type plainTemplates map[plainFlags]*tfprotov5.SchemaAttribute

func (t plainTemplates) describe(name string, s *Schema, description string) *tfprotov5.SchemaAttribute {
	flags := plainFlags{s.Type, s.Required, s.Optional, s.Computed, s.Sensitive, s.WriteOnly, description != "", s.Deprecated != ""}
	template := t[flags]
	if template == nil {
		alone := &sdk.Resource{Schema: map[string]*sdk.Schema{"id": lowerSchema(s)}} // so that the SDK adds none
		template = alone.ProtoSchema(context.Background())().Block.Attributes[0]
		t[flags] = template
	}
	attribute := *template
	attribute.Name, attribute.Description, attribute.DeprecationMessage = name, description, s.Deprecated
	return &attribute
}

// plainBlock has the plain attributes of a resource or block, which the SDK does not see.
type plainBlock struct {
	attributes []*tfprotov5.SchemaAttribute
	blocks     map[string]*plainBlock
}

// nested returns the place for the plain attributes inside s. It is nil if b is, or if s may
// become an attribute, whose type the SDK derives from all that is inside it.
func (b *plainBlock) nested(name string, s *Schema) *plainBlock {
	if b == nil || s == nil || s.Type == TypeMap || s.ConfigMode == SchemaConfigModeAttr || s.Computed && !s.Optional {
		return nil
	}
	if _, ok := s.Elem.(*Resource); !ok {
		return nil
	}
	if b.blocks == nil {
		b.blocks = map[string]*plainBlock{}
	}
	b.blocks[name] = &plainBlock{}
	return b.blocks[name]
}

// addTo completes the SDK's description of the block.
func (b *plainBlock) addTo(block *tfprotov5.SchemaBlock) {
	if len(b.attributes) > 0 {
		block.Attributes = append(b.attributes, block.Attributes...)
		slices.SortFunc(block.Attributes, func(x, y *tfprotov5.SchemaAttribute) int { return strings.Compare(x.Name, y.Name) })
	}
	for _, nested := range block.BlockTypes {
		if inner := b.blocks[nested.TypeName]; inner != nil {
			inner.addTo(nested.Block)
		}
	}
}
