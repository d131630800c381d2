package call

import (
	"sync"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/tfconfig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// This file finds the secrets that only the configuration's files show. Most runs show no text, and so
// need not open those. A message may quote any value that the run has seen, so all are kept until then.

// Values is an encoded configuration or state. Object returns nil if it is null.
type Values interface {
	Object(names []string) map[string]any
}

// Seen is a configuration or a state that a request has had.
type Seen struct {
	Type    string
	Class   settings.Class
	Values  Values
	IsState bool
	// Shape may be nil.
	Shape *value.Shape
}

// unsearched is what has been seen since LearnSecrets was last called.
type unsearched struct {
	mu   sync.Mutex // held during the search, so that nobody goes on without its results
	seen []Seen
}

// NoteSeen keeps values for LearnSecrets.
func (s *Session) NoteSeen(seen Seen) {
	s.unsearched.mu.Lock()
	defer s.unsearched.mu.Unlock()
	s.unsearched.seen = append(s.unsearched.seen, seen)
}

// LearnSecrets adds to the session's secrets those of all that it has seen.
func (s *Session) LearnSecrets() {
	s.unsearched.mu.Lock()
	defer s.unsearched.mu.Unlock()
	for _, seen := range s.unsearched.seen {
		values := seen.Values.Object(nil)
		if seen.IsState {
			s.Secrets.Add(s.Files.OfState(seen.Type, values).Secrets(values, seen.Shape))
		} else {
			s.Secrets.Add(s.Files.Candidates(seen.Class, seen.Type, values).Secrets(values, seen.Shape))
		}
	}
	s.unsearched.seen = nil
}

// NoteForms tells the session which texts in a tree are made from others, and so are secret if those are.
func (s *Session) NoteForms(root *value.Value) {
	if s.Files == nil {
		return
	}
	for v := range root.All() {
		if v.Stored != nil {
			s.Secrets.AddForm(v.Text(), *v.Stored)
		}
		for _, source := range v.Sources() {
			for original := range source.Texts() {
				for derived := range v.Texts() {
					s.Secrets.AddForm(original, derived)
				}
			}
		}
	}
}

// inFiles is what the files show of a call's own block.
type inFiles struct {
	once    sync.Once
	blocks  tfconfig.Blocks
	secrets secret.Set
}

// Candidates returns the blocks that the request may have come from.
func (c *Call) Candidates() tfconfig.Blocks { return c.readFiles().blocks }

// secretsInFiles returns the secrets that the files show in the request, and learns all others.
func (c *Call) secretsInFiles() secret.Set {
	s := c.Session()
	s.LearnSecrets()
	own := c.readFiles().secrets
	// A rule may be given the state of a predecessor, which the request does not have.
	if prior := c.prior.Load(); prior != nil && s.Files != nil {
		own = s.Secrets.Among(prior.Texts()).With(own)
	}
	return s.Secrets.WithForms(own)
}

func (c *Call) readFiles() *inFiles {
	files, own := c.Session().Files, &c.inFiles
	if files == nil {
		return own
	}
	own.once.Do(func() {
		class, config := c.Class, c.Configured(nil)
		if c.Type == settings.ProviderType {
			class = settings.Provider
		}
		var state map[string]any
		if c.State != nil {
			state = c.State.Object(nil)
		}
		switch {
		case config != nil:
			own.blocks = files.Candidates(class, c.Type, config)
			own.secrets = own.blocks.Secrets(state, c.Shape).With(own.blocks.Secrets(config, c.Shape))
		case state != nil:
			own.secrets = files.OfState(c.Type, state).Secrets(state, c.Shape)
		}
	})
	return own
}
