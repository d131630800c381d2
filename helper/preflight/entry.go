package preflight

import (
	"cmp"
	"maps"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/declare"
)

type (
	schemas       = declare.SchemasField[Checks, Attribute]
	collectedType = declare.Type[Checks, Attribute]
	validator     = declare.Validator[Attribute]
)

// byPath returns the entries of a class that the Config's fields have.
func (c Config) byPath(class settings.Class) map[string]Checks {
	if class == settings.Provider && len(c.Provider.Attributes)+len(c.Provider.Rules)+len(c.Provider.Derived) > 0 {
		return map[string]Checks{settings.ProviderType: c.Provider}
	}
	return [...]map[string]Checks{
		settings.Resource: c.Resources, settings.DataSource: c.DataSources,
		settings.Ephemeral: c.EphemeralResources, settings.Action: c.Actions, settings.Provider: nil,
	}[class]
}

// inSchemas returns the types of a class whose schemas may have checks.
func (c Config) inSchemas(class settings.Class) map[string]func() *collectedType {
	if schemas := declare.SchemasIn(c.schemas); schemas != nil {
		return schemas.Types(class)
	}
	return nil
}

// entry is all that a Config has for one type, by path and in its schema.
type entry struct {
	class      settings.Class
	attributes map[string][]validator // by path
	rules      []*check.Check
	derived    []*check.Check
	// collected is nil unless the type is one of framework.Config.
	collected *collectedType
}

// entry returns false if the Config knows nothing of the type.
func (c Config) entry(name string, class settings.Class) (entry, bool) {
	e := entry{class: class, attributes: map[string][]validator{}}
	if collect := c.inSchemas(class)[name]; collect != nil {
		e.collected = collect()
		for _, v := range e.collected.Validators {
			e.attributes[v.Path] = append(e.attributes[v.Path], v)
		}
		e.add(e.collected.Checks)
		if e.collected.Panicked {
			e.rules = append(e.rules, check.Mistake("its PreflightChecks method panicked"))
		}
	}
	checks, ok := c.byPath(class)[name]
	e.add(checks)
	return e, ok || e.collected != nil
}

func (e *entry) add(checks Checks) {
	for path, a := range checks.Attributes {
		e.attributes[path] = append(e.attributes[path], validator{Path: path, Attribute: a})
	}
	e.derived = append(e.derived, declare.Derived(checks.Derived)...)
	for _, rule := range checks.Rules {
		e.rules = append(e.rules, declare.Rule(rule))
	}
}

func (e entry) isEmpty() bool { return len(e.attributes)+len(e.rules)+len(e.derived) == 0 }

// onlyComputed reports whether v has checks for a value that no user can set. A data source may share
// a resource's checks, although it only computes some of those attributes.
func (e entry) onlyComputed(shape *value.Shape, v validator) (computed bool) {
	if e.class == settings.DataSource || v.Attribute.NetworkValidateFunc == nil && v.Attribute.NetworkValidators == nil {
		return false
	}
	check.AtPath(shape, v.Path, func(configurable bool) []*check.Check {
		computed = !configurable
		return nil
	})
	return computed
}

// validators returns the Validators of a host.Type.
func (e entry) validators(shape *value.Shape) map[string]string {
	causes := map[string]string{}
	for _, v := range e.collected.Validators {
		causes[v.Path] = ""
	}
	for _, v := range e.collected.Validators {
		if shape != nil && e.onlyComputed(shape, v) {
			causes[v.Path] = report.ComputedValidator
		}
	}
	for _, path := range e.collected.Nested() {
		causes[path] = report.NestedValidator
	}
	return causes
}

// tree returns the checks for a type of the shape.
func (e entry) tree(shape *value.Shape) *check.Check {
	var parts []*check.Check
	for _, path := range slices.Sorted(maps.Keys(e.attributes)) {
		parts = append(parts, check.AtPath(shape, path, func(configurable bool) []*check.Check {
			return declareAll(e.attributes[path], configurable)
		}))
	}
	parts = slices.Concat(parts, e.derived, e.rules)
	if e.class != settings.Resource && e.class != settings.DataSource { // a data source may share a resource's checks
		parts = append(parts, onlyForResources(parts)...)
	}
	return check.Group(check.OpAll, "", parts...)
}

// declareAll returns the checks of one attribute.
func declareAll(validators []validator, configurable bool) (parts []*check.Check) {
	provides := false
	for _, v := range validators {
		a := v.Attribute
		naming := check.Naming{Provides: a.Provides, ProvidesIn: a.ProvidesIn, Exposes: a.Exposes, Changes: a.Changes}
		if a.Provides != "" && provides {
			parts = append(parts, check.Mistake("Provides is set twice"))
			continue
		}
		provides = provides || a.Provides != ""
		own := check.Declare(a.NetworkValidateFunc, a.NetworkValidators, naming, configurable)
		if v.OnElements && len(own) > 0 {
			own = []*check.Check{check.Group(check.OpEach, "", own...)}
		}
		parts = append(parts, own...)
	}
	return parts
}

// onlyForResources returns a mistake for each thing among the parts that needs a resource's plan.
func onlyForResources(parts []*check.Check) (mistakes []*check.Check) {
	for _, part := range parts {
		for c := range cmp.Or(part, &check.Check{}).All() {
			if c.Op == check.OpProvide || c.Op == check.OpChange {
				mistakes = append(mistakes, check.Mistake("it has the kind %q in Provides or Changes, which only a resource can have", c.Name))
			} else if c.IsRule() && c.NeedsChange() {
				mistakes = append(mistakes, check.Mistake("rule %q is about a change, which only a resource has", c.Name))
			}
		}
	}
	return mistakes
}
