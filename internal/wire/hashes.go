package wire

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
)

// This file recognises a resource by its values, since the protocol has no address for it.

// KeyOf tells the states of a type apart. A Framework resource need not have an id.
func KeyOf(state *Encoded) string {
	if id := state.ID(); id != "" {
		return id
	}
	return "scalars " + Digest(TraitsOf(state)...)
}

// TraitsOf returns a short text for each scalar that is set and known, sorted. It is never nil.
func TraitsOf(e *Encoded) []string {
	traits := []string{}
	for name, packed := range scalars(e) {
		// A provider and Terraform may encode one number in two ways.
		traits = append(traits, Digest(name, fmt.Sprint(decode(msgpack.NewDecoder(bytes.NewReader(packed))))))
	}
	slices.Sort(traits)
	return traits
}

// scalars returns the strings, numbers and bools that are set and known.
func scalars(e *Encoded) map[string][]byte {
	all := map[string][]byte{}
	for name, packed := range e.Attributes() {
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
	return Digest(values...)
}

// HashesOf returns a function that gives a configuration's hash for a Successor's attributes.
func HashesOf(config *Encoded) func(attributes string) string {
	configured := sync.OnceValue(func() map[string][]byte { return scalars(config) })
	return func(attributes string) string { return hashOf(configured(), attributes) }
}

// HashOfConfig returns a short text that is equal for equal configurations.
func HashOfConfig(config *Encoded) string { return Digest(string(config.Packed())) }

// Digest returns a short text that is equal for equal texts.
func Digest(texts ...string) string {
	hash := sha256.New()
	for _, text := range texts {
		hash.Write(append([]byte{0}, text...))
	}
	return hex.EncodeToString(hash.Sum(nil)[:12])
}

// SuccessorOf describes a new resource by the scalars that its configuration and its
// plan agree on. Those cannot change before the apply, and none is write-only.
func SuccessorOf(config, planned *Encoded) *model.Successor {
	configured := scalars(config)
	var names []string
	for name, packed := range planned.Attributes() {
		if bytes.Equal(configured[name], packed) {
			names = append(names, name)
		}
	}
	attributes := strings.Join(names, " ")
	return &model.Successor{Attributes: attributes, Hash: hashOf(configured, attributes)}
}
