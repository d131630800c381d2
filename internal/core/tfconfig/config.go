// Package tfconfig reads from Terraform's configuration files what the protocol hides: references,
// depends_on, lifecycle settings and sensitive marks.
//
// It evaluates nothing but literals, and opens no variable file or state. It returns no error: what it
// cannot read or follow is in doubt, and secret.
package tfconfig

import (
	"cmp"
	"os"
	"slices"
	"sync"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

// Schema reports whether a type is ours, and which of its top-level attributes hold a secret.
type Schema func(class settings.Class, typeName string) (sensitive []string, ours bool)

// Config is a root module with the modules that it calls. It is safe for concurrent use.
type Config struct {
	dir, dataDir string
	schema       Schema

	mu       sync.Mutex // guards the rest, and all that it leads to
	loaded   bool
	manifest map[string]string  // the folder of each module call, by its key in modules.json
	folders  map[string]*folder // by path
	missing  sources            // of a module call that is not in the manifest
	members  map[blockType][]member
	types    map[blockType]*index
	// mayCreateFirst means that a block has create_before_destroy, or that not all blocks are known.
	mayCreateFirst bool
	depth          int // of the expressions that are being followed
}

type blockType struct{ keyword, name string }

// Open returns the configuration whose root module is in dir. It opens no file before the first question.
func Open(dir string, schema Schema) *Config {
	return &Config{
		dir: dir, dataDir: cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform"), schema: schema,
		folders: map[string]*folder{}, members: map[blockType][]member{}, types: map[blockType]*index{},
	}
}

// Candidates returns the blocks of a type whose literals a request's configuration fits. config is
// decoded from the wire, with value.Sentinel for what is unknown.
func (c *Config) Candidates(class settings.Class, typeName string, config map[string]any) Blocks {
	return c.fitting(blockType{keywords[class], typeName}, config, false)
}

// OfState returns the blocks from which a state may have come. A block may have had instances that it
// no longer has.
func (c *Config) OfState(typeName string, state map[string]any) Blocks {
	return c.fitting(blockType{managed, typeName}, state, true)
}

// fitting returns the blocks that the values fit. If there is none, their block has been edited since, and
// may be any of the type that has a secret.
func (c *Config) fitting(t blockType, values map[string]any, evenDisabled bool) Blocks {
	c.mu.Lock()
	defer c.mu.Unlock()
	all := c.indexOf(t)
	groups := slices.DeleteFunc(all.fitting(values), func(g *group) bool { return g.disabled && !evenDisabled })
	if len(groups) > 0 {
		return Blocks{config: c, groups: groups, index: all}
	}
	groups = slices.DeleteFunc(slices.Clone(all.withSecrets()), func(g *group) bool { return !g.setsOnly(values) })
	return Blocks{config: c, groups: groups, index: all, onlySecrets: true}
}

// WithSecrets returns the blocks of a type that have a secret.
func (c *Config) WithSecrets(class settings.Class, typeName string) Blocks {
	c.mu.Lock()
	defer c.mu.Unlock()
	all := c.indexOf(blockType{keywords[class], typeName})
	return Blocks{config: c, groups: all.withSecrets(), index: all}
}

// MayCreateFirst reports whether any resource may have create_before_destroy. Terraform also gives that
// setting to all that such a resource depends on.
func (c *Config) MayCreateFirst() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.load()
	return c.mayCreateFirst
}
