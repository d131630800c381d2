package report

import (
	"strconv"
	"strings"

	"github.com/hashicorp/go-cty/cty"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// pointer returns the path whose source line Terraform should print for v, or
// nil if that could show a secret.
func pointer(v *value.Value) cty.Path {
	trail := v.Trail()
	for i, step := range trail {
		// Sets arrive sorted, so an index would point at the wrong line. Terraform
		// can only step into a set that has a single block.
		if step.Shape.Kind == value.Set && (!step.Shape.Block || len(step.Items) != 1) {
			trail = trail[:i+1]
			break
		}
	}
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
	return target.Path()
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
		for _, block := range step.Items {
			var next *value.Value
			if i+2 < len(trail) {
				next = block.Child(trail[i+2].Key)
			}
			if (next == nil || next.State == value.Unset || next.Defaulted) && block.HoldsSecret() {
				return true
			}
		}
	}
	return false
}

// address spells out v's place, with set elements by their content. It ends at
// a secret attribute, as even keys and positions inside that are secret.
func address(v *value.Value) string {
	var b strings.Builder
	for _, step := range v.Trail() {
		parent := step.Parent.Shape
		switch {
		case parent.Kind == value.Object:
			b.WriteString("." + step.Key)
		case parent.Secret:
		case parent.Kind == value.Map:
			b.WriteString("[" + strconv.Quote(step.Key) + "]")
		case parent.Kind == value.Set:
			b.WriteString("[" + shorten(render(step)) + "]")
		default:
			b.WriteString("[" + strconv.Itoa(step.Index) + "]")
		}
	}
	return strings.TrimPrefix(b.String(), ".")
}

// render writes v much as a configuration would.
func render(v *value.Value) string {
	switch {
	case v.Shape.Secret:
		return "(sensitive)"
	case v.State == value.Unknown:
		return "(known after apply)"
	case v.Shape.Kind == value.String:
		return strconv.Quote(v.Text())
	case v.Shape.Kind.Scalar():
		return v.Text()
	}
	var parts []string
	for _, item := range v.Items {
		switch {
		case item.State == value.Unset || item.Defaulted:
		case item.Named():
			parts = append(parts, item.Key+" = "+render(item))
		default:
			parts = append(parts, render(item))
		}
	}
	if v.Shape.Kind == value.Object || v.Shape.Kind == value.Map {
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

func shorten(text string) string {
	const most = 200
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "..."
}
