package eval

import (
	"context"
	"strconv"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// argOf finds an input in the block. unknown means that its value, or whether
// it is there at all, is not known.
func argOf(in check.Input, block *value.Value) (arg check.Arg, unknown bool) {
	v, reached := block.Descend(in.Path)
	if !reached {
		unknown = v.State == value.Unknown
		return check.Arg{Input: in, Set: unknown}, unknown
	}
	// A rule must not blame the presence of a default, which a user cannot remove,
	// or of an empty collection, which modules pass to mean none.
	empty := v.State == value.Known && !v.Shape.Kind.Scalar() && len(v.Items) == 0
	return check.Arg{Input: in, Value: v, Set: v.State != value.Unset && !v.Defaulted && !empty}, v.Waiting()
}

func ruleWaits(rule *check.Rule, block *value.Value) string {
	for _, in := range rule.Inputs {
		switch arg, unknown := argOf(in, block); {
		case in.Need == check.NeedPresence:
		case unknown:
			return skipUnknown
		case arg.Value != nil && arg.Value.Lost():
			return skipLost
		case in.Need == check.NeedValue && (arg.Value == nil || arg.Value.State == value.Unset):
			return skipUnset
		}
	}
	return ""
}

func ruleChanged(rule *check.Rule, block *value.Value) bool {
	paths := make([]string, len(rule.Inputs))
	for i, in := range rule.Inputs {
		paths[i] = in.Path
	}
	return block.ChangedTogether(paths...)
}

func (sc scope) rule(ctx context.Context, c *check.Check, block *value.Value) pending {
	args := make([]check.Arg, len(c.Rule.Inputs))
	key := []byte(c.Name)
	for i, in := range c.Rule.Inputs {
		args[i], _ = argOf(in, block)
		key = strconv.AppendBool(strconv.AppendQuote(key, in.Path), args[i].Set)
		if in.Need != check.NeedPresence && args[i].Value != nil {
			key = append(key, args[i].Value.Identity()...)
		}
	}
	wait := sc.ask(ctx, c.Rule.ID, question{text: flight.Digest(string(key))}, block, func(ctx context.Context) error {
		return c.Rule.Do(ctx, args, sc.subject.Meta)
	})
	return func() []outcome.Finding {
		findings := append([]outcome.Finding(nil), wait().Findings...)
		for i, f := range findings {
			if f.Below == "" { // nobody was blamed
				findings[i].Below = args[0].Path
			}
		}
		return findings
	}
}
