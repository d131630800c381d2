// Package engine strings the stages together, and hooks them into the SDK:
// into a resource's CustomizeDiff, a data source's read, and a provider's
// configuration.
package engine

import (
	"sync"

	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/funcs"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/generate"
)

// Declaration returns a lowered schema and its checks, which may be nil.
type Declaration func() (map[string]*sdk.Schema, *check.Check)

// Checks are those of one resource, data source or provider block. They are
// compiled on first use.
type Checks struct {
	// Program returns nil if there turn out to be no checks.
	Program func() *generate.Program

	typeName string
	home     *Home
}

// NewChecks returns the checks of a type. The name and the provider's home
// matter only without the wrapped server, and may be empty.
func NewChecks(declare Declaration, typeName string, home *Home) *Checks {
	return &Checks{
		Program:  sync.OnceValue(func() *generate.Program { return generate.Compile(declare()) }),
		typeName: typeName, home: home,
	}
}

// ProgramOf returns the program that r's CustomizeDiff or read function runs.
// It returns nil if there is none, or if other code has wrapped that function.
func ProgramOf(r *sdk.Resource) *generate.Program {
	probe := &funcs.Probe[*Checks]{}
	switch {
	case r == nil:
	case r.CustomizeDiff != nil && funcs.Name(r.CustomizeDiff) == chainName:
		_ = r.CustomizeDiff(probe, nil, nil)
	case r.ReadContext != nil && funcs.Name(r.ReadContext) == readName:
		r.ReadContext(probe, nil, nil)
	case r.ReadWithoutTimeout != nil && funcs.Name(r.ReadWithoutTimeout) == readName:
		r.ReadWithoutTimeout(probe, nil, nil)
	}
	if probe.Answer == nil {
		return nil
	}
	return probe.Answer.Program()
}
