// Package sdkv2 runs checks in a provider that is built on the SDK. It hooks them into a resource's
// CustomizeDiff, a data source's read and a provider's configuration. It also serves a provider in
// Preflight's types through the SDK's server.
//
// To lower a schema or provider is to convert it from Preflight's types to the SDK's. The package
// host stands between Terraform and the provider.
package sdkv2

import (
	"context"
	"runtime"
	"sync"
	"weak"

	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
)

// Declaration returns a lowered schema and its checks, which may be nil.
type Declaration func() (map[string]*sdk.Schema, *check.Check)

// Checks holds the checks of one resource, data source or provider block. They are compiled on first
// use.
type Checks struct {
	// program returns nil if there turn out to be no checks.
	program    func() *check.Program
	typeName   string
	standalone *Standalone
}

// NewChecks returns the checks of a type. The name and the standalone state matter
// only when no host serves them, and may be empty.
func NewChecks(declare Declaration, typeName string, standalone *Standalone) *Checks {
	return &Checks{typeName: typeName, standalone: standalone, program: sync.OnceValue(func() *check.Program {
		m, tree := declare()
		if tree == nil {
			return nil
		}
		return check.Compile(ShapeOf(m), tree)
	})}
}

// attached maps a weak pointer to a resource to its checks, since the SDK's type has no field for them.
// The entry stays valid even if the author wraps or replaces the resource's functions.
var attached sync.Map

func (c *Checks) attachTo(r *sdk.Resource) {
	key := weak.Make(r)
	attached.Store(key, c)
	runtime.AddCleanup(r, func(key weak.Pointer[sdk.Resource]) { attached.Delete(key) }, key)
}

// checksOf returns the checks that were attached to r, or nil.
func checksOf(r *sdk.Resource) *Checks {
	loaded, _ := attached.Load(weak.Make(r))
	c, _ := loaded.(*Checks)
	return c
}

func programOf(r *sdk.Resource) *check.Program {
	if c := checksOf(r); c != nil {
		return c.program()
	}
	return nil
}

// activeCall returns the call to report to, or nil if checks do not run.
func (c *Checks) activeCall(ctx context.Context, dataSource bool, meta any) (current *call.Call, err error) {
	current = call.Of(ctx)
	if current == nil {
		current, err = c.standalone.call(c.typeName, dataSource, meta)
	}
	if err != nil || !current.Active(ctx) {
		return nil, err
	}
	return current, nil
}
