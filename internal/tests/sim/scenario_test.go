package sim_test

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

// scenario is all that one plan and its apply start from.
type scenario struct {
	resources []resource
	free      int // what is left of the quota

	cli           release
	parallelism   int // 10 if it is 0
	noRefresh     bool
	unknownConfig bool // the provider block has a value that is unknown until apply
	planOnly      bool

	provider front
	mode     string
	journal  bool
	warn     []string // the setting Warn
	// guardHasInputs gives the rule against deletes an input.
	guardHasInputs bool
	// identities means that nets have one, and that a read finds nothing without it and the private data.
	identities bool
	// errorMeansGone means that the provider's read takes any failure for a missing object.
	errorMeansGone bool

	// lenient means that the API refuses nothing. A create then overwrites the object that has its name.
	lenient bool
	faults  []fault
	// interruptAt, if set, is how long after its start the apply gets a Ctrl-C.
	interruptAt time.Duration

	latency [2]time.Duration // the least and the most for a read or a write
	lookup  time.Duration    // the latency of a check's request
}

// release selects the rules in which the CLIs differ.
type release string

const (
	terraform115 release = "Terraform 1.15"
	terraform111 release = "Terraform 1.11" // plans a delete before its refresh, and applies it with the stale state
	terraform15  release = "Terraform 1.5"  // an unchanged resource passes on no order at apply
	openTofu     release = "OpenTofu"       // refreshes what it forgets
	// These two plan a changed resource twice in one process.
	minimalRefresh release = "Terraform 1.17 -minimal-refresh" // reads it between the plans, and reads no other
	pulumi         release = "Pulumi"                          // sends its state before each plan, and reads nothing
)

// resource is one address. With only live set, it is an object that Terraform does not manage.
type resource struct {
	state, live, config net // without ids; a peer is spelt as it was before any change

	// These hold indexes below the resource's own, so no graph has a cycle.
	dependsOn, dependedOn []int // in the configuration, and in the state

	tainted, forced, createFirst, forgotten, imported bool
	inCheckBlock                                      bool          // config is that of a data source
	delay                                             time.Duration // another provider's work that it waits for
	writeTakes                                        time.Duration // on top of the scenario's latency

	nameUnknown   bool // until apply
	locked        bool // the API has a lock on the object, which no state shows
	protectedLate bool // someone protects the object between the plan and the apply
}

func idOf(i int) netID { return netID(fmt.Sprint("id", i)) }

// store returns the API's content before the run.
func (s scenario) store() cloud.Store {
	store := cloud.Store{
		Objects: map[string]cloud.Object{}, Quota: s.free, Allowed: []cloud.Reason{cloud.InUse},
		References: map[string][]cloud.Reference{"net": {{Field: "peer", Kind: "net"}}},
	}
	for i, r := range s.resources {
		if !r.live.exists() {
			continue
		}
		if peer := r.live.Peer; peer != "" {
			r.live.Peer = string(idOf(slices.IndexFunc(s.resources, func(p resource) bool { return p.state.Name == peer || p.live.Name == peer })))
		}
		store.Objects[string(idOf(i))] = cloud.Object{Kind: "net", Fields: r.live.fields()}
		store.Objects[string(idOf(i))].Fields["locked"] = when(r.locked, "yes")
		store.Quota += r.live.Size
	}
	return store
}

type action int

const (
	keep action = iota
	create
	update
	replace
	remove
	forget
)

// change is what Terraform plans for a resource, whatever the checks say.
type change struct {
	resource
	prior  net
	action action
}

// guarded reports whether the guard must object to the object's delete at apply.
func (c change) guarded() bool {
	return c.live.exists() && (c.live.Protected || c.locked || c.protectedLate)
}

func (c change) writes() bool  { return c.action == create || c.action == update || c.action == replace }
func (c change) deletes() bool { return c.action == replace || c.action == remove }

func (s scenario) changes() []change {
	store, changes := s.store(), make([]change, len(s.resources))
	for i, r := range s.resources {
		c := change{resource: r, prior: when(r.state.exists(), r.state.withID(idOf(i)))}
		if r.imported || r.state.exists() && !s.noRefresh && (!r.forgotten || s.cli == openTofu) {
			c.prior = fromFields(idOf(i), store.Read(string(idOf(i))))
		}
		switch {
		case r.forgotten:
			c.action = when(c.prior.exists(), forget)
		case !r.config.exists() || r.inCheckBlock:
			c.action = when(c.prior.exists(), remove)
		case !c.prior.exists():
			c.action = create
		case r.tainted || r.forced || r.config.Zone != c.prior.Zone:
			c.action = replace
		case r.config != c.prior.withID(""):
			c.action = update
		}
		changes[i] = c
	}
	return changes
}

func (s scenario) String() string {
	var b strings.Builder
	fmt.Fprintln(&b, s.cli, fmt.Sprint("free=", s.free, " parallelism=", s.parallelism)+
		when(s.noRefresh, " noRefresh")+when(s.unknownConfig, " unknownConfig")+when(s.warn != nil, fmt.Sprint(" warn=", s.warn))+
		when(s.guardHasInputs, " guardHasInputs")+when(s.identities, " identities")+when(s.errorMeansGone, " errorMeansGone")+
		when(s.lenient, " lenient")+when(s.interruptAt > 0, fmt.Sprint(" interruptAt=", s.interruptAt))+
		when(s.faults != nil, fmt.Sprintf(" faults=%+v", s.faults)))
	for i, r := range s.resources {
		fmt.Fprintf(&b, "r%d: state %v%s\n", i, r.state, strings.Join([]string{
			when(r.live != r.state, fmt.Sprint(" live ", r.live)), when(r.config != r.state, fmt.Sprint(" config ", r.config)),
			when(len(r.dependsOn) > 0, fmt.Sprint(" dependsOn ", r.dependsOn)), when(len(r.dependedOn) > 0, fmt.Sprint(" dependedOn ", r.dependedOn)),
			when(r.tainted, " tainted"), when(r.forced, " -replace"), when(r.createFirst, " createFirst"),
			when(r.forgotten, " forgotten"), when(r.imported, " imported"), when(r.delay > 0, fmt.Sprint(" after ", r.delay)),
			when(r.nameUnknown, " nameUnknown"), when(r.locked, " locked"), when(r.protectedLate, " protectedLate"),
		}, ""))
	}
	return b.String()
}
