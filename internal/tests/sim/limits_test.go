package sim_test

import (
	"net/http"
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

// identityWasLost reports whether the request deletes a tainted object whose state the plan could not
// tie to its successor. The read before the delete then lacks the identity.
func (r *run) identityWasLost(q *request) bool {
	c := r.changes[q.node.resource]
	tied := !r.noRefresh && !r.unknownConfig && !c.nameUnknown && c.config.Name == c.prior.Name && !r.nameIsContested(q.node.resource)
	return r.admit("lost identity", r.identities && q.step == applyDelete && c.tainted && c.action == replace && !tied)
}

// seemedGone reports whether every read before the delete said that the object was gone, and its stored
// state does not show the protection.
func (r *run) seemedGone(w *write) bool {
	hidden := slices.ContainsFunc(r.faults, func(f fault) bool {
		lasts := f.times == 0 || f.status == http.StatusTooManyRequests
		return f.applying && f.op == cloud.Get && lasts && (f.stale || f.status != 0 && r.errorMeansGone)
	})
	return r.admit("seemed gone", hidden && !w.prior.Protected)
}
