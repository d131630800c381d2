package sim_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

// scripted is a scenario, and what it must come to besides the properties.
type scripted struct {
	scenario
	writes      int           // how many creates, updates and deletes reach the provider
	plan, apply []string      // as for says
	planTakes   time.Duration // at most, if it is set
	applyTakes  time.Duration
}

var inOrder = order{choose: func(*run, []*node) int { return 0 }}

// play runs each case with the first ready resource first, with the last one first, and in a seeded order.
func play(t *testing.T, cases map[string]scripted) {
	for name, test := range cases {
		t.Run(name, func(t *testing.T) {
			last := order{choose: func(_ *run, ready []*node) int { return len(ready) - 1 }}
			for _, o := range []order{inOrder, last, randomOrder(rand.New(rand.NewPCG(1, 0)))} {
				if r := simulate(t, test.scenario, o, o); !holds(t, r) || !test.cameTrue(t, r) {
					return
				}
			}
		})
	}
}

func (test scripted) cameTrue(t *testing.T, r *run) bool {
	t.Helper()
	applyTime := slices.MaxFunc(r.requests, func(a, b *request) int { return a.end.Compare(b.end) }).end.Sub(r.began) - r.planTime
	switch {
	case len(r.api.writes) != test.writes:
		t.Errorf("the provider got %d changes, want %d\n%v%s", len(r.api.writes), test.writes, r.scenario, r.script())
	case test.planTakes > 0 && r.planTime > test.planTakes || test.applyTakes > 0 && applyTime > test.applyTakes:
		t.Errorf("the plan took %v, and the apply %v\n%v%s", r.planTime, applyTime, r.scenario, r.script())
	default:
		return says(t, r, false, test.plan) && says(t, r, true, test.apply)
	}
	return false
}

func several(n int, each func(i int) resource) (all []resource) {
	for i := range n {
		all = append(all, each(i))
	}
	return all
}

func (s scenario) with(faults ...fault) scenario { s.faults = faults; return s }

func TestGuardsFailClosed(t *testing.T) {
	a := sized(named("a"), 0)
	protected, moved := a, a
	protected.Protected, moved.Zone = true, "west"
	var (
		sound     = of(removed(a))
		locked    = of(resource{state: a, live: a, locked: true})
		late      = of(resource{state: a, live: a, protectedLate: true})
		refused   = []string{"ERROR", "is protected"}
		unread    = []string{"ERROR", "could not be read"}
		failsOnce = fault{op: cloud.Get, applying: true, times: 1, status: 503}
		fails     = fault{op: cloud.Get, applying: true, status: 503}
		banned    = fault{op: findLock, applying: true, times: 1, status: 429}
		lost      = fault{op: cloud.Get, applying: true, stale: true}
	)
	many := scenario{resources: several(200, func(i int) resource {
		return resource{state: numbered(i), live: numbered(i), locked: i == 199}
	}), provider: guardOnly, unknownConfig: true, lookup: 1200 * time.Millisecond}
	withIdentity := func(r resource) scenario {
		return scenario{resources: []resource{r}, cli: terraform115, identities: true}
	}
	withInputs := func(s scenario) scenario { s.guardHasInputs = true; return s }
	swallowing := func(s scenario) scenario { s.errorMeansGone = true; return s }
	interrupted := func(s scenario) scenario { s.interruptAt = time.Second; return s }

	play(t, map[string]scripted{
		"200 deletes, and a slow guard": {scenario: many, writes: 199, apply: refused},
		"a 429 at plan":                 {scenario: locked.with(fault{op: findLock, times: 1, status: 429}), plan: refused},
		"a 429 at apply":                {scenario: late.with(banned), apply: refused},
		"a 429 before a sound delete":   {scenario: sound.with(banned), writes: 1},
		"a guard that times out once":   {scenario: sound.with(fault{op: findLock, applying: true, times: 1, latency: time.Minute}), writes: 1},
		"a guard that never gets an answer": {
			scenario: locked.with(fault{op: findLock, status: 503}, fault{op: findLock, applying: true, status: 503}), apply: []string{"ERROR", noVerdict},
		},
		"a late lock, and one 503":       {scenario: late.with(failsOnce), apply: refused},
		"a late lock, and only 503s":     {scenario: late.with(fails), apply: unread},
		"one 503 before a sound delete":  {scenario: sound.with(failsOnce), writes: 1},
		"a 429 for the read":             {scenario: sound.with(fault{op: cloud.Get, applying: true, times: 1, status: 429}), writes: 1},
		"a Ctrl-C during the read":       {scenario: interrupted(swallowing(late)).with(fault{op: cloud.Get, applying: true, latency: idle}), apply: unread},
		"a Ctrl-C during the guard":      {scenario: interrupted(sound).with(fault{op: findLock, applying: true, latency: idle}), apply: unread},
		"a read of 11 s":                 {scenario: swallowing(late).with(fault{op: cloud.Get, applying: true, latency: 11 * time.Second}), apply: refused},
		"one stale not found":            {scenario: late.with(fault{op: cloud.Get, applying: true, times: 1, stale: true}), apply: refused},
		"an identity, and a late lock":   {scenario: withIdentity(late.resources[0]), apply: refused},
		"an identity, and a removal":     {scenario: withIdentity(removed(a)), writes: 1},
		"an identity, and a replacement": {scenario: withIdentity(resource{state: a, live: a, config: moved}), writes: 2},
		"an identity, and a taint":       {scenario: withIdentity(resource{state: a, live: a, config: a, tainted: true}), writes: 2},
		"an identity that is lost": {
			scenario: withIdentity(resource{state: a, live: a, config: sized(named("b"), 0), tainted: true, protectedLate: true}), apply: unread,
		},
		"inputs, and a late lock": {scenario: withInputs(late).with(failsOnce), apply: refused},
		"inputs, and a replacement": {
			scenario: withInputs(of(resource{state: a, live: a, config: moved, protectedLate: true})), apply: refused,
		},
		"a protected object seems gone": {
			scenario: scenario{resources: []resource{removed(protected)}, unknownConfig: true}.with(lost), apply: []string{"WARNING", "is gone"},
		},
		"a protected object seems gone, and another net wants its name": {
			scenario: scenario{resources: []resource{removed(protected), {config: a}}, unknownConfig: true, lenient: true}.with(lost),
			apply:    []string{"ERROR", "already exists"},
		},
	})
}

func TestTheGateStopsCreatesAndUpdates(t *testing.T) {
	free := func(i int) net { return sized(numbered(i), 0) }
	taken := func(i int) resource { return resource{live: free(i), config: free(i), nameUnknown: true} }
	takenAfterOneCreate := func(i int) resource {
		return resource{live: when(i > 0, free(i)), config: free(i), nameUnknown: true, dependsOn: when(i > 0, []int{0})}
	}
	onHeldPort := func(i int) resource {
		if i == 0 {
			return resource{live: onPort(free(0), 80)}
		}
		return resource{config: onPort(free(i), 80)}
	}
	pinned, moved, far, bridge := numbered(0), free(1), within(free(2), "n0"), free(1)
	pinned.Pinned, moved.Zone, far.Zone, bridge.Bridges = true, "west", farZone, "n0"
	closed := far
	closed.Zone = closedZone
	atApply := func(resources ...resource) scenario {
		return scenario{resources: resources, unknownConfig: true, lenient: true}
	}
	warning := func(s scenario) scenario { s.warn = []string{"taken"}; return s }
	auditing := func(s scenario) scenario { s.mode = "audit"; return s }
	slowCreate := resource{config: free(1), writeTakes: 20 * time.Minute}
	renamed := sized(pinned, 0)
	renamed.Name = "n1"
	const once = idle + time.Second

	play(t, map[string]scripted{
		"five names are taken": {
			scenario: scenario{resources: several(5, taken), lenient: true}, apply: []string{"ERROR", "already exists"}, applyTakes: once,
		},
		"five names are taken, one after the other": {
			scenario: scenario{resources: several(6, takenAfterOneCreate), lenient: true, parallelism: 1},
			writes:   1, apply: []string{"ERROR", "already exists"}, applyTakes: once,
		},
		"a rule about replacements is postponed": {
			scenario: scenario{resources: []resource{{state: pinned, live: pinned, config: pinned, forced: true, nameUnknown: true}}, unknownConfig: true},
			apply:    []string{"ERROR", "is pinned"},
		},
		"a refused delete frees no room": {
			scenario: scenario{resources: []resource{{state: numbered(0), live: numbered(0), protectedLate: true}, {config: numbered(1), delay: time.Second}}, lenient: true},
			apply:    []string{"ERROR", "exceeds the quota"},
		},
		"a port is free only once the delete is done": {
			scenario: scenario{resources: []resource{
				{state: onPort(free(0), 80), live: onPort(free(0), 80), writeTakes: 5 * time.Second}, {config: onPort(free(1), 80), delay: time.Second},
			}, lenient: true},
			writes: 2, applyTakes: 11 * time.Second, // the read before the delete takes as long
		},
		"a rule that sees the plan objects to five": {scenario: atApply(several(6, onHeldPort)...), apply: []string{"ERROR", "port 80"}},
		"the waiter's check only warns": {
			scenario: warning(atApply(onHeldPort(0), onHeldPort(1), taken(2))), writes: 1, apply: []string{"ERROR", "port 80"},
		},
		"the waiter's check only warns, in a plan": {
			scenario: warning(of(onHeldPort(0), onHeldPort(1), resource{live: free(2), config: free(2)})), plan: []string{"ERROR", "port 80"},
		},
		"a net shrinks while another is replaced": {
			scenario: atApply(
				resource{state: pinned, live: pinned, config: sized(pinned, 0), delay: 90 * time.Second},
				resource{state: free(1), live: free(1), config: moved, writeTakes: time.Minute},
			),
			writes: 2, apply: []string{"ERROR", string(shrinks)},
		},
		"a name is taken while another net is replaced": {
			scenario: atApply(
				resource{live: free(0), config: free(0), delay: 90 * time.Second},
				resource{state: free(1), live: free(1), config: moved, writeTakes: time.Minute},
			),
			writes: 2, apply: []string{"ERROR", "already exists"},
		},
		"a net shrinks, and its new name only warns": {
			scenario: warning(atApply(resource{state: pinned, live: pinned, config: renamed}, resource{live: free(1)})),
			apply:    []string{"ERROR", string(shrinks)},
		},
		"a rule waits for a change that makes it pass": {
			scenario: atApply(kept(free(0)), resource{config: bridge, writeTakes: time.Minute}, resource{config: far, delay: time.Second}), writes: 2,
		},
		"a rule waits for a change that does not": {
			scenario: atApply(kept(free(0)), resource{config: bridge, writeTakes: time.Minute}, resource{config: closed, delay: time.Second}),
			writes:   1, apply: []string{"ERROR", "is closed"},
		},
		"a name only warns beside a slow create": {scenario: warning(atApply(taken(0), slowCreate)), writes: 2, apply: []string{"WARNING", "already exists"}},
		"an audit beside a slow create":          {scenario: auditing(atApply(taken(0), slowCreate)), writes: 2, apply: []string{"WARNING", "already exists"}},
		"ten chained names only warn": {
			scenario: warning(scenario{planOnly: true, resources: several(10, func(i int) resource {
				return resource{live: free(i), config: free(i), dependsOn: when(i > 0, []int{i - 1})}
			})}),
			plan: []string{"WARNING", "already exists"}, planTakes: once,
		},
		"ten nets are not empty, one after the other": {
			scenario: scenario{planOnly: true, parallelism: 1, resources: several(20, func(i int) resource {
				if i < 10 {
					return removed(free(i))
				}
				return resource{live: within(free(i), fmt.Sprint("n", i-10))}
			})},
			plan: []string{"WARNING", "is not empty"}, planTakes: once,
		},
	})
}

func TestALaterPlanSupersedesTheEarlierOne(t *testing.T) {
	a, b := sized(named("a"), 20), sized(named("b"), 20)
	moved, protected := a, a
	moved.Zone, protected.Protected = "west", true
	changed := func(from, to net) resource { return resource{state: from, live: from, config: to} }
	tainted := func(n net) resource { return resource{state: n, live: n, config: n, tainted: true} }
	duplicate := []string{"ERROR", "is also claimed"}
	for _, cli := range []release{minimalRefresh, pulumi} {
		twice := func(free int, resources ...resource) scenario {
			return scenario{resources: resources, free: free, cli: cli}
		}
		cases := map[string]scripted{
			"a rename":                     {scenario: twice(0, changed(a, b)), writes: 1},
			"a replacement":                {scenario: twice(0, changed(a, moved)), writes: 2},
			"growth from 20 to 70":         {scenario: twice(80, changed(a, sized(a, 70))), writes: 1},
			"a shrink makes room once":     {scenario: twice(0, changed(a, sized(a, 10)), resource{config: sized(b, 15)}), plan: []string{"ERROR", "exceeds the quota"}},
			"two new nets want one name":   {scenario: twice(40, resource{config: a}, resource{config: a, delay: time.Second}), plan: duplicate},
			"a rename to a new net's name": {scenario: twice(40, changed(a, b), resource{config: b}), plan: duplicate},
		}
		if cli == minimalRefresh {
			identified, late := twice(0, tainted(a)), tainted(protected)
			late.delay = time.Second // so that the other resource is the one that waits
			identified.identities = true
			cases["a taint"] = scripted{scenario: twice(0, tainted(a)), writes: 2}
			cases["a taint, and an identity"] = scripted{scenario: identified, writes: 2}
			cases["a taint, and a guard"] = scripted{
				scenario: twice(0, late, resource{config: b}), plan: []string{"ERROR", "is protected"},
			}
		}
		t.Run(string(cli), func(t *testing.T) { play(t, cases) })
	}
}

// upjet starts a provider as Terraform does, and then reattaches many commands to it.
func TestAnUnappliedPlanExcusesNoLaterTypo(t *testing.T) {
	t.Setenv("TF_PLUGIN_MAGIC_COOKIE", "set")
	t.Setenv("TMPDIR", t.TempDir())
	first := scenario{resources: []resource{{config: named("a")}}, free: 1, planOnly: true, journal: true}
	later := scenario{resources: []resource{{config: within(named("b"), "a")}}, free: 1, planOnly: true}
	synctest.Test(t, func(t *testing.T) {
		server := first.server(newAPI(first))
		command := func(s scenario) *run {
			return newRun(s).planAndApply(t.Context(), func(*api) tfprotov5.ProviderServer { return server }, inOrder, inOrder)
		}
		says(t, command(first), false, nil)
		says(t, command(later), false, []string{"ERROR", "does not exist"})
	})
}
