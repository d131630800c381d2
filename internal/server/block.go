package server

import (
	"errors"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

// With Settings.ProviderBlock, the host adds these attributes to the provider block, and
// takes them out again before the inner server sees it. The halves of a mux, whose schemas
// must be equal, then need no change.
const (
	modeAttribute   = "preflight"
	modeDescription = "How plan-time checks report: on, warn, strict or off. TF_PREFLIGHT overrides it."
	skipAttribute   = "preflight_skip"
	skipDescription = "Plan-time checks to leave out, each as type, type.attribute or type.attribute=value. TF_PREFLIGHT_SKIP adds to them."
	warnAttribute   = "preflight_warn"
	warnDescription = "Plan-time checks whose errors are only warnings, each as in preflight_skip or as a code. TF_PREFLIGHT_WARN adds to them."
)

var errBlockClash = errors.New("the provider sets ProviderBlock, but has an attribute named preflight, preflight_skip or preflight_warn of its own; use Bind instead")

func isOurs(attribute string) bool {
	return attribute == modeAttribute || attribute == skipAttribute || attribute == warnAttribute
}

// innerBlock returns the provider block as the inner server knows it.
func (h *Host) innerBlock(block *Encoded) *Encoded {
	if !h.own.Settings().ProviderBlock || block.isNull() {
		return block
	}
	rest := map[string]msgpack.RawMessage{}
	for name, packed := range block.attributes() {
		if !isOurs(name) {
			rest[name] = packed
		}
	}
	packed, _ := msgpack.Marshal(rest) // its parts are encoded already
	return &Encoded{MsgPack: packed}
}

// chosenInBlock returns the settings that the user has given in those attributes.
func (h *Host) chosenInBlock(block *Encoded) (chosen settings.Settings) {
	if !h.own.Settings().ProviderBlock {
		return chosen
	}
	object := block.Object([]string{modeAttribute, skipAttribute, warnAttribute})
	list := func(attribute string) (all settings.Skips) {
		entries, _ := object[attribute].([]any)
		for _, entry := range entries {
			all = append(all, settings.OneEntry(text(entry)))
		}
		return all
	}
	chosen.Skip, chosen.Warn = list(skipAttribute), list(warnAttribute)
	chosen.Mode = settings.Mode(text(object[modeAttribute]))
	return chosen
}

// validateBlock reports what makes no sense in those attributes, while Terraform still points
// at the provider block.
func (h *Host) validateBlock(block *Encoded) []report.Diagnostic {
	if err := settings.VerifyChosen(h.chosenInBlock(block)); err != nil {
		return []report.Diagnostic{report.BadSettings(err, nil)}
	}
	return nil
}
