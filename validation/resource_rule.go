package validation

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/pattern"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// ruleBlocks turns the rule blocks of [Resource] into checks. It holds the
// provider's named checks.
type ruleBlocks map[string]*check.Check

func (r ruleBlocks) choices() string {
	if len(r) == 0 {
		return "This provider has no named checks."
	}
	return "The valid names are: " + strings.Join(slices.Sorted(maps.Keys(r)), ", ") + "."
}

func (r ruleBlocks) named(name string) (*check.Check, error) {
	if c := r[name]; c != nil {
		return c, nil
	}
	hint := near.Hint(near.Name(name, maps.Keys(r)))
	if hint == "" {
		hint = "."
	}
	return nil, words.Errorf("there is no check named %q%s %s", name, words.Own(hint), words.Own(r.choices()))
}

func (r ruleBlocks) verify(block *value.Shape) error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(r)) {
		_, mistakes := check.Bind(r[name], block.Field("values").Elem, false)
		for _, err := range mistakes {
			errs = append(errs, fmt.Errorf("check %q: %w", name, err))
		}
	}
	return errors.Join(errs...)
}

func isWarning(severity string) (bool, error) {
	if severity != "error" && severity != "warning" {
		return false, words.Errorf(`severity is %q; it must be "error" or "warning"`, severity)
	}
	return severity == "warning", nil
}

// expand returns the check that one rule block describes.
func (r ruleBlocks) expand(rule *value.Value) (*check.Check, func(*outcome.Finding)) {
	warning := false
	switch severity := rule.Child("severity"); severity.State {
	case value.Unknown:
		return nil, nil
	case value.Known:
		var err error
		if warning, err = isWarning(severity.Text()); err != nil {
			return failure("severity", err), nil
		}
	}
	c, malformed := r.checkOf(rule)
	if malformed != nil {
		return malformed, nil
	}
	return c, func(f *outcome.Finding) {
		if f.Kind != outcome.Rejected {
			return
		}
		if message := rule.Child("message"); message.State == value.Known && message.Text() != "" {
			f.Message, f.Detail = words.Outside(message.Text()), words.Join("\n", words.Sprintf("Cause: %s", f.Message), f.Detail)
		}
		if warning {
			f.Kind = outcome.Warned
		}
	}
}

// checkOf returns the check that a rule describes. For a malformed rule, it returns a check that
// reports the mistake. It returns neither if the rule's condition is true, or if an unknown value hides
// what the rule is.
func (r ruleBlocks) checkOf(rule *value.Value) (c, malformed *check.Check) {
	var known []*value.Value
	unknown := false
	for _, name := range []string{"condition", "check", "pattern"} {
		v := rule.Child(name)
		if unknown = unknown || v.State == value.Unknown; v.State == value.Known {
			known = append(known, v)
		}
	}
	if len(known) == 0 && unknown {
		return nil, nil
	}
	if len(known) != 1 {
		return nil, failure("", words.Errorf("a rule needs exactly one of condition, check and pattern"))
	}
	kind, values := known[0], rule.Child("values")
	switch {
	case kind.Key == "condition" && values.State == value.Known:
		return nil, failure("values", words.Errorf("a rule with a condition takes no values"))
	case kind.Key == "condition" && kind.Raw == true:
		return nil, nil
	case kind.Key == "condition":
		return failure("condition", words.Errorf("the condition is false")), nil
	case values.State == value.Unset:
		return nil, failure(kind.Key, words.Errorf("a rule with a %s needs values", words.Own(kind.Key)))
	}
	var each *check.Check
	var err error
	if kind.Key == "pattern" {
		each, err = matching(kind.Text())
	} else if each, err = r.named(kind.Text()); err == nil {
		each = unlessInState(rule, each)
	}
	if err != nil {
		return nil, failure(kind.Key, err)
	}
	c = check.Group(check.OpField, "values", check.Group(check.OpEach, "", each))
	c.Always = true
	return c, nil
}

// unlessInState skips c for a value that the prior state has in any rule with the same check and
// severity.
func unlessInState(rule *value.Value, c *check.Check) *check.Check {
	kind := func(rule *value.Value) string {
		return rule.Child("check").Text() + " " + rule.Child("severity").Text()
	}
	var before *value.Prior
	if rules := rule.Parent.Prior; rules != nil && rules.Part("") != nil {
		before = rules.Part("").Like(rule, "check and severity", kind)
	}
	if before != nil {
		before = before.Part("values").Part("")
	}
	return &check.Check{Op: check.OpExpand, Expand: func(v *value.Value) (*check.Check, func(*outcome.Finding)) {
		if before != nil && before.Like(v, "text", (*value.Value).Text) != nil {
			return nil, nil
		}
		return c, nil
	}}
}

func matching(text string) (*check.Check, error) {
	re, err := pattern.Compile(text)
	return &check.Check{Op: check.OpInspect, Inspect: func(v *value.Value) []outcome.Finding {
		if re.MatchString(v.Text()) {
			return nil
		}
		return outcome.One(outcome.Rejected, "%q does not match the pattern %s", v.Word(v.Text()), re.String())
	}}, err
}

// failure returns a check that rejects an attribute of the rule on every plan.
func failure(attribute string, err error) *check.Check {
	return &check.Check{Op: check.OpInspect, Always: true, Inspect: func(*value.Value) []outcome.Finding {
		return outcome.Of(outcome.Below(attribute, err))
	}}
}
