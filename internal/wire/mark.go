package wire

import (
	"bytes"
	"encoding/json"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
)

// Mark is what the host adds to a plan's private data, since the protocol has no
// address for a resource. Terraform hands it back in a replacement's second plan, and
// in the request that applies the plan. It is taken off before the provider sees it,
// and so never reaches the state.
type Mark struct {
	// Token identifies the change within this process.
	Token flight.Tick
	// Successor is set on a plan with no prior state. If that mark comes with a delete,
	// the delete is the first half of a replacement.
	Successor *model.Successor `json:",omitempty"`
	// Old is set if a rule must read the object before it is deleted. The request to delete it may lack
	// the identity, and may have the private data of the successor.
	Old *model.Stored `json:",omitempty"`
	// OldKey is the KeyOf the state that Old belongs to, if that is only taken for the resource's own.
	OldKey string `json:",omitempty"`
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

// Put returns the provider's private data with the mark.
func (m Mark) Put(private []byte) []byte {
	encoded, _ := json.Marshal(m) // neither type can fail to encode
	encoded, _ = json.Marshal(marked{encoded, private})
	return encoded
}

// TakeMark returns the mark, if there is one, and the provider's own private data.
func TakeMark(private []byte) (m Mark, inner []byte) {
	var outer marked
	if !bytes.HasPrefix(private, []byte(`{"preflight_mark":`)) || json.Unmarshal(private, &outer) != nil || json.Unmarshal(outer.Mark, &m) != nil {
		return Mark{}, private
	}
	return m, outer.Inner
}
