package run

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/near"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// nameIn returns v with the names of c's parents, which are v's siblings. The
// findings are not nil if a parent is unknown or cannot be reached.
func nameIn(c *check.Check, v *value.Value) (name ledger.Name, findings []outcome.Finding) {
	name.Text, _ = v.Raw.(string)
	if name.Text == "" && v.Shape.Schema.Optional {
		findings = outcome.One(outcome.Pending, "in the SDK, an empty optional string names nothing")
	}
	for _, parent := range c.Parents {
		text := ""
		switch p := sibling(v, parent.Attribute); {
		case p == nil:
			findings = outcome.One(outcome.Bug, "the check of a %s needs the attribute %q, so it must sit in the schema itself", c.Name, parent.Attribute)
		case p.State == value.Unknown:
			findings = outcome.One(outcome.Pending, skipUnknown)
		case p.State == value.Known:
			text = p.Text()
		}
		name.Parents = append(name.Parents, text)
	}
	return name, findings
}

// spellings returns the forms of v's name: each part as it is configured, or as
// a StateFunc stores it, which is what states and references have.
func spellings(c *check.Check, v *value.Value) []ledger.Name {
	name, _ := nameIn(c, v)
	names := []ledger.Name{name}
	if v.Stored != nil && *v.Stored != name.Text {
		names = append(names, ledger.Name{Parents: name.Parents, Text: *v.Stored})
	}
	for i, parent := range c.Parents {
		p := sibling(v, parent.Attribute)
		if p == nil || p.Stored == nil || *p.Stored == name.Parents[i] {
			continue
		}
		for _, stored := range names {
			stored.Parents = slices.Clone(stored.Parents)
			stored.Parents[i] = *p.Stored
			names = append(names, stored)
		}
	}
	return names
}

func sibling(v *value.Value, name string) *value.Value {
	if owner := v.Owner(); owner != nil {
		return owner.Child(name)
	}
	return nil
}

func parentsChanged(c *check.Check, v *value.Value) bool {
	return slices.ContainsFunc(c.Parents, func(parent check.Parent) bool {
		p := sibling(v, parent.Attribute)
		return p != nil && !p.Same
	})
}

// parentPlanned reports whether a parent does not exist yet, so that the API
// cannot say what it will contain.
func (sc scope) parentPlanned(c *check.Check, forms []ledger.Name) bool {
	for _, name := range forms {
		for i, parent := range c.Parents {
			if sc.session.Ledger.Status(parent.Kind, ledger.Name{Parents: name.Parents[:i], Text: name.Parents[i]}) == ledger.Planned {
				return true
			}
		}
	}
	return false
}

// search is a question to the API about one name.
type search struct {
	found    bool
	findings []outcome.Finding
	others   iter.Seq[string] // names that the API is known to have
}

func (sc scope) search(ctx context.Context, c *check.Check, name ledger.Name) func() search {
	meta, flights, parents := sc.subject.Meta, sc.session.flights, fmt.Sprintf("%q", name.Parents)
	find := func(ctx context.Context, meta any, names []string) (map[string]struct{}, error) {
		found, err := c.Names.Find(ctx, meta, slices.Clone(name.Parents), names)
		set := make(map[string]struct{}, len(found))
		for _, text := range found {
			set[text] = struct{}{}
		}
		return set, err
	}
	if c.Names.Complete {
		list := func(ctx context.Context, meta any, _ []struct{}) (map[struct{}]map[string]struct{}, error) {
			all, err := find(ctx, meta, nil)
			return map[struct{}]map[string]struct{}{{}: all}, err
		}
		ticket := flights.Ask(ctx, source(sc, meta, c.Names.ID, parents, 1, list), struct{}{})
		return func() search {
			answer := ticket.Wait(ctx)
			all, _ := answer.Value.(map[string]struct{})
			_, found := all[name.Text]
			return search{found, answer.Findings, maps.Keys(all)}
		}
	}
	src := source(sc, meta, c.Names.ID, parents, c.Names.BatchSize, find)
	ticket := flights.Ask(ctx, src, name.Text)
	return func() search {
		answer := ticket.Wait(ctx)
		return search{answer.Found, answer.Findings, foundNames(flights, src)}
	}
}

func foundNames(flights *flight.Group, src flight.Source) iter.Seq[string] {
	return func(yield func(string) bool) {
		for question := range flights.Found(src) {
			if text, ok := question.(string); ok && !yield(text) {
				return
			}
		}
	}
}

func (sc scope) exists(ctx context.Context, c *check.Check, v *value.Value) pending {
	name, findings := nameIn(c, v)
	book, forms := &sc.session.Ledger, spellings(c, v)
	noted := func(form ledger.Name) bool { return book.Status(c.Name, form) != ledger.Absent }
	switch {
	case findings != nil:
		return ready(findings)
	case slices.ContainsFunc(forms, noted):
		return ready(nil)
	case sc.parentPlanned(c, forms):
		return ready(outcome.One(outcome.Pending, "its parent is only planned"))
	}
	wait := sc.search(ctx, c, name)
	return func() []outcome.Finding {
		result := wait()
		switch {
		case result.found || slices.ContainsFunc(forms, noted):
			return nil
		case result.findings != nil:
			return result.findings
		case book.HasUnnamed(c.Name):
			return []outcome.Finding{maybePlanned(c, name, c.Name)}
		}
		for _, parent := range c.Parents {
			if book.HasUnnamed(parent.Kind) {
				return []outcome.Finding{maybePlanned(c, name, parent.Kind)}
			}
		}
		f := notFound(c, name)
		f.Near = func() string {
			others := slices.AppendSeq(slices.Collect(result.others), book.Names(c.Name, name.Parents))
			return near.Name(name.Text, slices.Values(slices.DeleteFunc(others, sc.session.Secrets.has)))
		}
		return []outcome.Finding{f}
	}
}

func (sc scope) available(ctx context.Context, c *check.Check, v *value.Value) pending {
	name, findings := nameIn(c, v)
	if findings != nil {
		return ready(findings)
	}
	// Whether a name is free says nothing to the resource that has it.
	own := outcome.One(outcome.Pending, "the name may be the resource's own")
	forms := spellings(c, v)
	if sc.subject.Stateless || v.Same && !parentsChanged(c, v) || sc.parentPlanned(c, forms) || sc.owns(c, v, forms) {
		return ready(own)
	}
	wait := sc.search(ctx, c, name)
	return func() []outcome.Finding {
		switch result := wait(); {
		case !result.found:
			return result.findings
		case sc.owns(c, v, forms):
			return own
		}
		return []outcome.Finding{taken(c, name)}
	}
}

// owns reports whether the name may be the subject's own: a resource of its
// type has it in the state, and is not known to be another that keeps it.
func (sc scope) owns(c *check.Check, v *value.Value, forms []ledger.Name) bool {
	if sc.subject.Decode == nil {
		return false
	}
	type slot struct {
		check   *check.Names
		address string
	}
	names := func(encoded []byte, kept bool) []ledger.Name {
		root, id := sc.subject.Decode(encoded)
		var held []ledger.Name
		for old := range root.All() {
			if old.Shape != v.Shape {
				continue
			}
			n, _ := nameIn(c, old)
			if n.Text == "" && !kept { // an import may have filled in nothing but the ID
				n.Text = id
			}
			held = append(held, n)
		}
		return held
	}
	anyHeld, anyKept := false, false
	for _, name := range forms {
		held, kept := sc.session.Ledger.Holders(sc.subject.Type, name, slot{c.Names, v.Shape.Address}, names)
		anyHeld, anyKept = anyHeld || held, anyKept || kept
	}
	return anyHeld && (!anyKept || sc.subject.Replacing)
}
