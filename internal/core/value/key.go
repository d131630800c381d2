package value

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Text returns a scalar as text; an unset one reads as its zero value.
func (v *Value) Text() string {
	switch raw := v.Go().(type) {
	case string:
		return raw
	case int:
		return strconv.Itoa(raw)
	case float64:
		return strconv.FormatFloat(raw, 'f', -1, 64)
	default:
		return fmt.Sprint(raw)
	}
}

// Identity returns a text that is the same for two values only if no check can tell them apart.
func (v *Value) Identity() string { return string(v.appendIdentity(nil)) }

func (v *Value) appendIdentity(b []byte) []byte {
	b = append(b, byte(v.Shape.Type), byte(v.State))
	if v.Shape.Type.Scalar() {
		return appendText(b, v.Text())
	}
	for _, item := range v.Items {
		if item != nil {
			b = item.appendIdentity(appendText(b, item.Key))
		}
	}
	return append(b, ')')
}

func appendText(b []byte, s string) []byte {
	return append(append(strconv.AppendInt(b, int64(len(s)), 10), ':'), s...)
}

// StateKey returns a text that is the same for a configured value and for its form in the state. As in
// the state, an unset value counts as zero.
func (v *Value) StateKey() string {
	switch {
	case v.State == Unknown:
		return Sentinel
	case v.Stored != nil:
		return *v.Stored
	case v.Shape.Type.Scalar():
		return v.Text()
	}
	parts := make([]string, len(v.Items))
	for i, item := range v.Items {
		parts[i] = string(appendText(appendText(nil, item.Key), item.memberKey()))
	}
	if v.Shape.Type == Set {
		slices.Sort(parts)
	}
	return strings.Join(parts, "")
}

// memberKey returns v's part of the StateKey of its parent. It is empty if the state may differ from
// the configuration even when nothing has changed.
func (v *Value) memberKey() string {
	if v == nil {
		return ""
	}
	if s := v.Shape; s.Computed || s.WriteOnly || s.Suppress != nil {
		return ""
	}
	return v.StateKey()
}
