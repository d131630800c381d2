package host

import (
	"github.com/vmihailenco/msgpack/v5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/describe"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// This file reads the attributes that Settings.ProviderBlock adds to the provider block.

// InnerBlock returns the provider block as the inner server knows it.
func (h *Host) InnerBlock(block *wire.Encoded) *wire.Encoded {
	if !h.AddsSettings() || block.IsNull() {
		return block
	}
	rest := map[string]msgpack.RawMessage{}
	for name, packed := range block.Attributes() {
		if !describe.IsSetting(name) {
			rest[name] = packed
		}
	}
	packed, _ := msgpack.Marshal(rest) // its parts are encoded already
	return &wire.Encoded{MsgPack: packed}
}

// chosenInBlock returns the settings that the user has given in those attributes.
func (h *Host) chosenInBlock(block *wire.Encoded) (chosen settings.Settings) {
	if !h.AddsSettings() {
		return chosen
	}
	object := block.Object([]string{describe.ModeAttribute, describe.SkipAttribute, describe.WarnAttribute})
	list := func(attribute string) (all settings.Skips) {
		entries, _ := object[attribute].([]any)
		for _, entry := range entries {
			all = append(all, settings.OneEntry(wire.Text(entry)))
		}
		return all
	}
	chosen.Skip, chosen.Warn = list(describe.SkipAttribute), list(describe.WarnAttribute)
	chosen.Mode = settings.Mode(wire.Text(object[describe.ModeAttribute]))
	return chosen
}

// validateBlock reports what makes no sense in those attributes, while Terraform still points
// at the provider block.
func (h *Host) validateBlock(block *wire.Encoded) []report.Diagnostic {
	if !h.own.Settings().ProviderBlock {
		return nil
	}
	if err := settings.VerifyChosen(h.chosenInBlock(block)); err != nil {
		return []report.Diagnostic{report.BadSettings(err, nil)}
	}
	return nil
}
