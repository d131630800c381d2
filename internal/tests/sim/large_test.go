package sim_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
)

func numbered(i int) net { return named(fmt.Sprint("n", i)) }

// large returns a plan of n resources with reads of that latency.
func large(n int, least, most time.Duration, each func(i int) resource) scenario {
	s := scenario{free: 1000, planOnly: true, latency: [2]time.Duration{least, most}, lookup: 5 * time.Millisecond}
	for i := range n {
		s.resources = append(s.resources, each(i))
	}
	return s
}

func withSeed(t *testing.T, s scenario, seed int) *run {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	s.cli = []release{terraform115, terraform111}[seed%2]
	return simulate(t, s, randomOrder(random), randomOrder(random))
}

func TestKeysChangeAmongSlowReads(t *testing.T) {
	s := large(303, 3*time.Second, 3*time.Second, func(i int) resource {
		switch {
		case i < 3:
			return removed(numbered(i))
		case i < 6:
			return resource{config: numbered(i - 3)}
		}
		return kept(numbered(i))
	})
	for seed := range max(budget(4), 2) {
		r := withSeed(t, s, seed)
		for i := range 3 {
			says(t, r, false, []string{fmt.Sprintf("%q", numbered(i).Name), "changes hands"})
		}
		holds(t, r)
	}
}

func TestAGuardOutlastsASlowCheck(t *testing.T) {
	s := large(401, time.Millisecond, 10*time.Millisecond, func(i int) resource { return kept(numbered(i)) })
	n := numbered(400)
	n.Protected, n.Peer = true, "n0"
	s.resources[400], s.lookup, s.planOnly = resource{state: n, live: n, config: n, forced: true}, 4*time.Second, false
	// The last resource starts first, so that all others are planned while its check is open.
	lastFirst := order{random: rand.New(rand.NewPCG(1, 0)), choose: func(_ *run, ready []*node) int { return len(ready) - 1 }}
	if r := simulate(t, s, lastFirst, lastFirst); holds(t, r) {
		says(t, r, false, []string{"ERROR", "is protected"})
	}
}

func TestWaitingSlowsAPlanByAQuarterAtMost(t *testing.T) {
	shift := large(200, 300*time.Millisecond, time.Second, func(i int) resource {
		return resource{state: numbered(i), live: numbered(i), config: when(i < 199, numbered(i+1))}
	})
	// The instances are alike, so each new one may be the one that replaces the tainted object.
	growth := large(100, 100*time.Millisecond, 100*time.Millisecond, func(i int) resource {
		return resource{state: when(i == 0, named("a")), live: when(i == 0, named("a")), config: named("a"), tainted: i == 0}
	})
	growth.provider = guardOnly
	for name, s := range map[string]scenario{"200 names shift": shift, "a tainted count grows to 100": growth} {
		t.Run(name, func(t *testing.T) {
			worst, bare := 0.0, s
			bare.provider = unchecked
			for seed := range max(budget(2), 1) {
				r := withSeed(t, s, seed)
				worst = max(worst, r.planTime.Seconds()/withSeed(t, bare, seed).planTime.Seconds())
				_ = holds(t, r) && says(t, r, false, nil)
			}
			if t.Logf("%.2f times as long as without checks", worst); worst > 1.25 {
				t.Error("want at most 1.25")
			}
		})
	}
}
