// Package settings merges a provider's own settings with the TF_PREFLIGHT
// environment variables, and verifies both.
package settings

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"
	"unicode"
)

// Mode says how findings affect a run.
type Mode string

// The modes, as users spell them.
const (
	On     Mode = "on"
	Warn   Mode = "warn"
	Strict Mode = "strict"
	Audit  Mode = "audit"
	Off    Mode = "off"
)

// The environment variables.
const (
	EnvMode     = "TF_PREFLIGHT"
	EnvSkip     = "TF_PREFLIGHT_SKIP"
	EnvWarn     = "TF_PREFLIGHT_WARN"
	EnvReport   = "TF_PREFLIGHT_REPORT"
	EnvTimeout  = "TF_PREFLIGHT_TIMEOUT"
	EnvValidate = "TF_PREFLIGHT_VALIDATE"
	EnvJournal  = "TF_PREFLIGHT_JOURNAL"
)

// Settings mirrors the public type. After Resolve no field needs a default.
type Settings struct {
	Mode       Mode
	Skip, Warn Skips
	Account    string
	HelpURL    string
	// Report is the file that outcomes are added to, if any.
	Report                  string
	Timeout                 time.Duration
	Validate                bool
	MaxInFlight             int
	RequestsPerSecond       float64
	ValidateKnownElements   bool
	Describe, ProviderBlock bool
	NoJournal               bool
}

// Over returns s laid over other: the fields that s sets win, and skips add up.
func (s Settings) Over(other Settings) Settings {
	return Settings{
		Mode: cmp.Or(s.Mode, other.Mode), Skip: slices.Concat(other.Skip, s.Skip), Timeout: cmp.Or(s.Timeout, other.Timeout),
		Warn: slices.Concat(other.Warn, s.Warn), Account: cmp.Or(s.Account, other.Account), HelpURL: cmp.Or(s.HelpURL, other.HelpURL),
		MaxInFlight: cmp.Or(s.MaxInFlight, other.MaxInFlight), RequestsPerSecond: cmp.Or(s.RequestsPerSecond, other.RequestsPerSecond),
		Validate: s.Validate || other.Validate, ValidateKnownElements: s.ValidateKnownElements || other.ValidateKnownElements,
		NoJournal: s.NoJournal || other.NoJournal, Describe: s.Describe || other.Describe, ProviderBlock: s.ProviderBlock,
	}
}

// Resolve lays the environment over own and fills in defaults. The result is
// usable even with an error: what made no sense is at its default.
func Resolve(own Settings) (Settings, error) { return resolve(own, Settings{}, os.Getenv) }

// ResolveBound is Resolve for settings that a Bind function has adjusted, with that step's
// error, which TF_PREFLIGHT=off overrules too. chosen is from the attributes that ProviderBlock
// adds. Its skips hold whatever the environment has, or excusing one value would end them.
func ResolveBound(own, chosen Settings, bindErr error) (Settings, error) {
	own.Mode = cmp.Or(chosen.Mode, own.Mode)
	s, err := resolve(own, chosen, os.Getenv)
	if OffByEnvironment() {
		return s, nil
	}
	return s, errors.Join(bindErr, err)
}

// OffByEnvironment reports whether the user has turned checks off for every alias.
func OffByEnvironment() bool { return normal(os.Getenv(EnvMode)) == string(Off) }

// VerifyChosen reports what makes no sense in chosen alone, unless TF_PREFLIGHT overrules it.
func VerifyChosen(chosen Settings) error {
	_, err := resolve(Settings{Mode: chosen.Mode}, chosen, func(name string) string { return map[string]string{EnvMode: os.Getenv(EnvMode)}[name] })
	return err
}

// Verify reports what makes no sense in own, whatever the environment says.
func Verify(own Settings) error {
	if normal(string(own.Mode)) == string(Off) { // users can turn checks on
		own.Mode = On
	}
	_, err := resolve(own, Settings{}, func(string) string { return "" })
	return err
}

func resolve(own Settings, chosen Settings, getenv func(string) string) (Settings, error) {
	env := func(name string) (text string, set bool) {
		text = getenv(name)
		return text, strings.TrimSpace(text) != ""
	}
	s := own
	var errs []error
	invalid := func(name string, got any, want string) {
		errs = append(errs, fmt.Errorf("%s is %q; it must be %s", name, fmt.Sprint(got), want))
	}

	source, mode := "the provider's preflight mode", string(own.Mode)
	if text, ok := env(EnvMode); ok {
		source, mode = EnvMode, text
	}
	if s.Mode = cmp.Or(Mode(normal(mode)), On); !slices.Contains([]Mode{On, Warn, Strict, Audit, Off}, s.Mode) {
		invalid(source, mode, "on, warn, strict or off, or audit for a test suite")
		s.Mode = On
	}

	source, skip := "the provider's preflight skip list", strings.Join(own.Skip, ",")
	if text, ok := env(EnvSkip); ok {
		source, skip = EnvSkip, text
	}
	skips := func(source, text string) Skips {
		parsed, malformed := parseSkips(text)
		for _, entry := range malformed {
			invalid("an entry of "+source, entry, "type, type.attribute or type.rule, or type.attribute=value, with commas or spaces between entries, and double quotes around a value that has those")
		}
		return parsed
	}
	s.Skip = append(skips(source, skip), skips("preflight_skip", strings.Join(chosen.Skip, ","))...)
	// These add up, or listing one code would turn the author's warnings into errors.
	s.Warn = slices.Concat(
		skips("the provider's preflight warn list", strings.Join(own.Warn, ",")),
		skips("preflight_warn", strings.Join(chosen.Warn, ",")),
		skips(EnvWarn, getenv(EnvWarn)),
	)
	s.Report = strings.TrimSpace(getenv(EnvReport))

	const duration = "a positive duration with a unit, such as 500ms, 10s or 2m"
	if text, ok := env(EnvTimeout); ok {
		var err error
		if s.Timeout, err = time.ParseDuration(normal(text)); err != nil || s.Timeout <= 0 {
			invalid(EnvTimeout, text, duration)
		}
	} else if s.Timeout < 0 {
		invalid("the provider's preflight timeout", s.Timeout, duration)
	}
	s.Timeout = cmp.Or(max(s.Timeout, 0), 10*time.Second)

	flag := func(name string, own bool) bool {
		switch text, _ := env(name); normal(text) {
		case "":
		case "1", "true", "on":
			return true
		case "0", "false", "off":
			return false
		default:
			invalid(name, text, "1, true, on, 0, false or off")
		}
		return own
	}
	s.Validate, s.NoJournal = flag(EnvValidate, s.Validate), !flag(EnvJournal, !s.NoJournal)

	if u, err := url.Parse(s.HelpURL); s.HelpURL != "" && (err != nil || u.Host == "" || strings.ContainsFunc(s.HelpURL, unicode.IsSpace)) {
		invalid("the provider's preflight HelpURL", s.HelpURL, "a whole URL, with its scheme and no spaces")
		s.HelpURL = ""
	}
	if s.MaxInFlight < 0 {
		invalid("the provider's preflight MaxInFlight", s.MaxInFlight, "positive, or 0 for the default")
	}
	s.MaxInFlight = cmp.Or(max(s.MaxInFlight, 0), 16)
	if s.RequestsPerSecond < 0 || math.IsNaN(s.RequestsPerSecond) {
		invalid("the provider's preflight RequestsPerSecond", s.RequestsPerSecond, "positive, or 0 for no limit")
		s.RequestsPerSecond = 0
	}
	if s.Mode == Off { // nothing else matters then, and this must always be a way out
		return s, nil
	}
	return s, errors.Join(errs...)
}

// normal drops letter case and spaces.
func normal(text string) string {
	return strings.ToLower(strings.Join(strings.Fields(text), ""))
}
