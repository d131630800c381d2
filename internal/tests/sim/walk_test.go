package sim_test

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"testing/synctest"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// order makes the choices that Terraform leaves to chance.
type order struct {
	// choose returns the index of the node that sends next.
	choose func(r *run, ready []*node) int
	// gap is how long a request may be open before the next is sent.
	gap time.Duration
	// random draws latencies. It may be nil if the scenario has none.
	random *rand.Rand
}

func randomOrder(random *rand.Rand) order {
	return order{choose: func(_ *run, ready []*node) int { return random.IntN(len(ready)) }, random: random}
}

// run is a plan, and its apply if the plan has no error. It must be in a synctest bubble.
type run struct {
	scenario
	changes []change
	api     *api
	held    []held // by resource

	began     time.Time
	planTime  time.Duration
	planNodes []*node
	applying  bool
	requests  []*request      // in the order in which they were sent
	limits    map[string]bool // those that have excused a violation
}

func newRun(s scenario) *run {
	r := &run{scenario: s, changes: s.changes(), api: newAPI(s), began: time.Now(), limits: map[string]bool{}}
	for i, c := range s.resources {
		r.held = append(r.held, when(c.state.exists(), held{state: c.state.withID(idOf(i)), private: storedPrivate(idOf(i))}))
	}
	return r
}

// planAndApply starts a server for each walk, as the CLI does.
func (r *run) planAndApply(ctx context.Context, start func(*api) tfprotov5.ProviderServer, plan, apply order) *run {
	r.planNodes = r.planGraph(r.changes)
	r.walk(ctx, start(r.api), r.planNodes, plan)
	r.planTime = time.Since(r.began)
	if !r.planOnly && !slices.ContainsFunc(r.planNodes, func(n *node) bool { return n.failed }) {
		r.applying = true
		r.api.beginApply()
		r.walk(ctx, start(r.api), r.applyGraph(r.changes), apply)
	}
	return r
}

// walk sends all that can be sent. A node that fails holds back those after it, and no others.
func (r *run) walk(ctx context.Context, server tfprotov5.ProviderServer, nodes []*node, o order) {
	configure(ctx, server, r.cli, r.unknownConfig && !r.applying)
	if r.applying && r.interruptAt > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithCancel(ctx)
		defer cancel()
		defer time.AfterFunc(r.interruptAt, func() { // as the gRPC server does
			cancel()
			must(server.StopProvider(ctx, &tfprotov5.StopProviderRequest{}))
		}).Stop()
	}
	// Only this goroutine touches the nodes and the run. A request is its sender's until it is answered.
	answered, open := make(chan *request, len(nodes)), 0
	finish := func(q *request) {
		q.node.open, q.node.failed, q.sentByEnd = false, q.failed(), len(r.requests)
		q.interrupted = ctx.Err() != nil
		r.held[q.node.resource].keep(q)
		open--
	}
	for {
		synctest.Wait()
		for len(answered) > 0 {
			finish(<-answered)
		}
		ready := when(ctx.Err() == nil, r.ready(nodes))
		if len(ready) == 0 && open == 0 {
			break
		} else if len(ready) == 0 {
			finish(<-answered)
			continue
		}
		n := ready[o.choose(r, ready)]
		q := r.next(n)
		if q.latency = r.latency[0]; r.latency[1] > r.latency[0] {
			q.latency += time.Duration(o.random.Int64N(int64(r.latency[1] - r.latency[0])))
		}
		q.latency += when(q.method == "apply", r.resources[n.resource].writeTakes)
		r.requests, n.sent, n.open, open = append(r.requests, q), n.sent+1, true, open+1
		go func() {
			q.send(ctx, server)
			answered <- q
		}()
		if o.gap > 0 {
			select {
			case q := <-answered:
				finish(q)
			case <-time.After(o.gap):
			}
		}
	}
	must(server.StopProvider(ctx, &tfprotov5.StopProviderRequest{}))
}

// ready returns the nodes that may send now.
func (r *run) ready(nodes []*node) []*node {
	var started, unstarted []*node
	slots := cmp.Or(r.parallelism, 10)
	for _, n := range nodes {
		switch {
		case n.open:
			slots--
		case n.failed || n.sent == len(n.steps):
		case n.sent > 0:
			slots--
			started = append(started, n)
		case !slices.ContainsFunc(n.after, func(before *node) bool { return !before.succeeded() }):
			unstarted = append(unstarted, n)
		}
	}
	return append(started, when(slots > 0, unstarted)...)
}
