package sim_test

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

// This file has the two properties that are observed at the provider.

// write is a create, update or delete that has reached the provider.
type write struct {
	request     *request
	at          time.Time
	prior, next net
	guardPassed bool // in the same request
	// objections are what the checks would say of the API's content, when the write arrives or when it is made.
	objections []objection
}

// objection is a reason against a write, with the id of the object that stands in its way, if one does.
type objection struct {
	reason cloud.Reason
	holder string
}

const isProtected cloud.Reason = "protected"

func (a *api) receive(q *request, prior, next net) *write {
	passedIn, _ := a.guardPasses.Load(prior.ID)
	w := &write{request: q, at: time.Now(), prior: prior, next: next, guardPassed: passedIn == q}
	a.cloud.Edit(w.noteObjections)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.writes = append(a.writes, w)
	return w
}

func (a *api) writeFor(q *request) *write {
	for _, w := range a.writes {
		if w.request == q {
			return w
		}
	}
	return nil
}

// overwrote reports whether a create has taken the place of the object.
func (a *api) overwrote(id netID) bool {
	return a.lenient && slices.ContainsFunc(a.writes, func(w *write) bool {
		return !w.prior.exists() && slices.Contains(w.objections, objection{cloud.Taken, string(id)})
	})
}

// noteObjections judges the write by the API's content alone.
func (w *write) noteObjections(s *cloud.Store) {
	prior, next := w.prior, w.next
	note := func(applies bool, reason cloud.Reason, holder string) {
		if o := (objection{reason, holder}); applies && !slices.Contains(w.objections, o) {
			w.objections = append(w.objections, o)
		}
	}
	if !next.exists() {
		live := s.Objects[string(prior.ID)].Fields
		note(live["protected"] != "" || live["locked"] != "", isProtected, "")
		return
	}
	for id, o := range s.Objects {
		other := id != string(prior.ID)
		note(other && next.Name != prior.Name && o.Fields["name"] == next.Name, cloud.Taken, id)
		note(other && next.Port != prior.Port && next.Port != 0 && o.Fields["port"] == strconv.Itoa(next.Port), portTaken, id)
	}
	newPeer := next.Peer != "" && next.Peer != prior.Peer
	note(newPeer && s.Find("net", "", next.Peer) == "", cloud.Missing, "")
	note(newPeer && next.Zone == farZone && idsWith(*s, "bridges", next.Peer) == nil, unbridged, "")
	note(!prior.exists() && next.Zone == closedZone, cloud.Invalid, "")
	note(prior.Pinned && next.Size < prior.Size, shrinks, "")
	note(next.Size > prior.Size && next.Size-prior.Size > s.Free(), cloud.OverQuota, "")
}

// blocks reports whether every check may give an error.
func (s scenario) blocks() bool { return s.warn == nil && s.mode != "warn" && s.mode != "audit" }

// onlyWarns reports whether the settings let a write pass in spite of the reason.
func (s scenario) onlyWarns(reason cloud.Reason) bool {
	entries := map[cloud.Reason]string{cloud.Taken: "taken", portTaken: typeName + ".port_is_free", cloud.OverQuota: "quota", cloud.Missing: "missing"}
	return s.mode == "warn" || s.mode == "audit" || slices.Contains(s.warn, entries[reason])
}

// wrongWrites lists the creates and updates that the provider got although a check objects, or that it
// got before their rule was called.
func (r *run) wrongWrites() (found []string) {
	for _, w := range r.api.writes {
		if !w.next.exists() || r.provider > inSchema {
			continue
		}
		for _, o := range w.objections {
			if !r.mayPass(w, o) {
				found = append(found, fmt.Sprintf("the provider got %v in spite of %q %s", w.next, o.reason, o.holder))
			}
		}
		_, called := r.api.dryRuns.Load(w.next.Name)
		if !called && !w.prior.exists() && !r.warnedOf(w, "") {
			found = append(found, fmt.Sprintf("the provider got %v without a dry run", w.next))
		}
	}
	return found
}

// mayPass reports whether a write may reach the provider in spite of an objection.
func (r *run) mayPass(w *write, o objection) bool {
	if r.onlyWarns(o.reason) || r.hasFault(true) && r.applyWarnedOfNoVerdict() {
		return true
	}
	if o.reason != cloud.Taken && !w.prior.exists() && r.successorWasAwaited(w) {
		return true
	}
	switch o.reason {
	case cloud.Invalid, unbridged: // a rule about a create gives way to a warning about what it reads
		return !w.prior.exists() && (r.warnedOf(w, "already exists") || r.warnedOf(w, "does not exist"))
	case portTaken: // the rule believes a plan in which the holder gives the port up, or seems to
		return slices.ContainsFunc(r.changes, func(c change) bool {
			return string(c.prior.ID) == o.holder && (c.deletes() || c.forgotten || c.writes() && c.config.Port != w.next.Port)
		})
	case cloud.Missing: // the check believes a plan that creates the peer, and cannot foresee its delete
		return slices.ContainsFunc(r.changes, func(c change) bool {
			return c.action != keep && (c.config.Name == w.next.Peer || c.live.Name == w.next.Peer)
		})
	case cloud.OverQuota: // a kept answer lacks what the run has taken, and a state without a plan counts as given back
		own := w.request.node.resource
		others := slices.Delete(slices.Clone(r.changes), own, own+1)
		return r.changes[own].action == replace || slices.ContainsFunc(others, func(c change) bool { return c.action != keep })
	}
	return false
}

// warnedOf reports whether the write, or its plan at apply, has a warning with the text.
func (r *run) warnedOf(w *write, text string) bool {
	return slices.ContainsFunc(r.requests, func(q *request) bool { return q.node == w.request.node && q.says("WARNING", text) })
}

// applyWarnedOfNoVerdict looks at all resources, since only the first gets the warning of a cause.
func (r *run) applyWarnedOfNoVerdict() bool {
	return slices.ContainsFunc(r.requests, func(q *request) bool { return q.applying && q.says("WARNING", noVerdict) })
}

// successorWasAwaited reports whether a destroyed object was waiting for its successor at some time between
// the write's plan and its arrival.
func (r *run) successorWasAwaited(w *write) bool {
	applyRequest := func(resource int, s step) *request {
		i := slices.IndexFunc(r.requests, func(q *request) bool { return q.applying && q.node.resource == resource && q.step == s })
		return when(i >= 0, r.requests[max(i, 0)])
	}
	planned := applyRequest(w.request.node.resource, planNew).start
	return slices.ContainsFunc(r.api.writes, func(old *write) bool {
		i := old.request.node.resource
		if c := r.changes[i]; old.next.exists() || c.action != replace || c.createFirst || old.at.After(w.at) {
			return false
		}
		successor := applyRequest(i, applyCreate)
		return successor == nil || !successor.end.Before(planned)
	})
}

// wrongDeletes lists the deletes that the provider got although the guard had not just passed them, or
// should not have, and the reads before them that were not as Terraform sends them.
func (r *run) wrongDeletes() (found []string) {
	for _, q := range r.requests {
		if _, blind := r.api.blindReads.Load(q); blind && !r.identityWasLost(q) {
			found = append(found, fmt.Sprintf("a read of %s lacked the identity or the private data", q.prior.ID))
		}
	}
	for _, w := range r.api.writes {
		switch {
		case w.next.exists() || r.mode == "warn" || r.mode == "audit":
		case !w.guardPassed:
			found = append(found, fmt.Sprintf("the provider got the delete of %s without the guard's consent", w.prior.ID))
		case w.objections != nil && !r.seemedGone(w):
			found = append(found, fmt.Sprintf("the provider got the delete of the protected %s", w.prior.ID))
		}
	}
	return found
}
