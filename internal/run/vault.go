package run

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// Vault holds the secrets of all the resources that a session has checked. A
// batch mixes their values, so its error or its log may quote any of them. It is
// safe for concurrent use, and the zero value is empty.
type Vault struct {
	mu      sync.Mutex
	secrets value.Secrets
	// Secrets are found by their spellings in lower case, and those by how they
	// start, so that searching a text does not take longer with every resource.
	spelt   map[string][]string
	lengths map[string][]int
}

const startLength = 4

// Add records secrets.
func (v *Vault) Add(secrets value.Secrets) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for secret, attribute := range secrets {
		if v.secrets == nil {
			v.secrets, v.spelt, v.lengths = value.Secrets{}, map[string][]string{}, map[string][]int{}
		}
		if v.secrets[secret] != "" {
			continue
		}
		v.secrets[secret] = attribute
		for _, spelling := range value.Spellings(secret) {
			spelling = strings.ToLower(spelling)
			v.spelt[spelling] = append(v.spelt[spelling], secret)
			if start := spelling[:min(len(spelling), startLength)]; !slices.Contains(v.lengths[start], len(spelling)) {
				v.lengths[start] = append(v.lengths[start], len(spelling))
			}
		}
	}
}

// In returns the secrets that text quotes, in any letter case.
func (v *Vault) In(text string) value.Secrets {
	v.mu.Lock()
	defer v.mu.Unlock()
	found := value.Secrets{}
	for text = strings.ToLower(text); text != "" && v.secrets != nil; text = text[1:] {
		for n := range min(len(text), startLength) {
			for _, length := range v.lengths[text[:n+1]] {
				for _, secret := range v.spelt[text[:min(length, len(text))]] {
					found[secret] = v.secrets[secret]
				}
			}
		}
	}
	return found
}

// among returns the secrets in a batch's keys.
func (v *Vault) among(keys []any) value.Secrets { return v.In(fmt.Sprintln(keys...)) }

func (v *Vault) has(text string) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.secrets[text] != ""
}
