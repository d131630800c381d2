package sim_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// stayingMembers returns the nets whose peer is the object of resource i, and that keep their name and
// that peer. Only the changes of the resources that pass the test count.
func (r *run) stayingMembers(i int, counts func(resource int) bool) (names []string) {
	store := r.store()
	for j, c := range r.changes {
		live := fromFields(idOf(j), store.Read(string(idOf(j))))
		if !live.exists() || store.Objects[string(idOf(j))].Fields["peer"] != string(idOf(i)) {
			continue
		}
		// The state of a tainted or forgotten resource is never planned, and a stale one is of no use.
		shown := counts(j) && (!c.tainted || c.action == remove) && !c.forgotten && c.prior.Name == live.Name && c.prior.Peer == live.Peer
		if !shown || c.config.Name == live.Name && c.config.Peer == live.Peer {
			names = append(names, live.Name)
		}
	}
	return names
}

var (
	notEmpty    = regexp.MustCompile(`deletes net "(\w+)", which is not empty`)
	namedMember = regexp.MustCompile(`member "(\w+)"`)
)

// wrongWarnings lists what is wrong with the findings of Empty. Each must be a warning of the plan, come
// after a full wait, and name only members that stay as far as Terraform had shown by then.
func (r *run) wrongWarnings() (found []string) {
	for _, q := range r.requests {
		for _, d := range q.diagnostics {
			parent := notEmpty.FindStringSubmatch(d.Summary)
			if parent == nil {
				continue
			}
			i := slices.IndexFunc(r.changes, func(c change) bool { return c.live.Name == parent[1] })
			planned := func(j int) bool {
				return slices.ContainsFunc(r.requests, func(p *request) bool {
					return p.node.resource == j && p.method == "plan" && !p.applying && !p.failed() && p.end.Before(q.end)
				})
			}
			staying := r.stayingMembers(i, planned)
			_, held, _ := strings.Cut(d.Detail, "It still holds")
			for _, named := range namedMember.FindAllStringSubmatch(held, -1) {
				if !slices.Contains(staying, named[1]) {
					found = append(found, fmt.Sprintf("wrong warning: %s leaves %s", named[1], parent[1]))
				}
			}
			if waited := q.end.Sub(q.start) >= idle || r.said(false, "ERROR") || r.waitedBefore(q); isError(d) || q.applying || !waited {
				found = append(found, "not a warning after a wait: "+d.Summary)
			}
		}
	}
	return found
}
