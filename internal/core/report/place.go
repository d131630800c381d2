package report

import (
	"strconv"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// pointer returns the path whose source line Terraform should print for v, or
// nil if that could show a secret.
func pointer(v *value.Value) []Step {
	trail := safeTrail(v)
	if len(trail) == 0 {
		return nil
	}
	target := trail[len(trail)-1]
	// Terraform may print all of the attribute's expression.
	printed := target
	for _, step := range trail {
		if step.Shape.Name != "" && !step.Shape.Block {
			printed = step
			break
		}
	}
	if printed.HoldsSecret() || mayPrintSecretBlock(trail) {
		return nil
	}
	path := make([]Step, len(trail))
	for i, step := range trail {
		path[i] = Step{step.Shape.Name, step.Index}
	}
	return path
}

// safeTrail returns the steps towards v that every CLI can follow. It goes through
// blocks to an attribute, and from there to a list element at most. Terraform and
// OpenTofu crash when they look for a name in { 80 = "web" }, or get a path that
// starts with an index, and a crash at apply loses state.
func safeTrail(v *value.Value) []*value.Value {
	trail := v.Trail()
	if len(trail) == 0 || trail[0].Shape.Name == "" {
		return nil
	}
	for i, step := range trail {
		switch s := step.Shape; {
		case s.Name == "":
		case s.Type == value.List && !s.Block:
			return trail[:min(i+2, len(trail))]
		// Sets arrive sorted, so an index would point at the wrong line.
		case !s.Block || s.Type == value.Map || s.Type == value.Set && len(step.Items) != 1:
			return trail[:i+1]
		}
	}
	return trail
}

// mayPrintSecretBlock reports whether the trail could end on the first line of a
// block, which is all of `login { password = "x" }`. Terraform prints that line
// if the block does not spell out the next step, and next to dynamic blocks it
// may look in any block of the list.
func mayPrintSecretBlock(trail []*value.Value) bool {
	for i, step := range trail {
		if !step.Shape.Block {
			continue
		}
		blocks, inside := step.Items, i+2
		if step.Shape.Type == value.Object {
			blocks, inside = []*value.Value{step}, i+1
		}
		for _, block := range blocks {
			var next *value.Value
			if inside < len(trail) {
				next = block.Child(trail[inside].Key)
			}
			if (next == nil || next.State == value.Unset || next.Defaulted) && block.HoldsSecret() {
				return true
			}
		}
	}
	return false
}

// address spells out v's place, with a set's element by the checked value in it. It
// ends at a secret attribute, as even keys and positions inside that are secret.
func address(v *value.Value, safe func(text string, most int) string) string {
	var b strings.Builder
	for _, step := range v.Trail() {
		parent := step.Parent.Shape
		switch {
		case parent.Type == value.Object:
			b.WriteString("." + step.Key)
		case parent.Secret:
		case parent.Type == value.Map:
			b.WriteString("[" + safe(strconv.Quote(step.Key), maxStep) + "]")
		case parent.Type == value.Set:
			b.WriteString("[" + safe(identify(step, v), maxStep) + "]")
		default:
			b.WriteString("[" + strconv.Itoa(step.Index) + "]")
		}
	}
	return strings.TrimPrefix(b.String(), ".")
}

// identify names a set's element by the checked value v alone. Its other attributes
// may be sensitive in a way that a provider cannot see.
func identify(elem, v *value.Value) string {
	if v != elem && v.Parent != elem || !v.Shape.Type.Scalar() || v.Shape.Secret || v.State != value.Known {
		return "..."
	}
	text := v.Text()
	if v.Shape.Type == value.String {
		text = strconv.Quote(text)
	}
	if v != elem && v.Named() {
		return "{" + v.Key + " = " + text + "}"
	}
	return text
}
