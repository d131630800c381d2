// Package wire reads the values that Terraform and a provider exchange, without their schema. It also
// has the mark that the host adds to a plan's private data.
package wire

import (
	"bytes"
	"encoding/json"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// Encoded is a DynamicValue of either protocol. It may be nil.
type Encoded struct{ MsgPack, JSON []byte }

// Null is the null value of any type.
var Null = &Encoded{MsgPack: []byte{msgpcode.Nil}}

// Packed returns the value as MessagePack, which is all that Terraform sends.
func (e *Encoded) Packed() []byte {
	if e == nil {
		return nil
	}
	var v any
	if len(e.MsgPack) == 0 && json.Unmarshal(e.JSON, &v) == nil {
		packed, _ := msgpack.Marshal(v) // whatever JSON holds encodes
		return packed
	}
	return e.MsgPack
}

// IsNull reports whether there is no value.
func (e *Encoded) IsNull() bool {
	packed := e.Packed()
	return len(packed) == 0 || packed[0] == msgpcode.Nil
}

// Attributes yields an object's attributes, still encoded. It stops at what does not
// decode, which the inner server reports.
func (e *Encoded) Attributes() iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		packed := e.Packed()
		r := bytes.NewReader(packed)
		d := msgpack.GetDecoder()
		defer msgpack.PutDecoder(d)
		d.Reset(r)
		n, _ := d.DecodeMapLen()
		for range n {
			name, err := d.DecodeString()
			start := len(packed) - r.Len()
			if err != nil || d.Skip() != nil || !yield(name, packed[start:len(packed)-r.Len()]) {
				return
			}
		}
	}
}

// Only returns a copy of an object with the attributes that keep selects.
func (e *Encoded) Only(keep func(name string, packed []byte) bool) *Encoded {
	kept := map[string]msgpack.RawMessage{}
	for name, packed := range e.Attributes() {
		if keep(name, packed) {
			kept[name] = packed
		}
	}
	packed, _ := msgpack.Marshal(kept) // the parts are encoded already
	return &Encoded{MsgPack: packed}
}

// Object returns the named attributes, or all for nil names, as nested Go values with
// value.Sentinel for what is unknown. It returns nil for null.
func (e *Encoded) Object(names []string) map[string]any {
	if e.IsNull() {
		return nil
	}
	object := map[string]any{}
	if names != nil && len(names) == 0 {
		return object
	}
	for name, packed := range e.Attributes() {
		if names == nil || slices.Contains(names, name) {
			object[name] = decode(msgpack.NewDecoder(bytes.NewReader(packed)))
		}
	}
	return object
}

// ID returns a state's id, or "" if it has none that is known.
func (e *Encoded) ID() string {
	for name, packed := range e.Attributes() {
		if name == "id" {
			return Text(decode(msgpack.NewDecoder(bytes.NewReader(packed))))
		}
	}
	return ""
}

// Text returns a known string or whole number as text, and otherwise "".
func Text(v any) string {
	if n, ok := v.(int); ok {
		return strconv.Itoa(n)
	}
	s, _ := v.(string)
	return strings.TrimPrefix(s, value.Sentinel)
}

// decode needs no type: an unknown is an extension, and only a dynamic value starts
// with bytes, which hold its type. The encoding has been skipped over once, so it is
// sound.
func decode(d *msgpack.Decoder) any {
	switch code, _ := d.PeekCode(); {
	case msgpcode.IsExt(code):
		_ = d.Skip()
		return value.Sentinel
	case msgpcode.IsFixedMap(code) || code == msgpcode.Map16 || code == msgpcode.Map32:
		n, _ := d.DecodeMapLen()
		entries := make(map[string]any, n)
		for range n {
			key, _ := d.DecodeString()
			entries[key] = decode(d)
		}
		return entries
	case msgpcode.IsFixedArray(code) || code == msgpcode.Array16 || code == msgpcode.Array32:
		n, _ := d.DecodeArrayLen()
		if first, _ := d.PeekCode(); n == 2 && msgpcode.IsBin(first) {
			var t any
			encoded, _ := d.DecodeBytes()
			_ = json.Unmarshal(encoded, &t) // the inner server reports a type that does not parse
			return withNumbers(t, decode(d))
		}
		elems := make([]any, n)
		for i := range elems {
			elems[i] = decode(d)
		}
		return elems
	}
	v, _ := d.DecodeInterfaceLoose()
	switch n := v.(type) {
	case int64:
		return int(n)
	case uint64:
		if n > math.MaxInt {
			return float64(n)
		}
		return int(n)
	case float64:
		if n == math.Trunc(n) && math.Abs(n) < 1<<53 {
			return int(n)
		}
	}
	return v
}

// withNumbers parses the numbers in a dynamic value that came as text, as one does that no
// float64 holds exactly. t is its type, decoded from JSON.
func withNumbers(t, v any) any {
	if text, ok := v.(string); ok && t == "number" && text != value.Sentinel {
		n, _ := strconv.ParseFloat(text, 64) // out of range, it is an infinity
		return n
	}
	pair, _ := t.([]any)
	if len(pair) < 2 {
		return v
	}
	switch v := v.(type) {
	case map[string]any:
		types, _ := pair[1].(map[string]any)
		for key, part := range v {
			if t = pair[1]; pair[0] == "object" {
				t = types[key]
			}
			v[key] = withNumbers(t, part)
		}
	case []any:
		types, _ := pair[1].([]any)
		for i, part := range v {
			if t = pair[1]; pair[0] == "tuple" && i < len(types) {
				t = types[i]
			}
			v[i] = withNumbers(t, part)
		}
	}
	return v
}

// WhollyKnown reports whether nothing in a decoded value is unknown.
func WhollyKnown(v any) bool { return !value.Of("", v).Waiting() }
