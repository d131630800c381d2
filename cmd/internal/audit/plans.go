package audit

import (
	"cmp"
	"slices"
	"strings"
)

// twins are the flagged plans of one run that have the same type, action and traits.
// Nothing tells which of them an apply belongs to. Most have only one change.
type twins struct {
	event // the first of their planned events
	// changes are those that no apply has used, with the fewest rejections first.
	changes []*change
	// unflagged counts the run's other plans whose applies will have all these traits too.
	unflagged int
	// plannedAgainBy is the first other run that has since planned a matching change.
	plannedAgainBy string
	// superseded means that two other runs have. At most one of them can be the apply.
	superseded bool
}

func (t *twins) done() bool { return t.superseded || len(t.changes) == 0 }

// plans pairs each apply with a flagged plan of another run. It takes the events in order.
type plans struct {
	// waiting has the twins of runs whose first plan is yet to be seen.
	waiting map[string][]*twins
	index   index
}

// collectPlans leaves out a plan that its own run has applied.
func collectPlans(events *spool, flagged map[changeID]*change) (*plans, error) {
	var planned []event
	err := events.replay(func(e event) {
		switch c := flagged[e.id()]; {
		case c == nil:
		case e.Applied:
			c.applied = true
		default:
			planned = append(planned, e)
		}
	})

	p := &plans{waiting: map[string][]*twins{}, index: newIndex()}
	type likeness struct{ run, typeName, action, traits string }
	alike := map[likeness]*twins{}
	seen := map[*change]bool{}
	for _, e := range planned {
		c := flagged[e.id()]
		if c.applied || seen[c] {
			continue
		}
		seen[c] = true
		key := likeness{e.Run, e.Type, e.Action, strings.Join(e.Traits, "\n")}
		if alike[key] == nil {
			alike[key] = &twins{event: e}
			p.waiting[e.Run] = append(p.waiting[e.Run], alike[key])
		}
		alike[key].changes = append(alike[key].changes, c)
	}
	for _, t := range alike {
		slices.SortStableFunc(t.changes, func(a, b *change) int { return cmp.Compare(len(a.rejections), len(b.rejections)) })
	}
	return p, err
}

// see takes a planned event. Two plans match if the traits of either are all among the other's.
func (p *plans) see(e event, flagged bool) {
	for _, t := range p.waiting[e.Run] {
		p.index.add(t)
	}
	delete(p.waiting, e.Run)

	within := p.index.within(e)
	for _, t := range within {
		if t.Run == e.Run && !flagged {
			t.unflagged++
		}
	}
	for _, t := range slices.Concat(within, p.index.containing(e)) {
		switch {
		case t.Run == e.Run || t.Position > e.Position:
		case t.plannedAgainBy == "":
			t.plannedAgainBy = e.Run
		case t.plannedAgainBy != e.Run:
			t.superseded = true
		}
	}
}

// take uses up the flagged plan of an applied event, and returns nil if there is none.
//
// Twins get the benefit of the doubt. Of two equal resources with one name, a check rejects one
// and the API refuses one. So a failure takes the twin with the most rejections, and a success
// the one with the fewest.
func (p *plans) take(e event) (c *change) {
	t := p.find(e)
	switch {
	case t == nil:
	case e.Failed:
		last := len(t.changes) - 1
		c, t.changes = t.changes[last], t.changes[:last]
	case t.unflagged > 0:
		t.unflagged--
	default:
		c, t.changes = t.changes[0], t.changes[1:]
	}
	return c
}

// find returns the latest twins that an applied event can belong to. The order within a run
// means nothing, so there it prefers those with the most traits.
func (p *plans) find(e event) *twins {
	candidates := slices.DeleteFunc(p.index.within(e), func(t *twins) bool {
		return t.Run == e.Run || t.Position > e.Position || t.plannedAgainBy != "" && t.plannedAgainBy != e.Run
	})
	if len(candidates) == 0 {
		return nil
	}
	latest := slices.MaxFunc(candidates, func(a, b *twins) int { return cmp.Compare(a.Position, b.Position) })
	candidates = slices.DeleteFunc(candidates, func(t *twins) bool { return t.Run != latest.Run })
	return slices.MaxFunc(candidates, func(a, b *twins) int {
		return cmp.Or(cmp.Compare(len(a.Traits), len(b.Traits)), cmp.Compare(a.Position, b.Position))
	})
}
