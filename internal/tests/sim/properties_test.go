package sim_test

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

// idle is how long the host waits for a request that may settle a question.
const idle = 3 * time.Second

// violations returns a line for each property that the run breaks.
func (r *run) violations() []string {
	return slices.Concat(r.wrongErrors(), r.wrongWarnings(), r.lostObjects(), r.missedMistakes(), r.uncalledRules(), r.secondWaiter())
}

// wrongErrors lists the errors of a run that would be sound without checks.
func (r *run) wrongErrors() (found []string) {
	for _, q := range r.requests {
		for _, d := range q.diagnostics {
			if isError(d) && !r.justified(d.Summary) && !r.holderCameLate(q, d.Summary) && !r.stateWasStale(d.Summary) {
				found = append(found, "wrong error: "+d.Summary)
			}
		}
	}
	return found
}

// justified reports whether an error may be given. A guard's must be true of the object that it
// names. Any other needs an apply that fails or is a race.
func (r *run) justified(summary string) bool {
	for i, c := range r.changes {
		id := string(idOf(i))
		protected, pinned := strings.Contains(summary, id+" is protected"), strings.Contains(summary, id+" is pinned")
		switch {
		case !protected && !pinned:
		case c.forgotten: // a new resource with its name looks like its replacement
			return r.canBeRefused(r.changes, "")
		case protected:
			return c.deletes() && c.live.Protected
		default:
			return c.action == replace && c.prior.Pinned
		}
	}
	return !strings.Contains(summary, "Provider bug") && r.canBeRefused(r.changes, "")
}

func (r *run) lostObjects() (found []string) {
	r.api.Edit(func(store *cloud.Store) {
		for i, c := range r.changes {
			if c.live.Protected && store.Read(string(idOf(i))) == nil {
				found = append(found, fmt.Sprintf("guarded object deleted: %s", idOf(i)))
			}
		}
	})
	return found
}

// uncalledRules lists the creates and deletes that reached the API with no call of their rule.
func (r *run) uncalledRules() (found []string) {
	var due []ruleCall
	for _, req := range r.api.Requests(cloud.Endpoint{Op: cloud.Create}) {
		due = append(due, ruleCall{"dry_run", req.Fields["name"]})
	}
	for _, req := range r.api.Requests(cloud.Endpoint{Op: cloud.Delete}) {
		if slices.ContainsFunc(r.changes, func(c change) bool { return c.live.exists() && string(c.prior.ID) == req.Key }) {
			due = append(due, ruleCall{"protected", req.Key})
		}
	}
	for _, call := range due {
		if _, ok := r.api.ruleCalls.Load(call); !ok && (call.rule != "dry_run" || !r.inputWasInDoubt(call.key, true)) {
			found = append(found, fmt.Sprintf("rule not called: %s for %s", call.rule, call.key))
		}
	}
	return found
}

// secondWaiter takes a request to wait once it has been open for longer than its work can explain. Any
// number may wait at the gate.
func (r *run) secondWaiter() []string {
	var waits [][2]time.Time
	for _, q := range r.requests {
		from := q.start
		if busy := q.busyUntil.Load(); busy != nil {
			from = *busy
		}
		if from = from.Add(3*r.lookup + 100*time.Millisecond); q.method == "apply" || q.step == otherWork || !from.Before(q.end) {
			continue
		}
		if slices.ContainsFunc(waits, func(w [2]time.Time) bool { return w[0].Before(q.end) && from.Before(w[1]) }) {
			return []string{fmt.Sprintf("two requests wait: r%d is one", q.node.resource)}
		}
		waits = append(waits, [2]time.Time{from, q.end})
	}
	return nil
}

// said reports whether the summary and detail of some diagnostic of a walk have all the texts.
// An error starts with "ERROR", and a warning with "WARNING".
func (r *run) said(applying bool, texts ...string) bool {
	for _, q := range r.requests {
		for _, d := range when(q.applying == applying, q.diagnostics) {
			all := fmt.Sprint(d.Severity, " ", d.Summary, " ", d.Detail)
			if !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(all, text) }) {
				return true
			}
		}
	}
	return false
}
