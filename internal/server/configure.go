package server

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// configure starts a new session. inner configures the provider, which checks its
// block, and returns its errors.
func (h *Host) configure(ctx context.Context, block *Encoded, inner func(context.Context) error) []report.Diagnostic {
	next, diags, _ := h.newSession(ctx, block, inner)
	h.configured.Store(next)
	return diags
}

// newSession returns the session for a provider block, with the findings in that.
func (h *Host) newSession(ctx context.Context, block *Encoded, inner func(context.Context) error) (*session, []report.Diagnostic, error) {
	var settingsErr error
	call := h.call(nil, settings.ProviderType, block)
	call.session = sync.OnceValue(func() *session {
		var resolved settings.Settings
		var before *eval.Session
		if last := h.configured.Load(); last != nil && ctx.Value(newRunKey{}) == nil {
			before = last.Session
		}
		resolved, settingsErr = h.settings(ctx, block)
		next := newSession(resolved, before, "")
		if settingsErr != nil {
			next.skip(skipBadSettings)
		} else if !whollyKnown(block.Object(nil)) {
			next.skip(SkipUnknown)
		}
		// Only checks need them, and a DefaultFunc may run a credential helper.
		next.secrets = sync.OnceValue(func() secret.Set { return secretsOf(h.front.Block(), block) })
		return next
	})
	err := inner(call.attach(ctx))
	next := call.session()
	switch {
	case settingsErr != nil && h.front.MayCheck():
		return next, []report.Diagnostic{report.BadSettings(settingsErr)}, err
	case err != nil:
		next.skip(SkipUnconfigured)
	}
	return next, append(call.Diagnostics(), h.idleSkips(next.Settings)...), err
}

type newRunKey struct{}

// NewRun returns a context in which configuring a server makes it forget all that it
// knew. Otherwise it must assume that this is one more alias.
func NewRun(ctx context.Context) context.Context { return context.WithValue(ctx, newRunKey{}, true) }

// settings returns those in force for a provider block. They are usable even with an
// error.
func (h *Host) settings(ctx context.Context, block *Encoded) (settings.Settings, error) {
	own := h.front.Settings()
	var err error
	if h.front.Binds() && !block.isNull() && whollyKnown(block.Object(nil)) {
		err = h.front.Bind(ctx, block, &own)
	}
	return settings.ResolveBound(own, err)
}

// secretsOf returns the secrets in a configuration, defaults included.
func secretsOf(shape *value.Shape, config *Encoded) secret.Set {
	names := shape.SecretFields()
	return reify.FromConfig.Object(shape, names, config.Object(names)).Secrets()
}

// idleSkips warns of entries that name a type of this provider, but none of
// its checks.
func (h *Host) idleSkips(resolved settings.Settings) (diags []report.Diagnostic) {
	for _, entry := range resolved.Skip {
		typeName, _, _ := strings.Cut(entry, ".")
		var names []string
		ours, hidden := false, false
		for _, dataSource := range []bool{false, true} {
			t, ok := h.front.Type(typeName, dataSource)
			if ours, hidden = ours || ok, hidden || t.Hidden; t.Program != nil {
				names = append(names, t.Program.Names...)
			}
		}
		covers := func(name string) bool { return settings.Covers(entry, typeName+"."+name) }
		if ours && !hidden && resolved.Mode != settings.Off && !slices.ContainsFunc(names, covers) {
			slices.Sort(names)
			diags = append(diags, report.NothingToSkip(entry, typeName, slices.Compact(names)))
		}
	}
	return diags
}
