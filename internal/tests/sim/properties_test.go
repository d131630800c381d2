package sim_test

import (
	"slices"
	"strings"
)

// violations returns a line for each property that the run breaks.
func (r *run) violations() []string {
	return slices.Concat(r.wrongErrors(), r.wrongWarnings(), r.missedMistakes(), r.wrongWrites(), r.wrongDeletes(), r.wrongWaits())
}

// wrongErrors lists the errors of a run that would be sound without checks.
func (r *run) wrongErrors() (found []string) {
	for _, q := range r.requests {
		for _, d := range q.diagnostics {
			switch {
			case !isError(d):
			case strings.Contains(d.Summary, noVerdict):
				found = append(found, when(!r.mayGetNoVerdict(q), []string{"gave up: " + d.Summary + " " + d.Detail})...)
			case !r.justified(d.Summary) && !r.holderCameLate(q, d.Summary) && !r.stateWasStale(d.Summary):
				found = append(found, "wrong error: "+d.Summary)
			}
		}
	}
	return found
}

// noVerdict is in the summary of a check that has got no answer.
const noVerdict = "was not checked"

// mayGetNoVerdict reports whether the gate may refuse a request for want of an answer. One failed
// request is no reason.
func (r *run) mayGetNoVerdict(q *request) bool {
	if q.method != "apply" {
		return false
	}
	return q.interrupted || r.gateMayLackAnAnswer() || r.identityWasLost(q)
}

// justified reports whether an error may be given. One about an old object must be true of the object
// that it names. Any other needs an apply that fails or is a race.
func (r *run) justified(summary string) bool {
	for i, c := range r.changes {
		about := func(what string) bool { return strings.Contains(summary, string(idOf(i))+" "+what) }
		switch {
		case about(string(shrinks)):
			return c.prior.Pinned && c.config.Size < c.prior.Size
		case !about("is protected") && !about("is pinned"):
		case c.forgotten: // a new resource with its name looks like its replacement
			return r.canBeRefused(r.changes, "")
		case about("is protected"):
			return c.deletes() && (c.guarded() || r.api.overwrote(idOf(i)))
		default:
			return c.action == replace && c.prior.Pinned
		}
	}
	if strings.Contains(summary, "already exists") && r.said(true, "is gone") { // but the API had only failed to find it
		return true
	}
	return !strings.Contains(summary, "Provider bug") && r.canBeRefused(r.changes, "")
}

// said reports whether the summary and detail of some diagnostic of a walk have all the texts.
// An error starts with "ERROR", and a warning with "WARNING".
func (r *run) said(applying bool, texts ...string) bool {
	return slices.ContainsFunc(r.requests, func(q *request) bool { return q.applying == applying && q.says(texts...) })
}

func (q *request) says(texts ...string) bool {
	for _, d := range q.diagnostics {
		all := d.Severity.String() + " " + d.Summary + " " + d.Detail
		if !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(all, text) }) {
			return true
		}
	}
	return false
}
