package secret

import (
	"iter"
	"slices"
	"sync"
)

// Index holds the secrets of all the resources that a session has checked. A batch has values from
// several resources, so its error or log may quote any of their secrets. An Index is safe for
// concurrent use, and the zero value is empty.
type Index struct {
	mu         sync.Mutex
	secrets    Set
	forms      map[string][]string // see AddForm
	notIndexed []string            // added to starts on the first search, which most runs never make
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
		x.add(secret, attribute)
	}
}

func (x *Index) add(secret, attribute string) {
	if x.secrets == nil {
		x.secrets, x.starts = Set{}, map[string][]string{}
	}
	if x.secrets[secret] != "" {
		return
	}
	x.secrets[secret], x.notIndexed = attribute, append(x.notIndexed, secret)
	for _, form := range x.forms[secret] {
		x.add(form, attribute)
	}
}

// AddForm records that form is made from a text. It is a secret as soon as that text is one.
func (x *Index) AddForm(text, form string) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if form == "" || form == text || slices.Contains(x.forms[text], form) {
		return
	}
	if x.forms == nil {
		x.forms = map[string][]string{}
	}
	x.forms[text] = append(x.forms[text], form)
	if attribute := x.secrets[text]; attribute != "" {
		x.add(form, attribute)
	}
}

// WithForms returns the secrets and what is made from them.
func (x *Index) WithForms(secrets Set) Set {
	x.mu.Lock()
	defer x.mu.Unlock()
	forms := Set{}
	for secret, attribute := range secrets {
		for _, form := range x.forms[secret] {
			forms[form] = attribute
		}
	}
	return forms.With(secrets)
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

// Among returns those of the texts that are secrets.
func (x *Index) Among(texts iter.Seq[string]) Set {
	x.mu.Lock()
	defer x.mu.Unlock()
	found := Set{}
	for text := range texts {
		if attribute := x.secrets[text]; attribute != "" {
			found[text] = attribute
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
