package server

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/gate"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/journal"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// configure starts a new session. inner configures the provider, which checks its
// block, and returns its errors.
func (h *Host) configure(ctx context.Context, block *Encoded, terraformVersion string, inner func(context.Context) error) []report.Diagnostic {
	next, diags, _ := h.newSession(ctx, block, terraformVersion != "", inner)
	next.Journal.Configured(string(block.packed()))
	h.configured.Store(next)
	return append(diags, h.beginRun(next)...)
}

// beginRun returns the warnings about a run as a whole.
func (h *Host) beginRun(s *session) (diags []report.Diagnostic) {
	mode, reason := s.Settings.Mode, *s.skipReason.Load()
	if mode == settings.Strict && (reason == SkipUnknown || reason == SkipDeferred) && h.hasChecks() {
		diags = append(diags, report.NothingChecked(reason))
	}
	switch {
	case s.audits():
		diags = append(diags, h.auditDeclared(s)...)
	case s.Settings.Report != "":
		diags = append(diags, s.write()...) // Terraform would drop the warning from some later responses
	case mode == settings.Audit && h.hasChecks():
		diags = append(diags, report.AuditWithoutReport)
	}
	return diags
}

// newSession returns the session for a provider block, with the findings in that.
func (h *Host) newSession(ctx context.Context, block *Encoded, servesTerraform bool, inner func(context.Context) error) (*session, []report.Diagnostic, error) {
	var settingsErr error
	call := h.call(nil, settings.ProviderType, block)
	call.session = sync.OnceValue(func() *session {
		var resolved settings.Settings
		m := model.New()
		if last := h.configured.Load(); last != nil && ctx.Value(newRunKey{}) == nil {
			m = last.Model.Configured()
		}
		resolved, settingsErr = h.settings(ctx, block)
		next := newSession(resolved, m, "")
		next.Provided, next.ServesTerraform = h.provided(), servesTerraform
		next.Import = h.importer.find
		next.kindChecks = sync.OnceValue(h.kindChecks)
		if ctx.Value(newRunKey{}) == nil {
			next.Journal = h.journalFor(resolved)
		}
		if settingsErr != nil {
			next.skip(skipBadSettings)
		} else if !whollyKnown(block.Object(nil)) {
			next.skip(SkipUnknown)
		}
		// Only checks need them, and a DefaultFunc may run a credential helper.
		next.secrets = sync.OnceValue(func() secret.Set { return h.secretsOf(ctx, block) })
		return next
	})
	err := inner(call.attach(ctx))
	next := call.session()
	next.meta.Store(call.meta.Load())
	switch {
	case settingsErr != nil && h.hasChecks():
		return next, []report.Diagnostic{report.BadSettings(settingsErr, next.secrets())}, err
	case err != nil:
		next.skip(SkipUnconfigured)
	default:
		call.checkProviderBlock(ctx)
	}
	diags := call.Diagnostics(ctx)
	if !next.off() {
		diags = slices.Concat(diags, h.idleEntries("skip", next.Settings.Skip), h.idleEntries("warn of", next.Settings.Warn))
		for _, entry := range next.Settings.Skip {
			diags = append(diags, report.CodeCannotBeSkipped(entry)...)
		}
		for _, entry := range next.Settings.Warn {
			diags = append(diags, report.NoSuchCode(entry)...)
		}
	}
	return next, diags, err
}

// journalFor returns the journal, unless no alias can have a use for it.
func (h *Host) journalFor(s settings.Settings) *journal.Journal {
	byAlias := s.ProviderBlock || slices.ContainsFunc(h.fronts(), Front.Binds)
	if s.NoJournal || settings.OffByEnvironment() || s.Mode == settings.Off && !byAlias {
		return nil
	}
	return h.journal()
}

// hasChecks is the slow and exact form of mayCheck.
func (h *Host) hasChecks() bool {
	for _, front := range h.fronts() {
		for range front.Trees() {
			return true
		}
		if front.Settings().ValidateKnownElements {
			return true
		}
	}
	return false
}

// unknownTypes reports checks that would never run, as no request names their type. It does so
// with the first plan or read, since by then the server is cheap to ask. That blocks only a
// resource that is to be written, so that destroy goes on.
func (h *Host) unknownTypes(ctx context.Context, s *session, writes bool) (diags []report.Diagnostic) {
	if writes && s.typesBlocked.Swap(true) || s.typesReported.Swap(true) && !writes {
		return nil
	}
	for _, front := range h.fronts() {
		unknown := front.UnknownTypes(ctx)
		for _, name := range slices.Sorted(maps.Keys(unknown)) {
			skipped := func(class settings.Class) bool { return s.Settings.Skip.For(class).Covers(name, "") }
			if call := h.call(s, name, nil); !s.off() && !slices.ContainsFunc(settings.TypeClasses, skipped) {
				call.Collect(ctx, []outcome.Finding{{Kind: outcome.Bug, Code: outcome.ProviderBug, Message: words.Own(unknown[name].Error()), At: value.Of("", nil)}})
				diags = append(diags, call.Diagnostics(ctx)...)
			}
		}
	}
	for i := range diags {
		diags[i].Error = diags[i].Error && writes
	}
	return diags
}

type newRunKey struct{}

// NewRun returns a context in which configuring a server makes it forget all that it
// knew. Otherwise it must assume that this is one more alias.
func NewRun(ctx context.Context) context.Context { return context.WithValue(ctx, newRunKey{}, true) }

// settings returns those in force for a provider block. They are usable even with an
// error.
func (h *Host) settings(ctx context.Context, block *Encoded) (settings.Settings, error) {
	var own settings.Settings
	for _, front := range slices.Backward(h.fronts()) {
		own = front.Settings().Over(own)
	}
	var err error
	for _, front := range slices.Backward(h.fronts()) {
		if front.Binds() && !block.isNull() && whollyKnown(block.Object(nil)) {
			err = errors.Join(err, GuardBind(ctx, func() error { return front.Bind(ctx, h.innerBlock(block), &own) }))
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

// secretsOf returns the secrets in a provider block, defaults included.
func (h *Host) secretsOf(ctx context.Context, block *Encoded) (secrets secret.Set) {
	gate.Guard(context.WithoutCancel(ctx), func() []outcome.Finding {
		shape := h.block()
		names := shape.SecretFields()
		secrets = reify.FromConfig.Object(shape, names, block.Object(names)).Secrets()
		return nil
	})
	return secrets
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
