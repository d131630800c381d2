package schema

import (
	"time"
)

// Settings control a provider's checks. The zero value gives the defaults. Where a field's comment
// names an environment variable, users can override the field with it.
type Settings struct {
	// Mode is one of the following. Its variable is TF_PREFLIGHT.
	//
	//   - "on", the default: a rejected value fails the plan.
	//   - "warn": nothing fails the plan.
	//   - "strict": a check that gets no answer fails the plan too.
	//   - "audit": like "warn", and records whether the apply agrees with each check.
	//   - "off": no check runs.
	Mode string

	// Skip lists checks to leave out, each as "type", "type.attribute" or "type.rule".
	// "type.attribute=value" skips the check for one value. The type may be "*". A value that is not in
	// double quotes may have wildcards, as in "*=mock-*". TF_PREFLIGHT_SKIP adds to the list.
	Skip []string

	// Warn lists checks whose errors become warnings. An entry has the form of one in Skip, or is a
	// code such as "taken". TF_PREFLIGHT_WARN adds to the list.
	Warn []string

	// Account identifies what the provider manages, such as its endpoint and project. Set it in Bind. A
	// resource may then refer to an object that another provider alias with the same Account creates.
	// Without Account, such a reference gets a warning.
	Account string

	// HelpURL is a page that explains the messages to your users. Each finding links to it, with
	// its code as the fragment unless the URL has one.
	HelpURL string

	// Timeout is the time allowed for one request, 10 seconds by default. Its variable is
	// TF_PREFLIGHT_TIMEOUT.
	Timeout time.Duration

	// Validate also runs checks during `terraform validate`. Terraform does not configure providers for
	// that command, so the provider configures itself. Its variable is TF_PREFLIGHT_VALIDATE.
	Validate bool

	// MaxInFlight is the most requests that checks have open at once, 16 by default.
	MaxInFlight int

	// RequestsPerSecond limits how fast checks start requests. Zero is no limit.
	RequestsPerSecond float64

	// ValidateKnownElements runs ValidateFunc and ValidateDiagFunc at plan time on
	// the known parts of a partly unknown list, set or block. The SDK leaves those
	// until apply.
	ValidateKnownElements bool

	// NoJournal turns off the journal, as TF_PREFLIGHT_JOURNAL=0 does. The journal is a temporary file
	// with hashes of planned names, through which provider aliases learn of each other's objects.
	NoJournal bool

	// Describe documents the checks in the schema, so that editors and generated docs show them. The
	// description of each checked attribute gets a sentence, with the name to skip the check by. A
	// resource's description gets one for each rule. The provider then reads all its checks when it
	// starts.
	Describe bool

	// ProviderBlock adds the attributes preflight, preflight_skip and preflight_warn to the provider
	// block. They set Mode, Skip and Warn. A saved plan keeps these attributes, but does not keep
	// environment variables. The provider's own code does not see them. In a muxed provider, set this
	// in the preflight.Config around the mux.
	ProviderBlock bool

	// Bind, if set, adjusts a copy of these settings from the provider block. It is
	// not called while the block has an unknown value, and must make no request.
	Bind func(d *ResourceData, s *Settings) error
}
