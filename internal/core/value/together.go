package value

import (
	"strconv"
	"strings"
)

// ChangedTogether reports whether the parts of the block v at these flat keys are a new combination.
// That can be so even if each part is unchanged, since the parts may come from different prior blocks
// or list positions.
func (v *Value) ChangedTogether(keys ...string) bool {
	if v.Same || v.Prior == nil {
		return !v.Same
	}
	var compared []string
	untouched := true
	for _, key := range keys {
		part, reached := v.Descend(key)
		if part.Waiting() && (reached || part.State == Unknown) || reached && !part.Same {
			return true
		}
		untouched = untouched && part.Untouched
		// Do not compare a part that may differ from the state even when nothing has changed.
		s := part.Shape
		loose := reached && (s.WriteOnly || s.Suppress != nil) || s.Computed && part.State == Unset
		if !loose && (!part.Untouched || v.Parent != nil) {
			compared = append(compared, key)
		}
	}
	return !untouched && v.Prior.Like(v, combination(strings.Join(compared, " ")), func(block *Value) string {
		var text []byte
		for _, key := range compared {
			if part, reached := block.Descend(key); reached {
				text = strconv.AppendQuote(text, part.StateKey())
			}
			text = append(text, ',')
		}
		return string(text)
	}) == nil
}

type combination string
