package server

import (
	"bytes"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/engine"
)

// msgpackNull encodes a null of any type.
var msgpackNull = []byte{0xc0}

func isNull(v *tfprotov5.DynamicValue) bool {
	return v == nil || len(v.MsgPack) == 0 || bytes.Equal(v.MsgPack, msgpackNull)
}

// decode returns null for what does not decode; the SDK reports that.
func decode(v *tfprotov5.DynamicValue, t cty.Type) cty.Value {
	if !isNull(v) {
		if decoded, err := msgpack.Unmarshal(v.MsgPack, t); err == nil {
			return decoded
		}
	}
	return cty.NullVal(t)
}

// valueAt returns a part of v, or an untyped null if that is null or missing.
func valueAt(v cty.Value, path *tftypes.AttributePath) cty.Value {
	var steps cty.Path
	for _, step := range path.Steps() {
		switch step := step.(type) {
		case tftypes.AttributeName:
			steps = steps.GetAttr(string(step))
		case tftypes.ElementKeyString:
			steps = steps.IndexString(string(step))
		case tftypes.ElementKeyInt:
			steps = steps.IndexInt(int(step))
		}
	}
	if part, err := steps.Apply(v); err == nil && !part.IsNull() {
		return part
	}
	return cty.NullVal(cty.DynamicPseudoType)
}

// HasError reports whether any of the diagnostics is an error.
func HasError(diags []*tfprotov5.Diagnostic) bool {
	return slices.ContainsFunc(diags, func(d *tfprotov5.Diagnostic) bool {
		return d.Severity == tfprotov5.DiagnosticSeverityError
	})
}

// withoutCollected removes the error that only stands for collected findings.
// An author's customdiff.All may have joined it with others, one a line.
func withoutCollected(diags []*tfprotov5.Diagnostic) []*tfprotov5.Diagnostic {
	return slices.DeleteFunc(diags, func(d *tfprotov5.Diagnostic) bool {
		lines := slices.DeleteFunc(strings.Split(d.Summary, "\n"), func(line string) bool {
			return line == engine.ErrCollected.Error()
		})
		d.Summary = strings.Join(lines, "\n")
		return len(lines) == 0
	})
}

func toProto(diags ...diag.Diagnostic) []*tfprotov5.Diagnostic {
	var out []*tfprotov5.Diagnostic
	for _, d := range diags {
		severity := tfprotov5.DiagnosticSeverityError
		if d.Severity == diag.Warning {
			severity = tfprotov5.DiagnosticSeverityWarning
		}
		out = append(out, &tfprotov5.Diagnostic{
			Severity: severity, Summary: d.Summary, Detail: d.Detail, Attribute: toProtoPath(d.AttributePath),
		})
	}
	return out
}

func toProtoPath(path cty.Path) *tftypes.AttributePath {
	if len(path) == 0 {
		return nil
	}
	steps := make([]tftypes.AttributePathStep, len(path))
	for i, step := range path {
		switch step := step.(type) {
		case cty.GetAttrStep:
			steps[i] = tftypes.AttributeName(step.Name)
		case cty.IndexStep:
			if step.Key.Type() == cty.String {
				steps[i] = tftypes.ElementKeyString(step.Key.AsString())
			} else {
				index, _ := step.Key.AsBigFloat().Int64()
				steps[i] = tftypes.ElementKeyInt(index)
			}
		}
	}
	return tftypes.NewAttributePathWithSteps(steps)
}
