package sim_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

// generator edits a configuration that has been applied.
type generator struct {
	*rand.Rand
	scenario
}

func pick[T any](g *generator, among ...T) T { return among[g.IntN(len(among))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

// An edit changes the resource at i, which has a configuration.
type edit func(g *generator, r *resource, i int)

func rename(g *generator, r *resource, i int) { r.config.Name = fmt.Sprint("renamed", i) }
func resize(g *generator, r *resource, _ int) { r.config.Size = 1 + g.IntN(4) }
func rezone(g *generator, r *resource, _ int) {
	r.config.Zone = pick(g, "west", "west", "west", closedZone)
}
func taint(_ *generator, r *resource, _ int)   { r.tainted = true }
func drop(_ *generator, r *resource, _ int)    { r.config = net{} }
func makeNew(_ *generator, r *resource, _ int) { r.state, r.live = net{}, net{} }

var edits = []edit{
	rename, resize, resize, rezone, taint, drop, drop, makeNew, makeNew, takeName, takeName, takeRoom, takePort, takePort, dropPeer, changeOutside,
	joinFromAfar, shrinkPinned,
	func(_ *generator, r *resource, _ int) { r.forced = true },
	func(g *generator, r *resource, i int) { r.tainted = true; pick(g, rename, resize)(g, r, i) },
	func(g *generator, r *resource, i int) {
		r.createFirst = true
		rename(g, r, i)
		pick(g, rezone, taint)(g, r, i)
	},
	func(_ *generator, r *resource, _ int) { r.config, r.forgotten = net{}, true },
	func(_ *generator, r *resource, _ int) { r.state, r.imported = net{}, true },
	func(_ *generator, r *resource, _ int) { r.state = net{} }, // its name is taken
	func(_ *generator, r *resource, _ int) { r.live = net{} },
	func(_ *generator, r *resource, _ int) { r.config.Protected = !r.config.Protected },
	func(g *generator, r *resource, i int) { // a literal, which gives no dependency
		r.config.Peer = pick(g, "typo", fmt.Sprint("n", g.other(i)), fmt.Sprint("renamed", g.other(i)))
	},
}

func changeOutside(g *generator, r *resource, i int) {
	switch {
	case !r.live.exists():
	case g.oneIn(4):
		r.live.Name = fmt.Sprint("outside", i)
	case g.oneIn(3):
		r.live.Size = 1 + g.IntN(4)
	default:
		r.live.Protected = !r.live.Protected
	}
	pick(g, drop, drop, taint, rezone, resize)(g, r, i)
}

func takeName(g *generator, r *resource, i int) {
	j := g.other(i)
	if r.config.Name = fmt.Sprint("n", j); g.oneIn(2) {
		makeNew(g, r, i)
	}
	if holder := &g.resources[j]; holder.config.exists() && !g.oneIn(5) {
		rename(g, holder, j)
		pick(g, rename, drop, drop, rezone, taint)(g, holder, j)
		g.relate(i, j)
	}
}

func takeRoom(g *generator, r *resource, i int) {
	j := g.other(i)
	g.free, r.config.Size = 0, r.config.Size+1
	if holder := &g.resources[j]; holder.config.Size > 1 {
		holder.config.Size--
		pick(g, rename, drop, rezone, taint)(g, holder, j)
		g.relate(i, j)
	}
}

// takePort gives the resource a port that another one has, wants or gives up.
func takePort(g *generator, r *resource, i int) {
	j := g.other(i)
	holder, port := &g.resources[j], 8000+j
	for _, n := range []*net{&holder.state, &holder.live, &holder.config} {
		n.Port = when(n.exists(), port)
	}
	if r.config.Port = port; g.oneIn(2) {
		makeNew(g, r, i)
	}
	if holder.config.exists() && !g.oneIn(5) {
		holder.config.Port = when(g.oneIn(4), port)
		pick(g, rename, resize, drop, drop, rezone, taint, makeNew)(g, holder, j)
		g.relate(i, j)
	}
}

// dropPeer removes a net of which the resource is a member. That may stay, leave or go too.
func dropPeer(g *generator, r *resource, i int) {
	j := g.other(i)
	peer := &g.resources[j]
	if !r.state.exists() || r.live != r.state || !peer.state.exists() || peer.live != peer.state {
		return
	}
	r.state.Peer, r.live.Peer, r.config.Peer = peer.state.Name, peer.state.Name, pick(g, peer.state.Name, "")
	pick(g, drop, resize, resize, rezone, taint)(g, r, i)
	drop(g, peer, j)
}

func shrinkPinned(g *generator, r *resource, i int) {
	for _, n := range []*net{&r.state, &r.live} {
		n.Pinned, n.Size = n.exists(), when(n.exists(), r.config.Size+1)
	}
	pick(g, rename, takeName, takePort, joinFromAfar)(g, r, i)
}

// joinFromAfar makes the resource a new member in farZone. Another may bridge its peer.
func joinFromAfar(g *generator, r *resource, i int) {
	j := g.other(i)
	r.config.Zone, r.config.Peer = farZone, fmt.Sprint("n", g.other(i))
	if bridge := &g.resources[j]; bridge.config.exists() && !g.oneIn(4) {
		bridge.config.Bridges = r.config.Peer
		g.relate(i, j)
	}
}

func (g *generator) other(i int) int { return (i + 1 + g.IntN(len(g.resources)-1)) % len(g.resources) }

// relate may make the later resource depend on the earlier one, now or in the state.
func (g *generator) relate(i, j int) {
	r := &g.resources[max(i, j)]
	list := pick(g, &r.dependsOn, &r.dependedOn, new([]int))
	*list = append(*list, min(i, j))
}

// generate returns a scenario with that many resources and edits.
func generate(random *rand.Rand, size, edited int) scenario {
	g := &generator{Rand: random}
	g.scenario = scenario{
		free: pick(g, 0, 1, 3, 20, 20), parallelism: pick(g, 1, 2, 3, 10, 10),
		cli:       pick(g, terraform115, terraform111, terraform111, terraform15, openTofu),
		noRefresh: g.oneIn(8), unknownConfig: g.oneIn(10), lookup: 5 * time.Millisecond,
	}
	for i := range size {
		n := net{Name: fmt.Sprint("n", i), Size: 1 + g.IntN(3), Zone: "east", Protected: g.oneIn(8), Pinned: g.oneIn(10)}
		r := resource{createFirst: g.oneIn(20), delay: when(g.oneIn(6), pick(g, time.Second, 2500*time.Millisecond, 5*time.Second))}
		if i > 0 && g.oneIn(3) {
			j := g.IntN(i)
			r.dependsOn, r.dependedOn, n.Peer = []int{j}, []int{j}, when(g.oneIn(2), fmt.Sprint("n", j))
		}
		r.state, r.live, r.config = n, n, n
		g.resources = append(g.resources, r)
	}
	for range edited {
		if i := g.IntN(size); g.resources[i].config.exists() {
			pick(g, edits...)(g, &g.resources[i], i)
		}
	}
	for i := range slices.Backward(g.resources) {
		g.repair(&g.resources[i])
	}
	return g.scenario
}

// harden returns a scenario in which more is left for the gate to decide, and the API may misbehave.
func harden(random *rand.Rand, s scenario) scenario {
	g := &generator{random, s}
	g.lenient, g.guardHasInputs, g.errorMeansGone = !g.oneIn(4), g.oneIn(4), g.oneIn(4)
	g.unknownConfig = g.oneIn(3)
	g.identities = g.cli == terraform115 && g.provider == byPath && g.oneIn(2)
	g.warn = when(g.oneIn(5), []string{pick(g, "taken", typeName+".port_is_free", "quota", "missing")})
	g.interruptAt = when(g.oneIn(8), time.Duration(1+g.IntN(3000))*time.Millisecond)
	drifted := false
	for i, c := range g.changes() {
		r := &g.resources[i]
		referred := slices.ContainsFunc(g.resources, func(other resource) bool { return other.config.Peer == r.config.Name })
		r.nameUnknown = c.writes() && !referred && g.oneIn(4)
		r.locked, r.protectedLate = g.oneIn(20), c.deletes() && g.oneIn(5)
		drifted = drifted || r.state.exists() && r.state != r.live
	}
	if !drifted && !g.noRefresh && g.oneIn(4) {
		g.cli = minimalRefresh
	}
	for _, applying := range []bool{false, true} {
		f := pick(g, fault{latency: 1200 * time.Millisecond}, fault{latency: 11 * time.Second}, fault{status: 429}, fault{status: 503}, fault{stale: true})
		f.applying, f.times = applying, pick(g, 1, 1, 0)
		f.op = pick(g, cloud.Get, cloud.Get, findLock, findLock, cloud.Find, portHolders)
		if g.oneIn(3) && (!f.stale || f.op == cloud.Get) {
			g.faults = append(g.faults, f)
		}
	}
	return g.scenario
}

// repair makes a resource one that Terraform could have, after edits that knew nothing of each other.
func (g *generator) repair(r *resource) {
	r.imported = r.imported && r.live.exists() && r.config.exists()
	r.tainted, r.forgotten = r.tainted && r.state.exists(), r.forgotten && r.state.exists()
	for _, j := range r.dependsOn {
		if r.config.Peer == fmt.Sprint("n", j) { // a reference follows its target
			r.config.Peer = g.resources[j].config.Name
		}
	}
	for _, j := range r.dependedOn {
		if target := g.resources[j]; r.live.Peer == fmt.Sprint("n", j) && !target.state.exists() && target.live.Name != r.live.Peer {
			r.state.Peer, r.live.Peer = "", ""
		}
	}
	r.dependsOn = slices.DeleteFunc(r.dependsOn, func(j int) bool { return !r.config.exists() || !g.resources[j].config.exists() })
	r.dependedOn = slices.DeleteFunc(r.dependedOn, func(j int) bool { return !r.state.exists() || !g.resources[j].state.exists() })
	for _, j := range slices.Concat(r.dependsOn, r.dependedOn) { // Terraform passes create_before_destroy on
		g.resources[j].createFirst = g.resources[j].createFirst || r.createFirst
	}
}
