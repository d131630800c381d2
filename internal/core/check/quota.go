package check

import (
	"context"
	"errors"
	"fmt"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// Quota is a limit that the resources of a plan share.
type Quota struct {
	Name string
	// Attribute holds the amount; with "", each resource counts as one. Scope, if set, is the
	// attribute that says which of several such limits applies.
	Attribute, Scope string

	// FreeID and AmountID identify the functions. Amount may be nil.
	FreeID, AmountID any
	Free             func(ctx context.Context, meta any, scope string) (int64, error)
	Amount           func(ctx context.Context, meta, value any) (int64, error)
}

func (q *Quota) verify(resource *value.Shape) error {
	switch {
	case resource.Address != "":
		return errors.New("a quota belongs on the resource, not on a block")
	case q.Name == "":
		return errors.New("its quota has no Name")
	case q.Free == nil:
		return errors.New("its quota needs either Free, or Scope and FreeIn")
	case q.Attribute == "" && q.Amount != nil:
		return errors.New("its quota has an Amount, which needs an attribute")
	}
	for _, path := range []string{q.Attribute, q.Scope} {
		if path == "" {
			continue
		}
		switch s, err := Resolve(resource, path); {
		case err != nil:
			return err
		case path == q.Scope && !s.Type.Scalar() && s.Derived == nil:
			return fmt.Errorf("the scope %s is a %s, not a name", path, s.Describe())
		case path == q.Attribute && q.Amount == nil && s.Derived == nil && s.Type != value.Int && s.Type != value.Float && s.Type != value.Number:
			return fmt.Errorf("%s is a %s, so the quota needs an Amount", path, s.Describe())
		}
	}
	return nil
}
