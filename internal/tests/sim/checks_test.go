package sim_test

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

var nets = &validation.Kind[string]{
	Name: "net",
	Find: func(ctx context.Context, meta any, names []string) ([]string, error) {
		resp, err := meta.(*api).Do(ctx, cloud.Request{Op: cloud.Find, Kind: "net", Keys: names})
		return resp.Found, err
	},
}

var room = &validation.Quota{
	Name: "room",
	Free: func(ctx context.Context, meta any) (int64, error) {
		resp, err := meta.(*api).Do(ctx, cloud.Request{Op: cloud.Free})
		return int64(resp.Free), err
	},
}

// protectedGuard judges the state, and asks the API for a lock. It tells the API's client of each pass.
var protectedGuard = schema.Rule{
	Name: "protected_guard", On: schema.OnDelete | schema.OnReplace,
	Check: func(ctx context.Context, in schema.RuleInput, meta any) error {
		resp, err := meta.(*api).Do(ctx, cloud.Request{Op: findLock, Key: in.ID()})
		switch {
		case err != nil:
			return err
		case in.Prior("protected").(bool) || resp.Found != nil:
			return fmt.Errorf("%s is protected", in.ID())
		}
		meta.(*api).guardPasses.Store(netID(in.ID()), requestOf(ctx))
		return nil
	},
}

var pinnedGuard = schema.Rule{
	Name: "pinned_guard", On: schema.OnReplace,
	Check: func(_ context.Context, in schema.RuleInput, _ any) error {
		return when(in.Prior("pinned").(bool), fmt.Errorf("%s is pinned", in.ID()))
	},
}

var noShrinking = schema.Rule{
	Name: "no_shrinking", On: schema.OnUpdate,
	Check: func(_ context.Context, in schema.RuleInput, _ any) error {
		size, _ := in.Planned("size")
		return when(in.Prior("pinned").(bool) && size.(int) < in.Prior("size").(int), fmt.Errorf("%s %s", in.ID(), shrinks))
	},
}

var dryRun = schema.Rule{
	Name: "dry_run",
	On:   schema.OnCreate | schema.OnReplace,
	Check: func(_ context.Context, in schema.RuleInput, meta any) error {
		name, _ := in.Planned("name")
		zone, _ := in.Planned("zone")
		meta.(*api).dryRuns.Store(name, true)
		return when(zone == closedZone, fmt.Errorf("the zone of %q is closed", name))
	},
}

// peerIsBridged has to wait for a net that Changes the peer.
var peerIsBridged = schema.Rule{
	Name: "peer_is_bridged", Inputs: []string{"peer", "zone"},
	Check: func(ctx context.Context, in schema.RuleInput, meta any) error {
		peer := in.Get("peer").(string)
		if peer == "" || in.Get("zone") != farZone {
			return nil
		}
		resp, err := meta.(*api).Do(ctx, cloud.Request{Op: findBridges, Key: peer})
		return cmp.Or(err, when(resp.Found == nil, fmt.Errorf("net %q %s", peer, unbridged)))
	},
}

// portIsFree asks the plan about the nets that it has, and the API about the others.
var portIsFree = schema.Rule{
	Name: "port_is_free", Inputs: []string{"port"}, Sees: []string{"net"},
	Check: func(ctx context.Context, in schema.RuleInput, meta any) error {
		port := in.Get("port").(int)
		if port == 0 {
			return nil
		}
		taken := slices.ContainsFunc(in.Objects("net"), func(other schema.Object) bool { return other.Values["port"] == port })
		resp, err := meta.(*api).Do(ctx, cloud.Request{Op: portHolders, Key: strconv.Itoa(port)})
		for _, id := range resp.Found {
			_, planned := in.Object("net", id)
			taken = taken || !planned
		}
		return cmp.Or(err, when(taken, fmt.Errorf("port %d is %s", port, portTaken)))
	},
}

// A net that has a peer is also a member of that.
var (
	members = &validation.Kind[string]{
		Name: "member", Parents: []validation.Parent{{Kind: "net", Attribute: "peer"}},
		ListIn: func(ctx context.Context, meta any, parents []string) ([]string, error) {
			resp, err := meta.(*api).Do(ctx, cloud.Request{Op: listMembers, Key: parents[0]})
			return resp.Found, err
		},
	}
	member = schema.Derived{From: []string{"name", "peer"}, Provides: "member", ProvidesIn: []string{"peer"}, Value: func(in schema.RuleInput) any {
		return when(in.Get("peer") != "", in.Get("name"))
	}}
)

var (
	netExists = preflight.Attribute{NetworkValidators: []schema.NetworkValidator{nets.Exists()}}

	allChecks = preflight.Checks{
		Attributes: map[string]preflight.Attribute{
			"name":    {Provides: "net", Exposes: []string{"port"}, NetworkValidators: []schema.NetworkValidator{nets.Available()}},
			"peer":    netExists,
			"bridges": {Changes: "net"},
		},
		Rules: []schema.Rule{
			protectedGuard, pinnedGuard, noShrinking, room.Rule("size"), dryRun, portIsFree, peerIsBridged, members.Empty("name"),
		},
		Derived: map[string]schema.Derived{"member": member},
	}
)
