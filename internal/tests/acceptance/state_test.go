package acceptance_test

import (
	"encoding/json"
	"os"
	"path/filepath"
)

// privateData reads the state file, and returns the private data of each
// resource by its address. No resource may have several instances.
func (l lab) privateData() map[string]string {
	l.t.Helper()
	file, err := os.ReadFile(filepath.Join(l.Dir, "terraform.tfstate"))
	if err != nil {
		l.t.Fatal(err)
	}
	var state struct {
		Resources []struct {
			Type, Name string
			Instances  []struct{ Private []byte }
		}
	}
	if err := json.Unmarshal(file, &state); err != nil {
		l.t.Fatalf("the state file does not decode: %v", err)
	}
	private := map[string]string{}
	for _, r := range state.Resources {
		for _, instance := range r.Instances {
			private[r.Type+"."+r.Name] = string(instance.Private)
		}
	}
	return private
}

// stored verifies that the state has the resources.
func (r result) stored(addresses ...string) {
	r.lab.t.Helper()
	state := r.lab.privateData()
	for _, address := range addresses {
		if _, ok := state[address]; !ok {
			r.lab.t.Errorf("the state lacks %s", address)
		}
	}
}
