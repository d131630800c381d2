package schema

import (
	"slices"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/sdkv2"
)

// Settings are a provider's own choices for its checks. The zero value is the
// defaults. The environment variable named with a field overrides it.
type Settings struct {
	// Mode is "on" (the default), "warn", which blocks nothing, "strict", which
	// also blocks on a check that gets no answer, or "off". "audit" is like "warn", and
	// records how each verdict compares with the apply. TF_PREFLIGHT.
	Mode string

	// Skip lists checks to leave out, each as "type", "type.attribute" or "type.rule".
	// "type.attribute=value" excuses one value. The type may be "*", and a value that is not
	// in double quotes may have wildcards, as in "*=mock-*". TF_PREFLIGHT_SKIP.
	Skip []string

	// Warn lists checks whose errors are only warnings, each as in Skip or as a code, such as
	// "taken". TF_PREFLIGHT_WARN adds to it.
	Warn []string

	// Account identifies what the provider manages, such as its endpoint and project. Set it in
	// Bind. An alias then accepts a name that another alias with the same Account creates,
	// where it would otherwise warn.
	Account string

	// HelpURL is a page that explains the messages to your users. Each finding links to it, with
	// its code as the fragment unless the URL has one.
	HelpURL string

	// Timeout is the time allowed for one request, 10 seconds by default.
	// TF_PREFLIGHT_TIMEOUT.
	Timeout time.Duration

	// Validate also runs checks during `terraform validate`, for which the
	// provider then configures itself. TF_PREFLIGHT_VALIDATE.
	Validate bool

	// MaxInFlight is the most requests that checks have open at once, 16 by default.
	MaxInFlight int

	// RequestsPerSecond limits how fast checks start requests. Zero is no limit.
	RequestsPerSecond float64

	// ValidateKnownElements runs ValidateFunc and ValidateDiagFunc at plan time on
	// the known parts of a partly unknown list, set or block. The SDK leaves those
	// until apply.
	ValidateKnownElements bool

	// NoJournal keeps the provider from writing hashes of planned names to a temporary
	// file, through which its aliases know of each other's objects. TF_PREFLIGHT_JOURNAL.
	NoJournal bool

	// Describe adds a sentence to the description of each checked attribute, and one for each
	// rule to that of its resource, with the name to skip it by. Editors and generated docs
	// then show them. It makes the provider read all its checks when it starts.
	Describe bool

	// ProviderBlock adds the attributes preflight, preflight_skip and preflight_warn to the
	// provider block, for Mode, Skip and Warn. Unlike the environment, a saved plan carries them.
	// The provider's own code does not see them. In a muxed provider, set this in the
	// preflight.Config around the mux.
	ProviderBlock bool

	// Bind, if set, adjusts a copy of these settings from the provider block. It is
	// not called while the block has an unknown value, and must make no request.
	Bind func(d *ResourceData, s *Settings) error
}

func (s Settings) lower() sdkv2.Settings {
	lowered := sdkv2.Settings{Values: s.values()}
	if s.Bind != nil {
		lowered.Bind = func(d *ResourceData, to *settings.Settings) error {
			bound := Settings{
				Mode: string(to.Mode), Skip: slices.Clone(to.Skip), Warn: slices.Clone(to.Warn), Account: to.Account, HelpURL: to.HelpURL,
				Timeout: to.Timeout, Validate: to.Validate, NoJournal: to.NoJournal, Describe: to.Describe, ProviderBlock: to.ProviderBlock, Bind: s.Bind,
				MaxInFlight: to.MaxInFlight, RequestsPerSecond: to.RequestsPerSecond, ValidateKnownElements: to.ValidateKnownElements,
			}
			err := s.Bind(d, &bound)
			*to = bound.values()
			return err
		}
	}
	return lowered
}

func (s Settings) values() settings.Settings {
	return settings.Settings{
		Mode: settings.Mode(s.Mode), Skip: s.Skip, Warn: s.Warn, Account: s.Account, HelpURL: s.HelpURL,
		Timeout: s.Timeout, Validate: s.Validate, NoJournal: s.NoJournal, Describe: s.Describe, ProviderBlock: s.ProviderBlock,
		MaxInFlight: s.MaxInFlight, RequestsPerSecond: s.RequestsPerSecond, ValidateKnownElements: s.ValidateKnownElements,
	}
}
