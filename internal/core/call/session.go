package call

import (
	"context"
	"crypto/rand"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/tfconfig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/waiting"
)

// The reasons for a provider to run no checks.
const (
	SkipUnconfigured = "the provider is not configured"
	SkipUnknown      = "the provider block has a value that is not known until apply"
	SkipDeferred     = "the provider is deferred"
	SkipBadSettings  = "the settings are invalid"
)

// Session is what the calls of one run share. It lasts from one configuration of the provider to the
// next. Its exported fields are set before the first call, and it is then safe for concurrent use.
type Session struct {
	*eval.Shared
	// Activity tracks Terraform's requests. It is nil unless a host serves the calls.
	Activity *waiting.Activity
	// BlockSecrets returns the secrets of the provider block.
	BlockSecrets func() secret.Set
	// BlockHash tells the alias from others in the journal. It is empty if the provider block is not wholly known.
	BlockHash string
	// HasClient reports whether a provider that was not configured has been given a client by SetMeta.
	HasClient func(context.Context) bool

	// Files is nil unless the working directory is the root module.
	Files *tfconfig.Config
	// IsOpaque reports whether the run may change a resource of one of our types in a way that the model
	// cannot see. It is set with Files.
	IsOpaque tfconfig.Opaque

	unsearched unsearched
	totals     totals
	skipReason atomic.Pointer[string]

	questions waiting.List[answer]
	// vainWaits counts the waits that have lasted until Terraform was idle. waitedForError means that
	// some wait has ended in an error.
	vainWaits      atomic.Int32
	waitedForError atomic.Bool
	// planning ends with the first request to apply.
	planning    context.Context
	endPlanning context.CancelFunc
	// forGate has the calls with provisional findings.
	forGate *keptCalls
	// earlierForGate is that of the session before. With reattach, another alias may be configured
	// between a resource's plan and its apply.
	earlierForGate *keptCalls

	unchecked atomic.Int64 // errors about values that have got no answer
	causes    sync.Map     // has each cause that has had its warning

	// id tells the run from others in the report file.
	id           func() string
	reportFailed atomic.Bool
}

// NewSession returns a session for resolved settings. skipReason is empty if checks run.
func NewSession(s settings.Settings, m *model.Model, skipReason string) *Session {
	next := &Session{
		Shared:       eval.NewShared(s, m),
		BlockSecrets: func() secret.Set { return nil },
		HasClient:    func(context.Context) bool { return false },
		id:           sync.OnceValue(func() string { return strings.ToLower(rand.Text()[:12]) }),
	}
	next.planning, next.endPlanning = context.WithCancel(context.Background())
	next.forGate, next.earlierForGate = &keptCalls{}, &keptCalls{}
	next.Skip(skipReason)
	return next
}

// Follow says that the session takes the place of another.
func (s *Session) Follow(earlier *Session) { s.earlierForGate = earlier.forGate }

// Skip makes the session run no checks, for one of the reasons above.
func (s *Session) Skip(reason string) { s.skipReason.Store(&reason) }

// SkipReason returns what Skip was given.
func (s *Session) SkipReason() string { return *s.skipReason.Load() }

// Off reports whether the settings turn all checks off.
func (s *Session) Off() bool { return s.Settings.Mode == settings.Off }

// Idle reports that no check needs to know of the run, not even one in another alias.
func (s *Session) Idle() bool { return s.Off() && s.Journal == nil }

// Audits reports whether the run is an audit that has a file to write to.
func (s *Session) Audits() bool { return s.Settings.Mode == settings.Audit && s.Settings.Report != "" }

// Write appends lines to the report file. The first failure gives a warning.
func (s *Session) Write(lines ...reportfile.Line) []report.Diagnostic {
	for i := range lines {
		lines[i].Run, lines[i].Audit = s.id(), s.Settings.Mode == settings.Audit
	}
	if err := reportfile.Append(s.Settings.Report, lines); err != nil && !s.reportFailed.Swap(true) {
		return []report.Diagnostic{report.CannotWriteReport(err)}
	}
	return nil
}
