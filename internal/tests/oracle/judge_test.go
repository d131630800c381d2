package oracle_test

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

// A violation is a trial that breaks a property with checks on.
type violation struct {
	what string // a sentence that the way completes
	trial
	way                way
	unchecked, checked outcome
}

// judge returns the first way in which checks harm a trial that has applied
// without them, or nil. If the difference may come from a race, it says so instead.
func (r runner) judge(tr trial, unchecked outcome, ways []way) (_ *violation, race bool) {
	r.t.Helper()
	for _, w := range ways {
		checked := r.checked(tr, w)
		if !checked.failed() && unchecked.diff(checked.world) == "" || refusedToRiskAnObject(checked) {
			continue
		}
		// On a busy machine, a short delay may end before the rival write is sent.
		// So a long one has to confirm what would fail the test.
		if lostRaceForRoom(unchecked, checked) || !r.reliable(tr, unchecked, 300*time.Millisecond) || !r.reliable(tr, unchecked, 2*time.Second) {
			return nil, true
		}
		return &violation{"checks harm", tr, w, unchecked, checked}, false
	}
	return nil, false
}

// refusedToRiskAnObject reports whether a run has stopped before any write, and only because depends_on
// alone spoke for a value in a replacement. docs/limits.md lists that.
func refusedToRiskAnObject(o outcome) bool {
	otherError := func(d tfcli.Diagnostic) bool { return !strings.Contains(d.Detail, "the old object would be destroyed") }
	return len(o.Errors()) > 0 && !slices.ContainsFunc(o.Errors(), otherError) && len(o.writes) == 0
}

// lostRaceForRoom reports whether only the API's quota has stopped an apply, which
// had sent the same writes as one that succeeded. It may take several late writes
// to lose such a race, and reliable delays one at a time.
func lostRaceForRoom(won, lost outcome) bool {
	otherError := func(d tfcli.Diagnostic) bool {
		r, _ := refusalIn(d)
		return r.Reason != "over quota"
	}
	otherWrite := func(w write) bool {
		return !slices.ContainsFunc(won.writes, func(same write) bool { return same.String() == w.String() })
	}
	return len(lost.Errors()) > 0 && !slices.ContainsFunc(lost.Errors(), otherError) && !slices.ContainsFunc(lost.writes, otherWrite)
}

// reliable repeats an unchecked apply once for each write whose place matters,
// with that write as late as Terraform lets it be. All must end the same.
func (r runner) reliable(tr trial, first outcome, quiet time.Duration) bool {
	r.t.Helper()
	for i, w := range first.writes {
		if !placeMatters(tr, first, i) {
			continue
		}
		if again := r.unchecked(tr, delaying(w, quiet)); again.failed() || first.diff(again.world) != "" {
			return false
		}
	}
	return true
}

// placeMatters reports whether the API would end differently if later writes overtook write i.
func placeMatters(tr trial, o outcome, i int) bool {
	writes := slices.Clone(o.writes)
	for ; i+1 < len(writes); i++ {
		writes[i], writes[i+1] = writes[i+1], writes[i]
		s := storeAt(tr.epoch, tr.store)
		for _, w := range writes {
			if _, err := s.Answer(w); err != nil {
				return true
			}
		}
		if (world{store: s}).diff(world{store: o.store}) != "" {
			return true
		}
	}
	return false
}

func (v violation) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s %s, after %q with flags %q and taints %q\n", v.what, v.way, v.edits, v.flags, v.taints)
	fmt.Fprintf(&b, "-- diagnostics with checks on --\n")
	for _, d := range v.checked.Diagnostics {
		fmt.Fprintf(&b, "%s: %s\n", d.Address, d)
	}
	if !v.checked.failed() {
		fmt.Fprintf(&b, "-- end (-off +on) --\n%s", v.unchecked.diff(v.checked.world))
	}
	fmt.Fprintf(&b, "%s-- planned --\n%v\n", v.checked.Stderr, v.unchecked.actions())
	fmt.Fprintf(&b, "-- writes with checks off --\n%s-- writes with checks on --\n%s", lines(v.unchecked.writes), lines(v.checked.writes))
	fmt.Fprintf(&b, "-- API before --\n%s-- configuration after --\n%s", describe(v.store), v.text)
	return b.String()
}

func lines[T fmt.Stringer](items []T) string {
	var b strings.Builder
	for _, item := range items {
		fmt.Fprintln(&b, item)
	}
	return b.String()
}
