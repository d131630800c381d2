package run

import (
	"fmt"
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
	// byStart finds secrets by how their spellings begin, in lower case, so that
	// searching a text does not take longer with every resource.
	byStart map[string][]string
}

// startLength is long enough to pass the prefixes that tokens tend to share.
const startLength = 16

// Add records secrets.
func (v *Vault) Add(secrets value.Secrets) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for secret, attribute := range secrets {
		if v.secrets == nil {
			v.secrets, v.byStart = value.Secrets{}, map[string][]string{}
		}
		if v.secrets[secret] != "" {
			continue
		}
		v.secrets[secret] = attribute
		for _, spelling := range value.Spellings(secret) {
			start := strings.ToLower(spelling)
			start = start[:min(len(start), startLength)]
			v.byStart[start] = append(v.byStart[start], secret)
		}
	}
}

// In returns the secrets that text quotes, and perhaps some that begin alike.
func (v *Vault) In(text string) value.Secrets {
	v.mu.Lock()
	defer v.mu.Unlock()
	found := value.Secrets{}
	for text = strings.ToLower(text); text != "" && v.secrets != nil; text = text[1:] {
		for n := range min(len(text), startLength) {
			for _, secret := range v.byStart[text[:n+1]] {
				found[secret] = v.secrets[secret]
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
