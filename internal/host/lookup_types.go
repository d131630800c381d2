package host

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/panics"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/describe"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/lookup"
)

// This file finds the types that kinds read, and what is wrong with the way in which they do.

func classOf(r *check.Read) settings.Class {
	if r.DataSource {
		return settings.DataSource
	}
	return settings.Resource
}

func placeOf(r *check.Read) words.Text { return words.Own(describe.Place(r.Type, classOf(r))) }

// readableType returns the type that r reads, without its defaults.
func (h *Host) readableType(r *check.Read) (t lookup.Type, err error) {
	t.Schema, err = h.provider.Readable(r.Type, classOf(r))
	if err != nil {
		return t, words.Errorf("the provider's schemas cannot be read: %s", err)
	}
	if t.Schema == nil {
		names, _ := h.provider.Names(context.Background(), classOf(r))
		hint := near.Hint(near.Nearest(r.Type, slices.Values(names)))
		return t, outcome.Mistake(words.Errorf("the Kind reads the %s, which the provider does not have%s", placeOf(r), hint))
	}
	if r.Keys != "" {
		if err := lookup.CheckKeys(t.Schema.Shape, r.Keys); err != nil {
			return t, outcome.Mistake(words.Errorf("Kind.Keys for the %s: %s", placeOf(r), err))
		}
	}
	if r.DataSource {
		return t, nil
	}
	identities, err := h.identities()
	if err != nil {
		return t, words.Errorf("the provider's identity schemas cannot be read: %s", err)
	}
	t.Identity = identities[r.Type]
	return t, nil
}

// askIdentities is called once, through h.identities.
func (h *Host) askIdentities() (map[string]*describe.Schema, error) {
	ctx, _ := h.Enter(context.Background())
	return h.inner.Identities(ctx)
}

// readMistakes returns what is wrong with the reads in a tree. seen has the mistakes that were returned
// before, since many attributes share one kind.
func (h *Host) readMistakes(place string, tree *check.Check, seen map[string]bool) (errs []error) {
	for c := range tree.All() {
		if c.Op == check.OpRule && c.Rule.Empty != nil {
			errs = append(errs, h.readMistakes(place, c.Rule.Empty, seen)...)
		}
		for _, r := range c.Names.Reads() {
			findings := panics.Catch(context.Background(), func() []outcome.Finding { return outcome.Of(h.verifyRead(r, len(c.Parents))) })
			if findings == nil {
				continue
			}
			mistake := fmt.Sprintf("kind %q: %s", c.Name, findings[0].Message)
			if !seen[mistake] {
				seen[mistake] = true
				errs = append(errs, fmt.Errorf("%s: %s", place, mistake))
			}
		}
	}
	return errs
}

// verifyRead tries the kind's Arguments against the schema. It calls no Read.
func (h *Host) verifyRead(r *check.Read, parents int) error {
	const sample = "1" // it fits a string, a number and a bool
	t, err := h.readableType(r)
	if err != nil {
		return err
	}
	arguments := r.Arguments(slices.Repeat([]string{sample}, parents), sample)
	if arguments == nil {
		return nil
	}
	if r.DataSource {
		_, err = t.Config(arguments)
		if lacking := t.Lacking(arguments); err == nil && lacking != nil {
			err = fmt.Errorf("it requires %s", strings.Join(lacking, ", "))
		}
	} else {
		_, _, err = t.State(arguments, sample)
	}
	if err != nil {
		return wrongArguments(r, err)
	}
	return nil
}
