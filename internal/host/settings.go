package host

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/gate"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// This file finds the settings in force, and what is wrong with them.

// settings returns those in force for a provider block. They are usable even with an
// error.
func (h *Host) settings(ctx context.Context, block *wire.Encoded) (settings.Settings, error) {
	var own settings.Settings
	for _, front := range slices.Backward(h.fronts()) {
		own = front.Settings().Over(own)
	}
	var err error
	for _, front := range slices.Backward(h.fronts()) {
		if front.Binds() && !block.IsNull() && wire.WhollyKnown(block.Object(nil)) {
			err = errors.Join(err, GuardBind(ctx, func() error { return front.Bind(ctx, h.InnerBlock(block), &own) }))
		}
	}
	return settings.ResolveBound(own, h.chosenInBlock(block), err)
}

// GuardBind calls an author's Bind function, and turns a panic into an error.
func GuardBind(ctx context.Context, bind func() error) (err error) {
	if bug := gate.Isolate(context.WithoutCancel(ctx), func() []outcome.Finding { err = bind(); return nil })(); bug != nil {
		return errors.New("the provider's Settings.Bind function panicked; the log has the stack. This is a bug in the provider") // its value may quote a secret
	}
	return err
}

// idleEntries warns of entries that name a type of this provider, but none of
// its checks.
func (h *Host) idleEntries(verb string, entries settings.Skips) (diags []report.Diagnostic) {
	for _, entry := range entries {
		entry, _, _ = strings.Cut(entry, "=")
		prefix, entry := settings.CutPrefix(entry)
		typeName, _, _ := strings.Cut(entry, ".")
		var names []string
		ours, hidden := false, false
		for _, front := range h.fronts() {
			for _, class := range settings.TypeClasses {
				t, ok := front.Type(typeName, class)
				if ours, hidden = ours || ok, hidden || t.Hidden; t.Program != nil && settings.Applies(prefix, class) {
					names = append(names, t.Program.Names...)
				}
			}
		}
		covers := func(name string) bool { return settings.Covers(entry, typeName+"."+name) }
		if ours && !hidden && !slices.ContainsFunc(names, covers) {
			slices.Sort(names)
			diags = append(diags, report.NoSuchCheck(verb, prefix+entry, prefix+typeName, slices.Compact(names)))
		}
	}
	return diags
}
