package host

import (
	"bytes"
	"context"
	"hash/maphash"
	"os"
	"slices"
	"sync"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/tfconfig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/describe"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// This file joins a session to the configuration's files.

// files is what a session keeps for questions to them.
type files struct {
	changed sync.Map // of the names of the resource types that the run creates or updates
	// secretKinds and secretQuotas have the answers of takesSecret, by name.
	secretKinds, secretQuotas sync.Map

	mu sync.Mutex // guards seen
	// seen has the hashes of what the session has been told of.
	seen map[uint64]bool
}

// isNew reports whether this is the first call with these arguments.
func (f *files) isNew(t *trackedType, values *wire.Encoded, isState bool) bool {
	var hash maphash.Hash
	hash.SetSeed(hashSeed)
	maphash.WriteComparable(&hash, t)
	maphash.WriteComparable(&hash, isState)
	_, _ = hash.Write(values.Packed()) // it never fails
	key := hash.Sum64()

	f.mu.Lock()
	defer f.mu.Unlock()
	if f.seen == nil {
		f.seen = map[uint64]bool{}
	}
	again := f.seen[key]
	f.seen[key] = true
	return !again
}

var hashSeed = maphash.MakeSeed()

// useFiles gives the session the configuration in the working directory. That is the root module only
// if Terraform has started this process. With reattach, files there belong to something else.
func (s *servedSession) useFiles(ctx context.Context) {
	if os.Getenv("TF_PLUGIN_MAGIC_COOKIE") == "" || s.Idle() {
		return
	}
	ctx = context.WithoutCancel(ctx)
	s.Files = tfconfig.Open(".", func(class settings.Class, typeName string) (sensitive []string, ours bool) {
		// A provider that cannot give its schemas is taken for another.
		if !s.host.provider.Has(ctx, typeName, class) {
			return nil, false
		}
		schema, _ := s.host.provider.Readable(typeName, class)
		if schema == nil {
			return nil, false
		}
		return schema.Shape.SecretFields(), true
	})
	s.IsOpaque = s.isOpaque
	s.NamedBySecret = func(kind string) bool {
		return s.takesSecret(&s.files.secretKinds, kind, func(p *check.Program) []string { return p.Naming[kind] })
	}
	s.SizedBySecret = func(quota string) bool {
		return s.takesSecret(&s.files.secretQuotas, quota, func(p *check.Program) []string { return p.Sizing[quota] })
	}
}

// shape returns nil for a type whose checks have not been seen.
func (t *trackedType) shape() *value.Shape {
	if programs := t.known(); programs != nil {
		return programs[0].Shape
	}
	return nil
}

// noteSeen tells the session of a configuration or a state, once.
func (s *servedSession) noteSeen(t *trackedType, class settings.Class, values *wire.Encoded, isState bool) {
	if s.Files == nil || values.IsNull() || t.known() == nil && !t.hidden {
		return
	}
	if !s.files.isNew(t, values, isState) {
		return
	}
	s.NoteSeen(call.Seen{Type: t.name, Class: class, Values: t.shortened(values, isState), IsState: isState, Shape: t.shape()})
}

// shortened returns what is worth keeping for the files. Short values tell blocks apart. A long one reaches
// another resource's message only by way of the model, or of a request that checks share.
func (t *trackedType) shortened(values *wire.Encoded, isState bool) *wire.Encoded {
	return values.Only(func(name string, packed []byte) bool {
		return len(packed) <= 2*tfconfig.ShortLiteral || slices.ContainsFunc(t.known(), func(p *check.Program) bool {
			return slices.Contains(p.Tracked, name) || !isState && slices.Contains(p.Reads, name)
		})
	})
}

// noteGrowth tells the session of the quotas of which the plan needs more. The resource's block may depend
// on what raises the limit.
func (p *PlanInProgress) noteGrowth(planned model.Facts) {
	s := p.session
	for _, use := range planned.Uses {
		if s.Files != nil && s.Model.Grows(p.Record(), use.Pool()) {
			s.NoteGrowth(use.Pool(), p.name, p.shortened(p.Config, false))
		}
	}
}

// noteBlock tells the session of the provider block, whose values may be any resource's parents or scope.
func (s *servedSession) noteBlock(block *wire.Encoded) {
	if s.Files != nil {
		s.NoteSeen(call.Seen{Type: settings.ProviderType, Class: settings.Provider, Values: block})
	}
}

// noteChange records whether a plan creates or updates an object. The proposed state of an unchanged
// resource can differ from the prior one, and the planned state can be encoded in another way.
func (p *PlanInProgress) noteChange(resp PlanResponse, writes bool) {
	if writes && p.session.Files != nil && !bytes.Equal(p.Prior.Packed(), resp.Planned.Packed()) {
		p.session.files.changed.Store(p.name, true)
	}
}

// isOpaque reports whether the run may change a resource of the type without our learning what that does.
// Of another alias's plans we know only what the journal says.
func (s *servedSession) isOpaque(typeName string, otherAlias bool) bool {
	declares := slices.ContainsFunc(s.lookUp(typeName, settings.Resource).known(), func(p *check.Program) bool { return p.Declares })
	_, changed := s.files.changed.Load(typeName)
	return (changed || otherAlias) && !declares
}

// takesSecret reports whether some block may give a secret to one of the attributes that addresses
// returns for its type. It learns the secrets of the run too, since its caller is about to show a text.
func (s *servedSession) takesSecret(answers *sync.Map, name string, addresses func(*check.Program) []string) bool {
	s.LearnSecrets()
	if answer, ok := answers.Load(name); ok {
		return answer == true
	}
	found := false
	for _, t := range s.auditedTypes() {
		key, program := describe.KeyAt(t.Place), t.Program()
		if program == nil {
			continue
		}
		for _, address := range addresses(program) {
			found = found || s.Files.WithSecrets(key.Class, key.Name).HaveSecretAt(program.Shape, address)
		}
	}
	answers.Store(name, found)
	return found
}
