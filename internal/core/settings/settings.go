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
func Resolve(own Settings) (Settings, error) { return resolve(own, Settings{}, variable) }

// ResolveBound is Resolve for settings that a Bind function has adjusted, with that step's
// error, which TF_PREFLIGHT=off overrules too. chosen is from the attributes that ProviderBlock adds.
func ResolveBound(own, chosen Settings, bindErr error) (Settings, error) {
	own.Mode = cmp.Or(chosen.Mode, own.Mode)
	s, err := resolve(own, chosen, variable)
	if OffByEnvironment() {
		return s, nil
	}
	return s, errors.Join(bindErr, err)
}

// OffByEnvironment reports whether the user has turned checks off for every alias.
func OffByEnvironment() bool { return normal(variable(EnvMode)) == string(Off) }

// SkipsByEnvironment reports whether the user has put entries in TF_PREFLIGHT_SKIP.
func SkipsByEnvironment() bool {
	skips, _ := parseSkips(EnvSkip, variable(EnvSkip))
	return len(skips) > 0
}

// variable returns an environment variable without the spaces or quotes around it. cmd.exe and files
// of variables leave quotes in.
func variable(name string) string {
	text := strings.TrimSpace(os.Getenv(name))
	for _, quote := range []string{`"`, `'`} {
		if strings.HasPrefix(text, quote) && strings.HasSuffix(text, quote) && strings.Count(text, quote) == 2 {
			return strings.TrimSpace(text[1 : len(text)-1])
		}
	}
	return text
}

// VerifyChosen reports what makes no sense in chosen alone, unless TF_PREFLIGHT overrules it.
func VerifyChosen(chosen Settings) error {
	onlyMode := func(name string) string {
		if name != EnvMode {
			return ""
		}
		return variable(name)
	}
	_, err := resolve(Settings{Mode: chosen.Mode}, chosen, onlyMode)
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
	s := own
	var errs []error
	invalid := func(name string, got any, want string) {
		errs = append(errs, fmt.Errorf("%s is %q; it must be %s", name, fmt.Sprint(got), want))
	}

	source, mode := "the provider's preflight mode", string(own.Mode)
	if text := getenv(EnvMode); text != "" {
		source, mode = EnvMode, text
	}
	s.Mode = cmp.Or(Mode(normal(mode)), On)
	if !slices.Contains([]Mode{On, Warn, Strict, Audit, Off}, s.Mode) {
		invalid(source, mode, "on, warn, strict or off, or audit for a test suite")
		s.Mode = On
	}

	// The lists add up. Otherwise one entry of the user's would end all of the author's.
	skips := func(source, text string) Skips {
		parsed, malformed := parseSkips(source, text)
		errs = append(errs, malformed...)
		return parsed
	}
	s.Skip = slices.Concat(
		skips("the provider's preflight skip list", strings.Join(own.Skip, ",")),
		skips("preflight_skip", strings.Join(chosen.Skip, ",")),
		skips(EnvSkip, getenv(EnvSkip)),
	)
	s.Warn = slices.Concat(
		skips("the provider's preflight warn list", strings.Join(own.Warn, ",")),
		skips("preflight_warn", strings.Join(chosen.Warn, ",")),
		skips(EnvWarn, getenv(EnvWarn)),
	)
	s.Report = getenv(EnvReport)

	const duration = "a positive duration with a unit, such as 500ms, 10s or 2m"
	if text := getenv(EnvTimeout); text != "" {
		var err error
		s.Timeout, err = time.ParseDuration(normal(text))
		if err != nil || s.Timeout <= 0 {
			invalid(EnvTimeout, text, duration)
		}
	} else if s.Timeout < 0 {
		invalid("the provider's preflight timeout", s.Timeout, duration)
	}
	s.Timeout = cmp.Or(max(s.Timeout, 0), 10*time.Second)

	flag := func(name string, own bool) bool {
		switch text := getenv(name); normal(text) {
		case "":
		case "1", "true", "on", "yes":
			return true
		case "0", "false", "off", "no":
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
