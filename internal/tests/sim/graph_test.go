package sim_test

import (
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

// step is one request, or another provider's work.
type step string

const (
	upgrade      step = "upgrade"
	importObject step = "import"
	read         step = "read"
	readData     step = "read data"
	planPrior    step = "plan"         // with the prior state
	planGone     step = "plan gone"    // with null, and the private data of an object that is gone
	planNew      step = "plan new"     // with null, and no private data
	planSecond   step = "plan again"   // with null, and the first plan's private data
	planDelete   step = "plan delete"  // with the prior state, and a null configuration
	applyCreate  step = "apply create" // these three bring the last plan's private data
	applyUpdate  step = "apply update"
	applyDelete  step = "apply delete"
	otherWork    step = "other provider"
)

// node holds one of Terraform's slots from its first step to its last. It starts once all
// that it comes after have succeeded.
type node struct {
	resource int
	steps    []step
	after    []*node
	write    *cloud.Request // what it asks of the API, if anything

	sent         int
	open, failed bool
}

func (n *node) succeeded() bool { return n.sent == len(n.steps) && !n.open && !n.failed }

// planGraph has a node for each resource, and then those of other providers.
func (s scenario) planGraph(changes []change) []*node {
	nodes := make([]*node, len(changes))
	for i, c := range changes {
		nodes[i] = &node{resource: i, steps: s.planSteps(c)}
		for _, j := range c.dependsOn {
			nodes[i].after = append(nodes[i].after, nodes[j])
		}
	}
	return s.withDelays(nodes)
}

func (s scenario) planSteps(c change) []step {
	var load []step
	refresh := when(!s.noRefresh, []step{read})
	switch {
	case c.inCheckBlock:
		return []step{readData}
	case c.forgotten:
		return append([]step{upgrade}, when(s.cli == openTofu, refresh)...)
	case s.cli == pulumi:
		return pulumiSteps(c)
	case c.imported:
		load = []step{importObject, read}
	case s.cli == minimalRefresh && c.state.exists() && c.action == keep:
		load = []step{upgrade}
	case s.cli == minimalRefresh && c.state.exists() && c.config.exists():
		return slices.Concat([]step{upgrade}, plansOf(c), refresh, plansOf(c))
	case c.state.exists() && !c.config.exists() && s.cli == terraform111:
		return append([]step{upgrade, planDelete}, refresh...)
	case c.state.exists():
		load = append([]step{upgrade}, refresh...)
	}
	return append(load, plansOf(c)...)
}

// plansOf returns the requests in which Terraform plans a resource once.
func plansOf(c change) []step {
	switch {
	case !c.config.exists():
		return when(c.prior.exists(), []step{planDelete})
	case c.tainted || !c.state.exists() && !c.imported:
		return []step{planNew}
	case c.action == create:
		return []step{planGone}
	case c.action == replace:
		return []step{planPrior, planSecond}
	}
	return []step{planPrior}
}

// pulumiSteps returns the requests of a preview: those for the diff, and then those for the change.
func pulumiSteps(c change) []step {
	diff := []step{upgrade, planPrior}
	switch c.action {
	case create:
		return []step{planNew}
	case update:
		return slices.Concat(diff, diff)
	case replace:
		return append(diff, planNew)
	}
	return when(c.config.exists(), diff)
}

// applyGraph orders the writes and deletes by these rules:
//
//   - A write comes after the writes that its configuration depends on, however indirectly.
//   - A delete comes after the deletes of what depended on it in the state.
//   - A write comes after its own resource's delete, and after the deletes of what it
//     depended on and what depended on it. If such a delete is create_before_destroy, the
//     order is the other way round.
func (s scenario) applyGraph(changes []change) (nodes []*node) {
	writes, deletes := map[int]*node{}, map[int]*node{}
	add := func(i int, req *cloud.Request, steps ...step) *node {
		nodes = append(nodes, &node{resource: i, steps: steps, write: req})
		return nodes[len(nodes)-1]
	}
	for i, c := range changes {
		diff := when(s.cli == pulumi && c.config.exists(), []step{upgrade, planPrior})
		switch {
		case c.action == forget:
			add(i, nil, upgrade)
		case c.action == update:
			req := writeRequest(c.prior, c.config)
			writes[i] = add(i, &req, append(diff, upgrade, planPrior, applyUpdate)...)
		case c.writes():
			req := writeRequest(net{}, c.config)
			writes[i] = add(i, &req, planNew, applyCreate)
		}
		switch {
		case c.action == replace && c.createFirst:
			req := writeRequest(c.prior, net{})
			deletes[i] = add(i, &req, upgrade, planDelete, applyDelete)
		case c.deletes():
			req := writeRequest(c.prior, net{})
			deletes[i] = add(i, &req, append(diff, upgrade, applyDelete)...)
		}
	}
	order := func(first, then *node) {
		if first != nil && then != nil {
			then.after = append(then.after, first)
		}
	}
	deleteBeforeWrite := func(deleted, written int) {
		if changes[deleted].createFirst {
			order(writes[written], deletes[deleted])
		} else {
			order(deletes[deleted], writes[written])
		}
	}
	for i, c := range changes {
		deleteBeforeWrite(i, i)
		configured, stored := s.ancestors(i, false), s.ancestors(i, true)
		switch {
		case c.action == create || c.imported:
			stored = when(c.action == create, configured)
		case !s.noRefresh: // a refresh adds the configuration's to those in the state
			stored = append(stored, configured...)
		}
		for _, j := range configured {
			if s.cli != terraform15 || slices.Contains(c.dependsOn, j) {
				order(writes[j], writes[i])
			}
		}
		for _, j := range stored {
			order(deletes[i], deletes[j])
			deleteBeforeWrite(i, j)
			deleteBeforeWrite(j, i)
		}
	}
	return s.withDelays(nodes)
}

// ancestors returns all that a resource depends on, in the state or in the configuration.
func (s scenario) ancestors(i int, stored bool) (all []int) {
	direct := s.resources[i].dependsOn
	if stored {
		direct = s.resources[i].dependedOn
	}
	for _, j := range direct {
		all = append(append(all, j), s.ancestors(j, stored)...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func (s scenario) withDelays(nodes []*node) []*node {
	for _, n := range nodes {
		if s.resources[n.resource].delay > 0 {
			other := &node{resource: n.resource, steps: []step{otherWork}}
			n.after, nodes = append(n.after, other), append(nodes, other)
		}
	}
	return nodes
}
