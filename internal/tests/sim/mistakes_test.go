package sim_test

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

// missedMistakes lists those that the plan could foresee, and does not report. A mistake
// counts only if Terraform sent all the requests of the resources that make it.
func (r *run) missedMistakes() (found []string) {
	nameUnknown := slices.ContainsFunc(r.changes, func(c change) bool { return c.nameUnknown })
	if r.unknownConfig || nameUnknown || r.planMayLackAnAnswer() || r.provider > inSchema || r.cli == pulumi {
		return nil
	}
	sent := func(i int) bool { return r.planNodes[i].sent == len(r.planNodes[i].steps) }
	want := func(severity, subject string, phrases ...string) {
		severity = when(r.blocks(), severity)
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
				unmanaged := !other.state.exists() && !other.imported
				mayBeOwn := other.prior.Name == name // until it is planned, its state looks like a tainted one's
				if j != i && !mayBeOwn && !slices.ContainsFunc(r.changes, r.bridgeChanges) && (held == port || unmanaged && other.live.Port == port) {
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
		if closed := strconv.Quote(name) + " is closed"; isNew && c.config.Zone == closedZone && !r.said(false, closed) && !r.dryRunWaits(i) {
			found = append(found, "missed: "+closed)
		}
		// Only its name ties a tainted object to the resource that replaces it.
		if c.deletes() && (c.live.Protected || c.locked && c.live.exists()) && (c.action == remove || (c.prior.Protected || c.locked) && (!c.tainted || name == c.prior.Name)) {
			want("ERROR", string(idOf(i)), "is protected")
		}
	}
	if allSent && growth > r.free {
		want("ERROR", "room", "exceeds the quota")
	}
	return found
}

// nameIsContested reports whether another resource or object has or wants the name that resource i wants.
func (r *run) nameIsContested(i int) bool {
	name := r.changes[i].config.Name
	for j, other := range r.changes {
		if j != i && slices.Contains([]string{other.live.Name, other.state.Name, other.config.Name}, name) {
			return true
		}
	}
	return false
}

// bridgeChanges reports whether a resource that Changes the net has a change, which postpones the rules
// that ask for that net.
func (r *run) bridgeChanges(c change) bool {
	names := []string{c.prior.Name, c.config.Name, c.live.Name}
	return slices.ContainsFunc(r.changes, func(other change) bool {
		bridged := cmp.Or(other.config.Bridges, other.prior.Bridges)
		return other.action != keep && bridged != "" && slices.Contains(names, bridged)
	})
}

// dryRunWaits reports whether the plan may leave the rule about the new object of resource i for the
// apply: another object may have its name, or its peer is missing or still to be changed.
func (r *run) dryRunWaits(i int) bool {
	c := r.changes[i]
	peer := c.config.Peer
	changesPeer := func(other change) bool {
		return other.action != keep && slices.Contains([]string{other.config.Name, other.prior.Name, other.config.Bridges, other.prior.Bridges}, peer)
	}
	nameTaken := !c.prior.exists() && c.live.Name == c.config.Name
	return nameTaken || r.nameIsContested(i) || r.said(false, strconv.Quote(peer), "does not exist") || peer != "" && slices.ContainsFunc(r.changes, changesPeer)
}
