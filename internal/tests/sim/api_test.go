package sim_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

// closedZone is one in which the API creates nothing.
const closedZone = "closed"

// The additions to the cloud.
const (
	portTaken   cloud.Reason = "held by another net"
	portHolders cloud.Op     = "holders" // the ids of the nets whose port is the Key
	listMembers cloud.Op     = "members" // the names of the nets whose peer is the Key
)

// api is the provider's client. The cloud enforces names, peers, ports, zones and the quota,
// but neither protected nor pinned.
type api struct {
	*cloud.Cloud
	ruleCalls sync.Map // holds each ruleCall
}

func newAPI(s scenario) *api {
	a := &api{Cloud: cloud.New(s.store(), answer)}
	for _, op := range []cloud.Op{cloud.Find, cloud.Free, portHolders, listMembers} {
		a.Inject(cloud.Endpoint{Op: op}, cloud.Fault{Latency: s.lookup})
	}
	return a
}

// answer takes an object that is gone for one that was read as null, or deleted.
func answer(s cloud.Store, req cloud.Request) (cloud.Response, error) {
	if req.Op == cloud.Create && req.Fields["zone"] == closedZone {
		return cloud.Response{}, &cloud.Refusal{Reason: cloud.Invalid, Kind: "zone", Key: closedZone}
	}
	idsWith := func(field, text string) []string {
		return slices.DeleteFunc(s.IDs(), func(id string) bool { return s.Read(id)[field] != text })
	}
	switch port := req.Fields["port"]; {
	case req.Op == portHolders:
		return cloud.Response{Found: idsWith("port", req.Key)}, nil
	case req.Op == listMembers:
		var resp cloud.Response
		for _, id := range idsWith("peer", req.Key) {
			resp.Found = append(resp.Found, s.Read(id)["name"])
		}
		return resp, nil
	case port != "" && port != "0" && slices.ContainsFunc(idsWith("port", port), func(id string) bool { return id != req.Key }):
		return cloud.Response{}, &cloud.Refusal{Reason: portTaken, Kind: "port", Key: port}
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
		now := time.Now()
		q.busyUntil.Store(&now)
	}
}
