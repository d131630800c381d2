package oracle_test

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/google/go-cmp/cmp"
)

// A world is all that an apply changes.
type world struct {
	store store
	state state
}

// diff returns "" if the API and the state are the same, private data included.
func (w world) diff(other world) string {
	type content struct{ Resources []any }
	return cmp.Diff(w.store.Objects, other.store.Objects) + cmp.Diff(decode[content](w.state), decode[content](other.state))
}

// A state is the text of terraform.tfstate, which is empty at first.
type state []byte

func decode[T any](s state) (content T) {
	if err := json.Unmarshal(s, &content); err != nil && len(s) > 0 {
		panic(fmt.Sprintf("the CLI wrote a bad state: %v\n%s", err, s))
	}
	return content
}

// ids returns the id of each resource instance by its address, without deposed objects.
func (s state) ids() map[string]string {
	ids := map[string]string{}
	for _, r := range s.resources() {
		for _, instance := range r.Instances {
			address := r.address()
			if instance.Key != nil {
				address += "[" + string(instance.Key) + "]"
			}
			if instance.Deposed == "" {
				ids[address] = instance.Attributes.ID
			}
		}
	}
	return ids
}

func (s state) resources() []stateResource {
	return decode[struct{ Resources []stateResource }](s).Resources
}

type stateResource struct {
	Type, Name, Provider string
	Instances            []struct {
		Key        json.RawMessage `json:"index_key"`
		Deposed    string
		Attributes struct{ ID string }
	}
}

func (r stateResource) address() string { return r.Type + "." + r.Name }

// blockAddress returns an instance's address without its key.
func blockAddress(address string) string {
	block, _, _ := strings.Cut(address, "[")
	return block
}

// addressOf returns "" for an object that is deposed or gone, or that no resource manages.
func addressOf(ids map[string]string, id string) string {
	for address, other := range ids {
		if other == id {
			return address
		}
	}
	return ""
}
