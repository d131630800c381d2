package server

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"strings"
	"sync"

	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
)

// mark is what the host adds to a plan's private data, since the protocol has no
// address for a resource. Terraform hands it back in a replacement's second plan, and
// in the request that applies the plan. It is taken off before the provider sees it,
// and so never reaches the state.
type mark struct {
	// Token identifies the change within this process.
	Token flight.Tick
	// Successor is set on a plan with no prior state. If that mark comes with a delete,
	// the delete is the first half of a replacement.
	Successor *model.Successor `json:",omitempty"`
	// RulesPassed is set on a replacement's first plan, if its rules have found no error. It has the
	// hash of the configuration, which under ignore_changes is not that of the second plan.
	RulesPassed string `json:",omitempty"`
	// FirstOfTwo means that the plan knew that it was a replacement's first.
	FirstOfTwo bool `json:",omitempty"`
	// Recorded has the keys of the plan's outcomes, so that a second plan does not count them again.
	Recorded []uint64 `json:",omitempty"`
}

// marked is private data in a form that both the SDK and the Framework could read.
type marked struct {
	Mark  []byte `json:"preflight_mark"`
	Inner []byte `json:"preflight_inner,omitempty"` // the Framework refuses null
}

func (m mark) put(private []byte) []byte {
	encoded, _ := json.Marshal(m) // neither type can fail to encode
	encoded, _ = json.Marshal(marked{encoded, private})
	return encoded
}

// takeMark returns the mark, if there is one, and the provider's own private data.
func takeMark(private []byte) (m mark, inner []byte) {
	var outer marked
	if !bytes.HasPrefix(private, []byte(`{"preflight_mark":`)) || json.Unmarshal(private, &outer) != nil || json.Unmarshal(outer.Mark, &m) != nil {
		return mark{}, private
	}
	return m, outer.Inner
}

// successorOf describes a new resource by the scalars that its configuration and its
// plan agree on. Those cannot change before the apply, and none is write-only.
func successorOf(config, planned *Encoded) *model.Successor {
	configured := scalars(config)
	var names []string
	for name, packed := range planned.attributes() {
		if bytes.Equal(configured[name], packed) {
			names = append(names, name)
		}
	}
	attributes := strings.Join(names, " ")
	return &model.Successor{Attributes: attributes, Hash: hashOf(configured, attributes)}
}

// scalars returns the strings, numbers and bools that are set and known.
func scalars(e *Encoded) map[string][]byte {
	all := map[string][]byte{}
	for name, packed := range e.attributes() {
		if code := packed[0]; msgpcode.IsString(code) || msgpcode.IsFixedNum(code) || code == msgpcode.True || code == msgpcode.False || code >= msgpcode.Float && code <= msgpcode.Int64 {
			all[name] = packed
		}
	}
	return all
}

func hashOf(scalars map[string][]byte, attributes string) string {
	var values []string
	for name := range strings.FieldsSeq(attributes) {
		values = append(values, string(scalars[name]))
	}
	return digest(values...)
}

// hashesOf returns a function that gives a configuration's hash for a Successor's attributes.
func hashesOf(config *Encoded) func(attributes string) string {
	configured := sync.OnceValue(func() map[string][]byte { return scalars(config) })
	return func(attributes string) string { return hashOf(configured(), attributes) }
}

func hashOfConfig(config *Encoded) string { return digest(string(config.packed())) }

func digest(texts ...string) string {
	hash := sha256.New()
	for _, text := range texts {
		hash.Write(append([]byte{0}, text...))
	}
	return hex.EncodeToString(hash.Sum(nil)[:12])
}
