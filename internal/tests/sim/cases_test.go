package sim_test

import (
	"testing"
	"time"
)

func named(name string) net { return net{Name: name, Size: 1, Zone: "east"} }

func sized(n net, size int) net { n.Size = size; return n }

func onPort(n net, port int) net { n.Port = port; return n }

func within(n net, peer string) net { n.Peer = peer; return n }

func kept(n net) resource { return resource{state: n, live: n, config: n} }

func removed(n net) resource { return resource{state: n, live: n} }

func of(resources ...resource) scenario { return scenario{resources: resources} }

// TestCasesInEveryOrder pins the verdicts that the properties leave open, or that are rare in seeded runs.
func TestCasesInEveryOrder(t *testing.T) {
	a, b := named("a"), named("b")
	protected, pinned, closed := a, a, a
	protected.Protected, pinned.Pinned, closed.Zone = true, true, closedZone
	const short, long = idle - time.Second, idle + 2*time.Second
	for name, test := range map[string]struct {
		scenario
		plan  []string // texts of one diagnostic, which is an error if the first is "ERROR"; no other may be
		apply []string
	}{
		"a guard with an unknown provider block": {
			scenario: scenario{resources: []resource{removed(protected)}, unknownConfig: true}, apply: []string{"ERROR", "is protected"},
		},
		"a guard on a tainted and renamed resource": {
			scenario: of(resource{state: protected, live: protected, config: b, tainted: true}), apply: []string{"ERROR", "is protected"},
		},
		"protection turned on outside, with an unknown provider block": {
			scenario: scenario{resources: []resource{{state: a, live: protected}}, unknownConfig: true}, apply: []string{"ERROR", "is protected"},
		},
		"protection turned on outside":  {scenario: of(resource{state: a, live: protected}), plan: []string{"ERROR", "is protected"}},
		"protection turned off outside": {scenario: of(resource{state: protected, live: a})},
		"a protected object is gone":    {scenario: of(resource{state: protected})},
		"a removal beside a similar create": {
			scenario: of(removed(pinned), resource{config: pinned}), plan: []string{"changes hands"},
		},
		"a copy that waits for another question": {
			scenario: scenario{resources: []resource{{config: a}, kept(protected)}, free: 3}, plan: []string{"ERROR", `"a"`},
		},
		"a name's holder comes after a short delay": {
			scenario: of(resource{config: sized(a, 0)}, resource{state: a, live: a, config: b, delay: short}), plan: []string{"changes hands"},
		},
		"a name's holder comes after a long delay": {
			scenario: of(resource{config: sized(a, 0)}, resource{state: a, live: a, config: b, delay: long}),
			plan:     []string{"ERROR", "already exists", "moved", "depends_on"},
		},
		"a name's holder is imported slowly": {
			scenario: scenario{resources: []resource{{config: sized(a, 0)}, {live: a, config: b, imported: true}}, latency: [2]time.Duration{long, long}},
			plan:     []string{"changes hands"},
		},
		"room comes back after a short delay": {scenario: of(resource{config: a}, resource{state: b, live: b, delay: short})},
		"room comes back after a long delay": {
			scenario: of(resource{config: a}, resource{state: b, live: b, delay: long}), plan: []string{"ERROR", "exceeds the quota", "depends_on"},
		},
		"room comes back after a slow import": {
			scenario: scenario{resources: []resource{{config: a}, {live: sized(b, 2), config: b, imported: true}}, latency: [2]time.Duration{long, long}},
		},
		"a removed object that is gone gives no room back": {
			scenario: of(resource{config: a}, resource{state: b}), plan: []string{"ERROR", "exceeds the quota"},
		},
		"a check block fails, and the plan is over quota": {
			scenario: scenario{resources: []resource{{config: named("typo"), inCheckBlock: true}, {config: a}, kept(b)}, mode: "strict"},
			plan:     []string{"ERROR", "exceeds the quota"},
		},
		"two new nets want one port": {
			scenario: of(resource{config: onPort(sized(a, 0), 80)}, resource{config: onPort(sized(b, 0), 80)}), plan: []string{"ERROR", "port 80"},
		},
		"a port's holder stays": {scenario: of(resource{config: onPort(sized(a, 0), 80)}, kept(onPort(b, 80))), plan: []string{"ERROR", "port 80"}},
		"a port's holder is removed after a short delay": {
			scenario: of(resource{config: onPort(a, 80)}, resource{state: onPort(b, 80), live: onPort(b, 80), delay: short}),
		},
		"two nets swap their ports": {scenario: of(
			resource{state: onPort(a, 80), live: onPort(a, 80), config: onPort(a, 81)}, resource{state: onPort(b, 81), live: onPort(b, 81), config: onPort(b, 80)},
		)},
		"a tainted net keeps its port": {scenario: of(resource{state: onPort(a, 80), live: onPort(a, 80), config: onPort(a, 80), tainted: true})},
		"a tainted and renamed net keeps its port": {
			scenario: of(resource{state: onPort(a, 80), live: onPort(a, 80), config: onPort(b, 80), tainted: true}), plan: []string{"WARNING", "port 80", "may be tainted"},
		},
		"a removed net has a member": {scenario: of(removed(a), resource{live: within(b, "a")}), plan: []string{"WARNING", `It still holds member "b"`}},
		"a removed net's member goes after a short delay": {
			scenario: of(removed(a), resource{state: within(b, "a"), live: within(b, "a"), delay: short}),
		},
		"a replacement in a closed zone gives its old name to another": {
			scenario: of(resource{state: b, live: b, config: closed}, resource{config: sized(b, 0)}), plan: []string{"ERROR", "is closed"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := test.scenario
			s.planOnly = test.apply == nil // a plan that passes may still be a race
			for _, s.cli = range []release{terraform115, terraform111} {
				inEveryOrder(t, s, func(r *run) bool { return holds(t, r) && says(t, r, false, test.plan) && says(t, r, true, test.apply) })
			}
		})
	}
}

// says reports whether a walk has a diagnostic with the texts, and an error only if that is one.
func says(t *testing.T, r *run, applying bool, texts []string) bool {
	t.Helper()
	ok := (texts == nil || r.said(applying, texts...)) && r.said(applying, "ERROR") == (texts != nil && texts[0] == "ERROR")
	if !ok {
		t.Errorf("want %q from the %s\n%v%s", texts, walkName(applying), r.scenario, r.script())
	}
	return ok
}
