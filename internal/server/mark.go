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
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/ledger"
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
	Successor *ledger.Successor `json:",omitempty"`
}

// marked is private data in a form that both the SDK and the Framework could read.
type marked struct {
	Mark  []byte `json:"preflight_mark"`
	Inner []byte `json:"preflight_inner"`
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
func successorOf(config, planned *Encoded) *ledger.Successor {
	configured := scalars(config)
	var names []string
	for name, packed := range planned.attributes() {
		if bytes.Equal(configured[name], packed) {
			names = append(names, name)
		}
	}
	attributes := strings.Join(names, " ")
	return &ledger.Successor{Attributes: attributes, Hash: hashOf(configured, attributes)}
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
	hash := sha256.New()
	for name := range strings.FieldsSeq(attributes) {
		hash.Write(append([]byte{0}, scalars[name]...))
	}
	return hex.EncodeToString(hash.Sum(nil)[:12])
}

// findSuccessor returns the replacement of which a new resource may be the second half, or
// the zero one. created ends that replacement.
func (s *session) findSuccessor(typeName string, config *Encoded, created bool) ledger.Successor {
	configured := sync.OnceValue(func() map[string][]byte { return scalars(config) })
	return s.Ledger.FindSuccessor(typeName, func(attributes string) string { return hashOf(configured(), attributes) }, created)
}
