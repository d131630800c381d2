package secret

import (
	"slices"
	"sync"
)

// Index holds the secrets of all the resources that a session has checked. A batch has values from
// several resources, so its error or log may quote any of their secrets. An Index is safe for
// concurrent use, and the zero value is empty.
type Index struct {
	mu         sync.Mutex
	secrets    Set
	notIndexed []string // added to starts on the first search, which most runs never make
	// starts finds secrets by how their spellings begin, so that searching a text
	// does not take longer with every resource.
	starts  map[string][]string
	lengths []int // of the keys of starts
}

const startLength = 48

// Add records secrets.
func (x *Index) Add(secrets Set) {
	x.mu.Lock()
	defer x.mu.Unlock()
	for secret, attribute := range secrets {
		if x.secrets == nil {
			x.secrets, x.starts = Set{}, map[string][]string{}
		}
		if x.secrets[secret] == "" {
			x.secrets[secret], x.notIndexed = attribute, append(x.notIndexed, secret)
		}
	}
}

// In returns the secrets that text may quote.
func (x *Index) In(text string) Set {
	x.mu.Lock()
	defer x.mu.Unlock()
	if len(x.secrets) == 0 {
		return nil
	}
	for _, secret := range x.notIndexed {
		for _, form := range searched(secret) {
			start := string([]byte(form[:min(len(form), startLength)])) // a copy, so that form can be garbage collected
			x.starts[start] = append(x.starts[start], secret)
			if !slices.Contains(x.lengths, len(start)) {
				x.lengths = append(x.lengths, len(start))
			}
		}
	}
	x.notIndexed = nil
	found := Set{}
	text = lower(text)
	for _, n := range x.lengths {
		for i := 0; i+n <= len(text); i++ {
			for _, secret := range x.starts[text[i:i+n]] {
				found[secret] = x.secrets[secret]
			}
		}
	}
	return found
}

// Has reports whether text is one of the secrets.
func (x *Index) Has(text string) bool {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.secrets[text] != ""
}
