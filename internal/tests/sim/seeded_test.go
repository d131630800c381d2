package sim_test

import (
	"flag"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"
)

var (
	scale = flag.Float64("scale", 1, "multiplies the number of seeded steps, configurations and traces")
	seed  = flag.Uint64("seed", 0, "runs only this seed, and prints its script")
)

// budget returns how much of something to run.
func budget(n int) int {
	if testing.Short() {
		n /= 10
	}
	return int(float64(n) * *scale)
}

// holds reports whether the run keeps every property, and else fails the test with its script.
func holds(t *testing.T, r *run) bool {
	t.Helper()
	found := r.violations()
	if found != nil {
		t.Errorf("%s\n%v%s", strings.Join(found, "\n"), r.scenario, r.script())
	}
	return found == nil
}

// tally counts steps, and the runs in which each thing happened.
type tally map[string]int

var phrases = []string{
	"already exists", "is also claimed", "changes hands", "does not exist", "exceeds the quota", "is protected", "is pinned", "is closed",
	string(portTaken), "is not empty", string(unbridged), string(shrinks), noVerdict, "is gone",
}

func (c tally) add(r *run) {
	c["runs"]++
	for _, q := range r.requests {
		c["steps"] += when(q.step != otherWork, 1)
	}
	for _, phrase := range phrases {
		c[phrase] += when(r.said(false, phrase) || r.said(true, phrase), 1)
	}
	for limit := range r.limits {
		c["limit: "+limit]++
	}
	c["applied"] += when(r.applying && !r.said(true, "ERROR"), 1)
	for _, q := range r.requests {
		c["stopped at the gate"] += when(q.method == "apply" && q.next.exists() && q.failed() && r.api.writeFor(q) == nil, 1)
	}
	c["guarded at apply"] += when(r.said(true, "is protected"), 1)
}

// eachSeed calls try with seeds from 1 until they have made that many steps, or with only that of -seed.
func eachSeed(t *testing.T, steps int, try func(random *rand.Rand, judge func(*run) bool)) tally {
	if !testing.Short() { // passing each request to another thread costs a third more
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	}
	counts, failures := tally{}, 0
	for n := max(*seed, 1); counts["steps"] < budget(steps) && failures < 3; n++ {
		try(rand.New(rand.NewPCG(n, 0)), func(r *run) bool {
			defer counts.add(r)
			if !holds(t, r) {
				t.Logf("To replay it: go test ./internal/tests/sim -v -run '^%s$' -seed %d", t.Name(), n)
				failures++
				return false
			} else if *seed != 0 {
				t.Logf("\n%v%s", r.scenario, r.script())
			}
			return true
		})
		if counts["seeds"]++; *seed != 0 {
			break
		}
	}
	t.Log(counts)
	return counts
}

func inRandomOrder(t *testing.T, provider front, steps int) tally {
	return eachSeed(t, steps, func(random *rand.Rand, judge func(*run) bool) {
		s := generate(random, 3+random.IntN(10), 1+random.IntN(5))
		s.provider, s.latency[1] = provider, []time.Duration{10 * time.Millisecond, time.Second, 5 * time.Second}[random.IntN(3)]
		if random.IntN(2) == 0 {
			s = harden(random, s)
		}
		judge(simulate(t, s, randomOrder(random), randomOrder(random)))
	})
}

func TestSeededRuns(t *testing.T) {
	counts := inRandomOrder(t, byPath, 80_000)
	for what, n := range counts {
		if n == 0 && counts["steps"] >= 80_000 {
			t.Errorf("no run had %q, so the edits no longer test it", what)
		}
	}
}

func TestSeededRunsOfTheSDK(t *testing.T) { inRandomOrder(t, inSchema, 2_500) }

func TestSeededPairsInEveryOrder(t *testing.T) {
	eachSeed(t, 10_000, func(random *rand.Rand, judge func(*run) bool) {
		inEveryOrder(t, generate(random, 2, 2), judge)
	})
}
