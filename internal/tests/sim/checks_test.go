package sim_test

import (
	"context"
	"errors"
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

// ruleCall says that a rule has judged the object with that id, or the new one with that name.
type ruleCall struct{ rule, key string }

// guard objects if the prior state has the attribute of that name set.
func guard(name string, on schema.Action) schema.Rule {
	return schema.Rule{Name: name + "_guard", On: on, Check: func(_ context.Context, in schema.RuleInput, meta any) error {
		meta.(*api).ruleCalls.Store(ruleCall{name, in.ID()}, true)
		return when(in.Prior(name).(bool), fmt.Errorf("%s is %s", in.ID(), name))
	}}
}

var dryRun = schema.Rule{
	Name: "dry_run",
	On:   schema.OnCreate | schema.OnReplace,
	Check: func(_ context.Context, in schema.RuleInput, meta any) error {
		name, _ := in.Planned("name")
		zone, _ := in.Planned("zone")
		meta.(*api).ruleCalls.Store(ruleCall{"dry_run", name.(string)}, true)
		return when(zone == closedZone, fmt.Errorf("the zone of %q is closed", name))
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
		return errors.Join(err, when(taken, fmt.Errorf("port %d is %s", port, portTaken)))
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
	protectedGuard = guard("protected", schema.OnDelete|schema.OnReplace)
	netExists      = preflight.Attribute{NetworkValidators: []schema.NetworkValidator{nets.Exists()}}

	allChecks = preflight.Checks{
		Attributes: map[string]preflight.Attribute{
			"name": {Provides: "net", Exposes: []string{"port"}, NetworkValidators: []schema.NetworkValidator{nets.Available()}},
			"peer": netExists,
		},
		Rules:   []schema.Rule{room.Rule("size"), protectedGuard, guard("pinned", schema.OnReplace), dryRun, portIsFree, members.Empty("name")},
		Derived: map[string]schema.Derived{"member": member},
	}
)
