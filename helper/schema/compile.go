package schema

import (
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/sdkv2"
)

// site says where a Resource is used.
type site struct {
	typeName   string
	dataSource bool
	served     bool // a server lowers it, so the author cannot wrap its CustomizeDiff
	standalone *sdkv2.Standalone
}

// compile lowers r with its checks, and calls no SchemaFunc.
func (s site) compile(r *Resource) *sdk.Resource {
	if r == nil {
		return nil
	}
	lowered := lowerBlock(r)
	if isLazy(r) {
		snapshot := *r
		s.attach(lowered, func() (map[string]*sdk.Schema, *check.Check) {
			m := snapshot.SchemaMap()
			return lowerMap(m), snapshot.declare(m)
		})
	} else {
		s.attachTree(lowered, r.declare(r.Schema))
	}
	return lowered
}

// compileNow lowers r for a request that needs its schema anyway. It calls r's
// SchemaFunc once, and so adds nothing to a resource without checks.
func (s site) compileNow(r *Resource) *sdk.Resource {
	lowered := lowerBlock(r)
	m := r.SchemaMap()
	if r.SchemaFunc != nil {
		once := lowerMap(m)
		lowered.SchemaFunc = func() map[string]*sdk.Schema { return once }
	}
	s.attachTree(lowered, r.declare(m))
	return lowered
}

// attachTree leaves a resource without checks alone, because any CustomizeDiff makes the SDK copy the
// schema on every plan.
func (s site) attachTree(lowered *sdk.Resource, tree *check.Check) {
	if tree != nil {
		m := lowered.SchemaMap() // the checks must not keep lowered alive
		s.attach(lowered, func() (map[string]*sdk.Schema, *check.Check) { return m, tree })
	}
}

func (s site) attach(lowered *sdk.Resource, declaration sdkv2.Declaration) {
	checks := sdkv2.NewChecks(declaration, s.typeName, s.standalone)
	if s.dataSource {
		checks.BeforeRead(lowered)
	} else {
		checks.AfterCustomizeDiff(lowered, s.served)
	}
}
