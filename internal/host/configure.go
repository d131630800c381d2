package host

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/audit"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/journal"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/panics"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// ConfigureInProgress is a request to configure the provider, between BeginConfigure and EndConfigure.
type ConfigureInProgress struct {
	block *wire.Encoded
	call  *call.Call
	// session is made on first use, since a host within the inner server first adds its settings.
	session     func() *servedSession
	settingsErr error
}

// BeginConfigure returns the context in which the inner server configures itself, and checks its block.
func (h *Host) BeginConfigure(ctx context.Context, block *wire.Encoded, terraformVersion string) (context.Context, *ConfigureInProgress) {
	c := &ConfigureInProgress{block: block}
	c.session = sync.OnceValue(func() *servedSession {
		var s *servedSession
		s, c.settingsErr = h.sessionFor(ctx, block, terraformVersion)
		return s
	})
	c.call = &call.Call{
		Request: call.Request{Type: settings.ProviderType, Began: flight.Now(), Config: block},
		Session: func() *call.Session { return c.session().Session },
	}
	return c.call.Attach(ctx), c
}

// EndConfigure starts a new session. err is why the inner server has failed, if it has.
func (h *Host) EndConfigure(ctx context.Context, c *ConfigureInProgress, err error) []report.Diagnostic {
	diags := h.checkBlock(ctx, c, err)
	s := c.session()
	s.Journal.Configured(string(c.block.Packed()))
	h.configured.Store(s)
	return append(diags, h.beginRun(s)...)
}

// beginRun returns the warnings about a run as a whole.
func (h *Host) beginRun(s *servedSession) (diags []report.Diagnostic) {
	mode, reason := s.Settings.Mode, s.SkipReason()
	if mode == settings.Strict && (reason == call.SkipUnknown || reason == call.SkipDeferred) && h.hasChecks() {
		diags = append(diags, report.NothingChecked(reason))
	}
	switch {
	case s.Audits():
		diags = append(diags, audit.Declared(s.Session, s.auditedTypes())...)
	case s.Settings.Report != "":
		diags = append(diags, s.Write()...) // Terraform would drop the warning from some later responses
	case mode == settings.Audit && h.hasChecks():
		diags = append(diags, report.AuditWithoutReport)
	}
	return diags
}

// sessionFor returns the session for a provider block. It is usable even with an error.
func (h *Host) sessionFor(ctx context.Context, block *wire.Encoded, terraformVersion string) (*servedSession, error) {
	fresh := ctx.Value(newRunKey{}) != nil
	m := model.New()
	last := h.configured.Load()
	if last != nil && !fresh {
		m = last.Model.Configured()
	}
	resolved, err := h.settings(ctx, block)
	s := h.newSession(resolved, m, "")
	s.KindUse, s.Reader, s.ServesTerraform = h.kindUses(), reader{s}, terraformVersion != ""
	s.servesPulumi = strings.Contains(terraformVersion, "pulumi")
	if last != nil {
		s.Follow(last.Session)
	}
	if !fresh {
		s.Journal = h.journalFor(resolved)
	}
	s.useFiles(ctx)
	if err != nil {
		s.Skip(call.SkipBadSettings)
	} else if !wire.WhollyKnown(block.Object(nil)) {
		s.Skip(call.SkipUnknown)
	} else {
		s.BlockHash = wire.HashOfConfig(block)
	}
	// Only checks need them, and a DefaultFunc may run a credential helper.
	s.BlockSecrets = sync.OnceValue(func() secret.Set { return h.secretsOf(ctx, block) })
	return s, err
}

// checkBlock returns the findings in the provider block and in the settings.
func (h *Host) checkBlock(ctx context.Context, c *ConfigureInProgress, innerErr error) []report.Diagnostic {
	s := c.session()
	s.givenMeta.Store(c.call.Meta())
	s.noteBlock(c.block)
	switch {
	case c.settingsErr != nil && h.hasChecks():
		return []report.Diagnostic{report.BadSettings(c.settingsErr, c.call.Report().Secrets)}
	case innerErr != nil:
		s.Skip(call.SkipUnconfigured)
	default:
		s.checkByPath(ctx, c.call, eval.Subject{}, s.lookUp(settings.ProviderType, settings.Provider))
	}
	diags := c.call.Diagnostics(ctx)
	if s.Off() {
		return diags
	}
	return append(diags, report.IdleEntries(s.Settings, checkedTypes{h})...)
}

// NoteSchemasGiven tells the journal that Terraform has asked for the schemas, with which each command begins.
func (h *Host) NoteSchemasGiven(ctx context.Context) {
	resolved, _ := h.settings(ctx, nil) // reported on configuring
	h.journalFor(resolved).SchemasGiven()
}

// journalFor returns the journal, unless no alias can have a use for it.
func (h *Host) journalFor(s settings.Settings) *journal.Journal {
	byAlias := s.ProviderBlock || slices.ContainsFunc(h.fronts(), Front.Binds)
	if s.NoJournal || settings.OffByEnvironment() || s.Mode == settings.Off && !byAlias {
		return nil
	}
	// Terraform configures a process of its own only once. So this one was started by another program,
	// such as upjet, and serves commands that have nothing to do with each other.
	if h.configured.Load() != nil && h.journal().IsShared() {
		return nil
	}
	return h.journal()
}

// hasChecks is the slow and exact form of MayCheck.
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

type newRunKey struct{}

// NewRun returns a context in which configuring a server makes it forget all that it
// knew. Otherwise it must assume that this is one more alias.
func NewRun(ctx context.Context) context.Context { return context.WithValue(ctx, newRunKey{}, true) }

// secretsOf returns the secrets in a provider block, defaults included.
func (h *Host) secretsOf(ctx context.Context, block *wire.Encoded) (secrets secret.Set) {
	panics.Catch(context.WithoutCancel(ctx), func() []outcome.Finding {
		shape := h.block()
		names := shape.SecretFields()
		secrets = reify.FromConfig.Object(shape, names, block.Object(names)).Secrets()
		return nil
	})
	return secrets
}
