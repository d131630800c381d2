package host

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// This file reports the validators of helper/framework whose checks would never run. The Framework
// calls each while it validates a configuration, and they then tell the host.

// ValidateInProgress is a request to validate, and the validators that the Framework has called in it.
type ValidateInProgress struct {
	host *Host

	mu sync.Mutex
	// nested has an entry for each attribute with a call. It is true if the schema does not list
	// some validator that was called.
	nested map[string]bool
}

type validatingKey struct{}

// BeginValidate returns the context for the inner server's validation.
func (h *Host) BeginValidate(ctx context.Context) (context.Context, *ValidateInProgress) {
	calls := &ValidateInProgress{host: h, nested: map[string]bool{}}
	return context.WithValue(ctx, validatingKey{}, calls), calls
}

// ValidatorCalled notes a call of a validator on the attribute at an address. listed reports whether
// the schema has that validator directly. Without a host it can only log.
func ValidatorCalled(ctx context.Context, address string, listed func() bool) {
	calls, _ := ctx.Value(validatingKey{}).(*ValidateInProgress)
	if calls == nil {
		tflog.Warn(ctx, "Preflight checks do not run, since the server is not wrapped", map[string]any{"preflight_path": address})
		return
	}
	nested := !listed()
	calls.mu.Lock()
	defer calls.mu.Unlock()
	calls.nested[address] = calls.nested[address] || nested
}

// idle reports the validators of a type whose checks never run.
func (v *ValidateInProgress) idle(ctx context.Context, typeName string, class settings.Class) []report.Diagnostic {
	var known map[string]string
	if t := v.host.session().lookUp(typeName, class); t.validators != nil {
		known = t.validators()
	}
	causes := map[string]string{}
	maps.Copy(causes, known)
	for address, nested := range v.seen() {
		if nested {
			causes[address] = report.NestedValidator
		} else if _, collected := known[address]; !collected {
			causes[address] = report.UncollectedValidator
		}
	}
	return v.report(ctx, typeName, class, causes)
}

// Unsupported reports all the validators of a type that cannot have checks.
func (v *ValidateInProgress) Unsupported(ctx context.Context, typeName string) []report.Diagnostic {
	causes := map[string]string{}
	for address := range v.seen() {
		causes[address] = report.UnsupportedValidator
	}
	return v.report(ctx, typeName, settings.Resource, causes)
}

func (v *ValidateInProgress) seen() map[string]bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return maps.Clone(v.nested)
}

// report gives a warning for each address that has a cause. Only strict mode makes it an error,
// since one from validation stops even a destroy.
func (v *ValidateInProgress) report(ctx context.Context, typeName string, class settings.Class, causes map[string]string) []report.Diagnostic {
	maps.DeleteFunc(causes, func(_, cause string) bool { return cause == "" })
	if len(causes) == 0 {
		return nil
	}
	s := v.host.session()
	c := s.newCall(typeName, class, nil)
	for _, address := range slices.Sorted(maps.Keys(causes)) {
		if s.Off() || c.Skips().Covers(typeName, address) {
			continue
		}
		verdict := c.Policy().Decide(outcome.Finding{
			Kind: outcome.Bug, Code: outcome.ProviderBug, Check: address,
			Message: words.Own(causes[address]), At: value.Of("", nil),
		})
		if s.Settings.Mode != settings.Strict {
			verdict.Severity = report.Warning
		}
		c.Keep(verdict)
	}
	return c.Diagnostics(ctx)
}
