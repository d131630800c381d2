package schema

import (
	"sync"

	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// providerMu guards each Provider's shared and TerraformVersion fields, since parallel acceptance tests
// share a Provider. The lock is not a field because some providers copy the struct by value. No code of
// the provider's author runs under it.
var providerMu sync.Mutex

// providerState is what a Provider learns after it is built.
type providerState struct {
	owner *Provider
	// twin is the provider that the method SDK returns. The meta is stored only there, so both
	// providers always have the same one.
	twin sdk.Provider
	// assigned counts the times that the meta was set other than by a server.
	assigned int
}

// state returns p's own state; a copy of a Provider gets one on first use.
// providerMu must be held.
func (p *Provider) state() *providerState {
	if p.shared == nil || p.shared.owner != p {
		own := &providerState{owner: p}
		if p.shared != nil {
			own.twin.SetMeta(p.shared.twin.Meta())
		}
		p.shared = own
	}
	return p.shared
}

// Meta returns what the configure function last returned, or what was given to
// SetMeta since.
func (p *Provider) Meta() any {
	meta, _ := p.meta()
	return meta
}

func (p *Provider) meta() (meta any, assigned int) {
	providerMu.Lock()
	defer providerMu.Unlock()
	if p.shared == nil {
		return nil, 0
	}
	s := p.state()
	return s.twin.Meta(), s.assigned
}

// SetMeta replaces the meta, also for servers that were built before.
func (p *Provider) SetMeta(v any) { p.setMeta(v, 1) }

func (p *Provider) setMeta(v any, count int) (assigned int) {
	providerMu.Lock()
	defer providerMu.Unlock()
	s := p.state()
	s.twin.SetMeta(v)
	s.assigned += count
	return s.assigned
}

func (p *Provider) version() string {
	providerMu.Lock()
	defer providerMu.Unlock()
	return p.TerraformVersion
}

func (p *Provider) setVersion(version string) {
	providerMu.Lock()
	defer providerMu.Unlock()
	// Configure functions read the field without the lock, so parallel tests must
	// not write it again.
	if twin := &p.state().twin; p.TerraformVersion != version || twin.TerraformVersion != version {
		p.TerraformVersion, twin.TerraformVersion = version, version
	}
}

func (p *Provider) twin() *sdk.Provider {
	providerMu.Lock()
	defer providerMu.Unlock()
	return &p.state().twin
}

func (p *Provider) updateTwin(from *sdk.Provider) {
	providerMu.Lock()
	defer providerMu.Unlock()
	twin := &p.state().twin
	from.SetMeta(twin.Meta())
	*twin = *from
}
