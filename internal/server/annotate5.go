package server

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
)

// annotate5 adds to the inner server's schemas what the author has opted in to.
func (h *Host) annotate5(resp *tfprotov5.GetProviderSchemaResponse) {
	schemas := schemasByClass5(resp)
	for place, a := range h.annotators() {
		schema := resp.Provider
		if place != ProviderPlace {
			schema = schemas[typeAt(place).class][a.typeName]
		}
		if schema != nil {
			a.block5(schema.Block, "")
		}
	}
	if !h.own.Settings().ProviderBlock {
		return
	}
	provider := *cmp.Or(resp.Provider, &tfprotov5.Schema{})
	block := *cmp.Or(provider.Block, &tfprotov5.SchemaBlock{})
	if slices.ContainsFunc(block.Attributes, func(a *tfprotov5.SchemaAttribute) bool { return isOurs(a.Name) }) {
		resp.Diagnostics = append5(resp.Diagnostics, []report.Diagnostic{report.BadSettings(errBlockClash, nil)})
		return
	}
	block.Attributes = append(slices.Clip(block.Attributes),
		&tfprotov5.SchemaAttribute{Name: modeAttribute, Type: tftypes.String, Optional: true, Description: modeDescription},
		&tfprotov5.SchemaAttribute{Name: skipAttribute, Type: tftypes.List{ElementType: tftypes.String}, Optional: true, Description: skipDescription},
		&tfprotov5.SchemaAttribute{Name: warnAttribute, Type: tftypes.List{ElementType: tftypes.String}, Optional: true, Description: warnDescription},
	)
	provider.Block, resp.Provider = &block, &provider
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
