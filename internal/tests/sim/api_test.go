package sim_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

const (
	closedZone = "closed" // the API creates nothing in it
	farZone    = "far"    // a net in it may have only a peer that some net bridges
)

// The additions to the cloud.
const (
	portTaken cloud.Reason = "held by another net"
	unbridged cloud.Reason = "has no bridge"
	shrinks   cloud.Reason = "must not shrink" // only a check says so

	portHolders cloud.Op = "holders" // the ids of the nets whose port is the Key
	listMembers cloud.Op = "members" // the names of the nets whose peer is the Key
	findBridges cloud.Op = "bridges" // the ids of the nets that bridge the Key
	findLock    cloud.Op = "lock"    // the Key, if that net is locked
)

// api is the provider's client. Unless it is lenient, the cloud enforces names, peers, ports, zones,
// bridges and the quota. It never enforces a lock, protected or pinned.
type api struct {
	scenario
	cloud *cloud.Cloud

	guardPasses sync.Map // by id, the request in which the guard last passed
	blindReads  sync.Map // the requests for which a read lacked the identity or the private data
	dryRuns     sync.Map // the names that dryRun has judged

	mu       sync.Mutex // guards the rest
	applying bool
	met      []int       // by fault: how many requests have met it
	bannedTo []time.Time // by fault: when its last 429 ends
	busy     []span      // when the provider or a check was at work
	writes   []*write    // as they reached the provider
}

func newAPI(s scenario) *api {
	a := &api{scenario: s, cloud: cloud.New(s.store(), answer), met: make([]int, len(s.faults)), bannedTo: make([]time.Time, len(s.faults))}
	if s.lenient {
		a.cloud = cloud.New(s.store(), answerLeniently)
	}
	for _, op := range []cloud.Op{cloud.Find, cloud.Free, portHolders, listMembers, findBridges, findLock} {
		a.cloud.Inject(cloud.Endpoint{Op: op}, cloud.Fault{Latency: s.lookup})
	}
	return a
}

// beginApply makes the changes that happen after the plan.
func (a *api) beginApply() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.applying = true
	a.cloud.Edit(func(store *cloud.Store) {
		for i, r := range a.resources {
			if r.protectedLate && r.live.exists() {
				store.Objects[string(idOf(i))].Fields["protected"] = "yes"
			}
		}
	})
}

func idsWith(s cloud.Store, field, text string) []string {
	var ids []string
	for _, id := range s.IDs() {
		if s.Read(id)[field] == text {
			ids = append(ids, id)
		}
	}
	return ids
}

// answer is that of an API which enforces what the checks foresee.
func answer(s cloud.Store, req cloud.Request) (cloud.Response, error) {
	port, peer := req.Fields["port"], req.Fields["peer"]
	switch {
	case req.Op == cloud.Create && req.Fields["zone"] == closedZone:
		return cloud.Response{}, &cloud.Refusal{Reason: cloud.Invalid, Kind: "zone", Key: closedZone}
	case port != "" && port != "0" && slices.ContainsFunc(idsWith(s, "port", port), func(id string) bool { return id != req.Key }):
		return cloud.Response{}, &cloud.Refusal{Reason: portTaken, Kind: "port", Key: port}
	case req.Fields["zone"] == farZone && peer != "" && idsWith(s, "bridges", peer) == nil:
		return cloud.Response{}, &cloud.Refusal{Reason: unbridged, Kind: "net", Key: peer}
	}
	return answerPlainly(s, req)
}

// answerLeniently is that of an API which enforces nothing, and whose create overwrites.
func answerLeniently(s cloud.Store, req cloud.Request) (cloud.Response, error) {
	s.Allowed = []cloud.Reason{cloud.InUse, cloud.Missing, cloud.OverQuota, cloud.Taken}
	if holders := when(req.Op == cloud.Create, idsWith(s, "name", req.Fields["name"])); holders != nil {
		req.Op, req.Key = cloud.Update, holders[0]
	}
	return answerPlainly(s, req)
}

// answerPlainly adds no refusal. It takes an object that is gone for one that was read as null, or deleted.
func answerPlainly(s cloud.Store, req cloud.Request) (cloud.Response, error) {
	switch req.Op {
	case portHolders:
		return cloud.Response{Found: idsWith(s, "port", req.Key)}, nil
	case findBridges:
		return cloud.Response{Found: idsWith(s, "bridges", req.Key)}, nil
	case findLock:
		return cloud.Response{Found: when(s.Objects[req.Key].Fields["locked"] != "", []string{req.Key})}, nil
	case listMembers:
		var resp cloud.Response
		for _, id := range idsWith(s, "peer", req.Key) {
			resp.Found = append(resp.Found, s.Read(id)["name"])
		}
		return resp, nil
	}
	resp, err := s.Answer(req)
	var refusal *cloud.Refusal
	if errors.As(err, &refusal) && refusal.Reason == cloud.Gone && req.Op != cloud.Update {
		return cloud.Response{Objects: []cloud.Fields{nil}}, nil
	}
	return resp, err
}

func writeRequest(prior, next net) cloud.Request {
	req := cloud.Request{Op: cloud.Update, Kind: "net", Key: string(prior.ID), Fields: next.fields()}
	switch {
	case !next.exists():
		req.Op = cloud.Delete
	case !prior.exists():
		req.Op = cloud.Create
	case next.Peer == prior.Peer:
		delete(req.Fields, "peer")
	}
	return req
}

// Do sends a request, which may meet one of the scenario's faults.
func (a *api) Do(ctx context.Context, req cloud.Request) (cloud.Response, error) {
	defer a.noteBusy(time.Now())
	stale, err := a.meetFault(ctx, req.Op)
	if stale || err != nil {
		return cloud.Response{Objects: []cloud.Fields{nil}}, err
	}
	return a.cloud.Do(ctx, req)
}

// read ends with its context.
func (a *api) read(ctx context.Context, id netID) (net, error) {
	a.spendLatency(ctx)
	resp, err := a.Do(ctx, cloud.Request{Op: cloud.Get, Kind: "net", Key: string(id)})
	if err = errors.Join(err, ctx.Err()); err != nil {
		return net{}, when(!a.errorMeansGone, err)
	}
	return fromFields(id, resp.Objects[0]), nil
}

// write returns the new state. Like a function that takes no context, it cannot be interrupted.
func (a *api) write(ctx context.Context, prior, next net) (net, error) {
	ctx = context.WithoutCancel(ctx)
	w := a.receive(requestOf(ctx), prior, next)
	a.spendLatency(ctx)
	a.cloud.Edit(w.noteObjections)
	resp, err := a.Do(ctx, writeRequest(prior, next))
	if err != nil {
		return prior, err
	}
	return when(next.exists(), next.withID(netID(resp.ID))), nil
}

func (a *api) spendLatency(ctx context.Context) {
	q := requestOf(ctx)
	if q == nil {
		return
	}
	defer a.noteBusy(time.Now())
	q.worked.Add(int64(q.latency))
	sleep(ctx, q.latency)
}

func (a *api) noteBusy(from time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.busy = append(a.busy, span{from, time.Now()})
}

func sleep(ctx context.Context, d time.Duration) {
	if d == 0 {
		return
	}
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
