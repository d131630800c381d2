package sim_test

import (
	"fmt"
	"slices"
	"strconv"
)

// missedMistakes lists those that the plan could foresee, and does not report. A mistake
// counts only if Terraform sent all the requests of the resources that make it.
func (r *run) missedMistakes() (found []string) {
	if r.unknownConfig || r.provider > inSchema {
		return nil
	}
	sent := func(i int) bool { return r.planNodes[i].sent == len(r.planNodes[i].steps) }
	want := func(severity, subject string, phrases ...string) {
		if !slices.ContainsFunc(phrases, func(phrase string) bool { return r.said(false, severity, subject, phrase) }) {
			found = append(found, fmt.Sprintf("missed: %s %s", subject, phrases[0]))
		}
	}
	growth, allSent := 0, true
	for i, c := range r.changes {
		if allSent = allSent && sent(i); c.inCheckBlock || !sent(i) {
			continue
		}
		growth += c.config.Size - max(c.prior.Size, when(c.prior.exists(), c.live.Size))
		name, peer, isNew := c.config.Name, c.config.Peer, c.action == create || c.action == replace
		for j, other := range r.changes {
			unmanaged := !other.state.exists() && !other.imported
			switch {
			case !c.writes() || !sent(j):
			case j != i && other.config.Name == name && name != c.prior.Name:
				want("ERROR", strconv.Quote(name), "is also claimed", "already exists")
			case unmanaged && other.live.Name == name && name != c.prior.Name:
				want("ERROR", strconv.Quote(name), "already exists", "is also claimed")
			}
		}
		if port := c.config.Port; port != 0 && c.writes() && port != c.prior.Port && !r.said(false, "ERROR") {
			for j, other := range r.changes {
				held := other.config.Port
				if r.noRefresh && other.action == keep { // its state exposes nothing, so the rule asks the API
					held = other.live.Port
				}
				if unmanaged := !other.state.exists() && !other.imported; j != i && (held == port || unmanaged && other.live.Port == port) {
					want("", fmt.Sprint("port ", port), string(portTaken))
				}
			}
		}
		if c.action == remove && c.prior.Name == c.live.Name && r.stayingMembers(i, func(int) bool { return true }) != nil &&
			(r.said(false, strconv.Quote(c.live.Name), "is not empty") || !r.waiterLosesWarnings()) {
			want("WARNING", strconv.Quote(c.live.Name), "is not empty")
		}
		known := func(o change) bool { return o.config.Name == peer || o.live.Name == peer }
		if peer != "" && (isNew || peer != c.prior.Peer) && !slices.ContainsFunc(r.changes, known) {
			want(when(!r.noRefresh, "ERROR"), strconv.Quote(peer), "does not exist", "is still named")
		}
		if closed := strconv.Quote(name) + " is closed"; isNew && c.config.Zone == closedZone && !r.said(false, "ERROR", closed) && !r.inputWasInDoubt(name, false) {
			found = append(found, "missed: "+closed)
		}
		// Only its name ties a tainted object to the resource that replaces it.
		if c.deletes() && c.live.Protected && (c.action == remove || c.prior.Protected && (!c.tainted || name == c.prior.Name)) {
			want("ERROR", string(idOf(i)), "is protected")
		}
	}
	if allSent && growth > r.free {
		want("ERROR", "room", "exceeds the quota")
	}
	return found
}
