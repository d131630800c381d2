package fronts

import (
	framework "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// frameworkSchema has the attributes, and an id. Collections hold strings or blocks, and only a
// string may have a default or force a replacement. A string or an integer may be secret.
func frameworkSchema(all map[string]*schema.Schema) framework.Schema {
	o := frameworkObject(all)
	o.Attributes["id"] = frameworkString(&schema.Schema{Computed: true})
	return framework.Schema{Attributes: o.Attributes, Blocks: o.Blocks}
}

func frameworkObject(all map[string]*schema.Schema) framework.NestedBlockObject {
	o := framework.NestedBlockObject{Attributes: map[string]framework.Attribute{}, Blocks: map[string]framework.Block{}}
	for name, s := range all {
		switch block, isBlock := s.Elem.(*schema.Resource); {
		case isBlock && s.Type == schema.TypeSet:
			o.Blocks[name] = framework.SetNestedBlock{NestedObject: frameworkObject(block.Schema)}
		case isBlock:
			o.Blocks[name] = framework.ListNestedBlock{NestedObject: frameworkObject(block.Schema)}
		default:
			o.Attributes[name] = map[schema.ValueType]framework.Attribute{
				schema.TypeString: frameworkString(s),
				schema.TypeInt:    framework.Int64Attribute{Optional: !s.Required, Required: s.Required, Sensitive: s.Sensitive},
				schema.TypeFloat:  framework.Float64Attribute{Optional: true},
				schema.TypeBool:   framework.BoolAttribute{Optional: true},
				schema.TypeList:   framework.ListAttribute{Optional: true, ElementType: types.StringType},
				schema.TypeSet:    framework.SetAttribute{Optional: true, ElementType: types.StringType},
				schema.TypeMap:    framework.MapAttribute{Optional: true, ElementType: types.StringType},
			}[s.Type]
		}
	}
	return o
}

func frameworkString(s *schema.Schema) framework.StringAttribute {
	a := framework.StringAttribute{Optional: s.Optional, Required: s.Required, Computed: s.Computed, Sensitive: s.Sensitive, WriteOnly: s.WriteOnly}
	if s.Computed {
		a.PlanModifiers = []planmodifier.String{stringplanmodifier.UseStateForUnknown()}
	}
	if text, ok := s.Default.(string); ok {
		a.Computed, a.Default = true, stringdefault.StaticString(text)
	}
	if s.ForceNew {
		a.PlanModifiers = append(a.PlanModifiers, stringplanmodifier.RequiresReplace())
	}
	return a
}
