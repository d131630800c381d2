package sim_test

import (
	"slices"
	"strconv"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

// This file recognises the known limits that the package's comment lists.

func (r *run) admit(limit string, applies bool) bool {
	if applies {
		r.limits[limit] = true
	}
	return applies
}

// holderCameLate reports whether the host has waited in full, and the error is true of the
// resources that Terraform had sent by then. A later one gives the name, the port or the room back.
func (r *run) holderCameLate(q *request, summary string) bool {
	reason := when(strings.Contains(summary, "already exists"), cloud.Taken) + when(strings.Contains(summary, "exceeds the quota"), cloud.OverQuota) +
		when(strings.Contains(summary, string(portTaken)), portTaken)
	seen, waited := make([]change, len(r.changes)), false
	for _, p := range r.requests[:q.sentByEnd] {
		if i := p.node.resource; p.step != otherWork {
			seen[i] = r.changes[i]
			seen[i].config.Port = when(reason == portTaken, seen[i].config.Port)         // the API would refuse that first
			if config := &seen[i].config; reason == cloud.OverQuota && config.exists() { // and a taken name or its peer too
				if config.Peer = ""; config.Name != seen[i].prior.Name {
					config.Name = "free" + strconv.Itoa(i)
				}
			}
			waited = waited || p.failed() && p.sentByEnd <= q.sentByEnd && p.end.Sub(p.start) >= idle
		}
	}
	return r.admit("late holder", reason != "" && !q.applying && waited && r.canBeRefused(seen, reason))
}

// waiterLosesWarnings reports whether the request that has waited was the second plan of a replacement.
// Terraform drops that plan's warnings, and so those that it reports for other resources.
func (r *run) waiterLosesWarnings() bool {
	return r.admit("warning in a second plan", slices.ContainsFunc(r.requests, func(q *request) bool {
		second := q.method == "plan" && !q.applying && !q.prior.exists() && r.changes[q.node.resource].action == replace
		return second && q.end.Sub(q.start) >= idle
	}))
}

// stateWasStale reports whether, under -refresh=false, the error would be justified if the API
// had what the state has. A removed object is no excuse, since the host reads that itself.
func (r *run) stateWasStale(summary string) bool {
	trusted := &run{scenario: r.scenario}
	trusted.resources = slices.Clone(r.resources)
	for i, c := range r.changes {
		if c.state.exists() && c.action != remove {
			trusted.resources[i].live = c.state
		}
	}
	trusted.changes = trusted.scenario.changes()
	return r.admit("stale state", r.noRefresh && trusted.justified(summary))
}

// inputWasInDoubt reports whether a rule about a whole new object had reason not to run in a walk:
// another object may have its name, or its peer is missing or still to be changed. At plan that
// postpones the rule. At apply there is no later chance.
func (r *run) inputWasInDoubt(name string, applying bool) bool {
	nameHeld, peerUnsettled := false, false
	for i, c := range r.changes {
		if c.config.Name != name {
			continue
		}
		peer := c.config.Peer
		peerUnsettled = peerUnsettled || r.said(applying, strconv.Quote(peer), "does not exist")
		for j, other := range r.changes {
			ownName := j == i && c.prior.exists() && (!applying || !c.createFirst)
			nameHeld = nameHeld || !ownName && (other.live.Name == name || other.prior.Name == name) || j != i && (other.config.Name == name || other.state.Name == name)
			changed := peer != "" && other.action != keep && (other.config.Name == peer || other.prior.Name == peer)
			peerUnsettled = peerUnsettled || changed && (!applying || !slices.Contains(c.dependsOn, j))
		}
	}
	walk := walkName(applying)
	return r.admit("no rule at "+walk+" for a name", nameHeld && (!applying || r.noRefresh || r.canBeRefused(r.changes, ""))) ||
		r.admit("no rule at "+walk+" for a peer", peerUnsettled)
}
