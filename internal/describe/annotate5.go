package describe

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
)

// AddChecks5 adds sentences on the checks to the descriptions in the schemas. trees yields each type's
// checks, with its Place.
func AddChecks5(resp *tfprotov5.GetProviderSchemaResponse, trees iter.Seq2[string, *check.Check]) {
	schemas := schemasByClass5(resp)
	for place, a := range annotators(trees) {
		schema := resp.Provider
		if place != check.ProviderPlace {
			schema = schemas[KeyAt(place).Class][a.typeName]
		}
		if schema != nil {
			a.block5(schema.Block, "")
		}
	}
}

// AddSettings5 adds the attributes of Settings.ProviderBlock to the schema of the provider block.
func AddSettings5(resp *tfprotov5.GetProviderSchemaResponse) error {
	provider := *cmp.Or(resp.Provider, &tfprotov5.Schema{})
	block := *cmp.Or(provider.Block, &tfprotov5.SchemaBlock{})
	if slices.ContainsFunc(block.Attributes, func(a *tfprotov5.SchemaAttribute) bool { return IsSetting(a.Name) }) {
		return errBlockClash
	}
	block.Attributes = append(slices.Clip(block.Attributes),
		&tfprotov5.SchemaAttribute{Name: ModeAttribute, Type: tftypes.String, Optional: true, Description: modeDescription},
		&tfprotov5.SchemaAttribute{Name: SkipAttribute, Type: tftypes.List{ElementType: tftypes.String}, Optional: true, Description: skipDescription},
		&tfprotov5.SchemaAttribute{Name: WarnAttribute, Type: tftypes.List{ElementType: tftypes.String}, Optional: true, Description: warnDescription},
	)
	provider.Block, resp.Provider = &block, &provider
	return nil
}

func (a *annotator) block5(block *tfprotov5.SchemaBlock, address string) {
	if block == nil {
		return
	}
	block.Description = a.describe(block.Description, address, false)
	a.attributes5(block.Attributes, address)
	for _, nested := range block.BlockTypes {
		a.block5(nested.Block, strings.TrimPrefix(address+"."+nested.TypeName, "."))
	}
}

func (a *annotator) attributes5(attributes []*tfprotov5.SchemaAttribute, parent string) {
	for _, attribute := range attributes {
		address := strings.TrimPrefix(parent+"."+attribute.Name, ".")
		attribute.Description = a.describe(attribute.Description, address, nested5(attribute) == nil)
		a.attributes5(nested5(attribute), address)
	}
}
