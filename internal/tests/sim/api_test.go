package sim_test

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

// closedZone is one in which the API creates nothing.
const closedZone = "closed"

// api is the provider's client. The cloud enforces names, peers, zones and the quota,
// but neither protected nor pinned.
type api struct {
	*cloud.Cloud
	ruleCalls sync.Map // holds each ruleCall
}

func newAPI(s scenario) *api {
	a := &api{Cloud: cloud.New(s.store(), answer)}
	a.Inject(cloud.Endpoint{Op: cloud.Find}, cloud.Fault{Latency: s.lookup})
	a.Inject(cloud.Endpoint{Op: cloud.Free}, cloud.Fault{Latency: s.lookup})
	return a
}

// answer takes an object that is gone for one that was read as null, or deleted.
func answer(s cloud.Store, req cloud.Request) (cloud.Response, error) {
	if req.Op == cloud.Create && req.Fields["zone"] == closedZone {
		return cloud.Response{}, &cloud.Refusal{Reason: cloud.Invalid, Kind: "zone", Key: closedZone}
	}
	resp, err := s.Answer(req)
	if refusal, ok := errors.AsType[*cloud.Refusal](err); ok && refusal.Reason == cloud.Gone && req.Op != cloud.Update {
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

func (a *api) read(ctx context.Context, id netID) net {
	spendLatency(ctx)
	return fromFields(id, must(a.Do(ctx, cloud.Request{Op: cloud.Get, Kind: "net", Key: string(id)})).Objects[0])
}

// write returns the new state.
func (a *api) write(ctx context.Context, prior, next net) (net, error) {
	spendLatency(ctx)
	resp, err := a.Do(ctx, writeRequest(prior, next))
	if err != nil {
		return prior, err
	}
	return when(next.exists(), next.withID(netID(resp.ID))), nil
}

func spendLatency(ctx context.Context) {
	if q, ok := ctx.Value(requestKey{}).(*request); ok {
		time.Sleep(q.latency)
		q.busyUntil.Store(new(time.Now()))
	}
}
