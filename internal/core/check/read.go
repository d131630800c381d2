package check

import "github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"

// Read says how the names of a kind are looked up through one of the provider's own types.
type Read struct {
	Type string
	// DataSource is false if Type is a resource.
	DataSource bool
	// Keys is set for a listing. It is the path of the names in the data source's result.
	Keys string
	// Arguments calls the author's code, and returns nil for a name that is not looked up. A listing
	// ignores the name.
	Arguments func(parents []string, name string) map[string]any
	// NotFound is the author's too, and may be nil.
	NotFound func(error) bool
}

// ErrReadInBlock is the error for a [Read] in a check of the provider block.
var ErrReadInBlock = words.Errorf("a Kind with a Resource or DataSource needs a configured provider, so it cannot check the provider block")

// ProviderPlace is the place of the provider block's checks.
const ProviderPlace = "the provider block"

// Reads returns the reads that stand in for Find and List, in that order. n may be nil.
func (n *Names) Reads() (reads []*Read) {
	if n != nil && n.FindBy != nil {
		reads = append(reads, n.FindBy)
	}
	if n != nil && n.ListBy != nil {
		reads = append(reads, n.ListBy)
	}
	return reads
}
