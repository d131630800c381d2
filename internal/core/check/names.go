package check

import (
	"context"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
)

// Names says how to ask the API which objects of a kind exist. Find or List may be nil.
type Names struct {
	// FindID and ListID are comparable, and are equal for functions that may share their answers.
	FindID, ListID any
	Find           func(ctx context.Context, meta any, parents, names []string) ([]string, error)
	List           func(ctx context.Context, meta any, parents []string) ([]string, error)
	BatchSize      int
	ListTimeout    time.Duration
	// Normalize, if not nil, gives the form in which names are compared.
	Normalize func(string) string
	// Integer means that the names are numeric ids. A similar id is not suggested for a missing one.
	Integer       bool
	WarnIfMissing bool
	// FindBy and ListBy are set if Find and List read one of the provider's own types.
	FindBy, ListBy *Read
}

// Normal returns the form in which a name is compared.
func (n *Names) Normal(name string) string {
	if n.Normalize == nil {
		return name
	}
	return n.Normalize(name)
}

// Kind returns the kind of object that an OpExists, OpAvailable or OpProvide is about.
func (c *Check) Kind() model.Kind {
	kind := model.Kind{Name: c.Name}
	if c.Names != nil {
		kind.Normalize = c.Names.Normalize
	}
	for _, parent := range c.Parents {
		kind.Parents = append(kind.Parents, parent.Kind)
	}
	return kind
}
