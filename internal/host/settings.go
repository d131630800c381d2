package host

import (
	"context"
	"errors"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/panics"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/describe"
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
	if bug := panics.Isolate(context.WithoutCancel(ctx), func() []outcome.Finding { err = bind(); return nil })(); bug != nil {
		return errors.New("the provider's Settings.Bind function panicked; the log has the stack. This is a bug in the provider") // its value may quote a secret
	}
	return err
}

// checkedTypes is the report.Types of a host.
type checkedTypes struct{ h *Host }

func (c checkedTypes) Checks(prefix, typeName string) (checks report.TypeChecks, ours bool) {
	for _, front := range c.h.fronts() {
		for _, class := range settings.TypeClasses {
			t, ok := front.Type(typeName, class)
			ours = ours || ok
			checks.Hidden = checks.Hidden || t.Hidden
			if t.Program != nil && settings.Applies(prefix, class) {
				checks.Names = append(checks.Names, t.Program.Names...)
			}
		}
	}
	return checks, ours
}

func (c checkedTypes) Names(yield func(string) bool) {
	for _, front := range c.h.fronts() {
		for place := range front.Trees() {
			if !yield(describe.KeyAt(place).Name) {
				return
			}
		}
	}
}
