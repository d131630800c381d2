package value

import (
	"slices"
	"strconv"
	"strings"
)

// Trail returns the values on the path from the root to v, without the root. A derived attribute has no
// line in the configuration, so its trail, and that of its parts, leads to its first source.
func (v *Value) Trail() []*Value {
	var trail []*Value
	for ; v.Parent != nil; v = v.Parent {
		if v.Shape.Derived != nil {
			return v.Sources()[0].Trail()
		}
		trail = append(trail, v)
	}
	slices.Reverse(trail)
	return trail
}

// Named reports whether v's parent knows it by Key rather than by Index.
func (v *Value) Named() bool {
	return v.Parent.Shape.Type == Object || v.Parent.Shape.Type == Map
}

// Step returns v's part of a flat key.
func (v *Value) Step() string {
	if v.Named() {
		return v.Key
	}
	return strconv.Itoa(v.Index)
}

// FlatKey returns v's place as the SDK gives it to validators: "disk.0.size".
func (v *Value) FlatKey() string { return v.join((*Value).Step) }

// Slot is FlatKey without the indexes, so it is the same for all the elements of a collection.
func (v *Value) Slot() string {
	return v.join(func(v *Value) string {
		if v.Named() {
			return v.Key
		}
		return "*"
	})
}

func (v *Value) join(step func(*Value) string) string {
	switch {
	case v.Parent == nil:
		return v.Key
	case v.Parent.Parent == nil && v.Parent.Key == "":
		return step(v)
	}
	return v.Parent.join(step) + "." + step(v)
}

// Descend follows a flat key from v. It returns the last value that it
// reached, and whether that is the end of the key. Sets are not entered.
func (v *Value) Descend(key string) (last *Value, reached bool) {
	for key != "" {
		step, rest, _ := strings.Cut(key, ".")
		var next *Value
		switch v.Shape.Type {
		case Map: // a map key may hold dots
			if entry := v.Child(key); entry != nil {
				return entry, true
			}
			next = v.Child(step)
		case Object:
			next = v.Child(step)
		case List:
			if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(v.Items) {
				next = v.Items[i]
			}
		}
		if next == nil {
			return v, false
		}
		v, key = next, rest
	}
	return v, true
}

// Among returns a function that reports whether one of the scalars has an address and a text. That finds
// them in another form of the same object, where the elements of a set have no index.
func Among(scalars []*Value) func(address, text string) bool {
	type place struct{ address, text string }
	places := map[place]bool{}
	for _, v := range scalars {
		places[place{v.Shape.Address, v.Text()}] = true
	}
	return func(address, text string) bool { return places[place{address, text}] }
}
