package audit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/internal/tally"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// Standing is what an audit has shown about a check or a kind.
type Standing int

// The standings, the most urgent first.
const (
	Wrong Standing = iota
	Unproved
	Proved
)

func (s Standing) String() string { return [...]string{"wrong", "unproved", "proved"}[s] }

// Verdict is a standing, why that is so, and what the author should do next. Next may be empty.
type Verdict struct {
	Standing     Standing
	Reason, Next words.Text
}

func verdict(s Standing, reason, next string) Verdict {
	return Verdict{s, words.Own(reason), words.Own(next)}
}

var oldFormat = verdict(Unproved, "A report of format 1 cannot prove it.", "Audit again.")

// OfKind returns the verdict of the first case that applies.
func (r *Result) OfKind(name string) Verdict {
	k := r.Kinds[name]
	if k == nil {
		k = &Kind{}
	}
	// No test can create an object of a catalogue, so there a value that the API has accepted stands in.
	found := k.foundNew > 0 || !r.provided[name] && k.foundNamed > 0
	neverMissed := k.missedMadeUp+k.missedDeleted+k.missedRenamed == 0
	switch {
	case k.MissedNew.Count > 0:
		return verdict(Wrong, "It did not find an object just created or renamed.", "Mend its Arguments or Find. If the API lags, raise TF_PREFLIGHT_TIMEOUT.")
	case k.FoundMadeUp.Count > 0:
		return verdict(Wrong, "It found a made-up key.", "Look keys up in a way that can miss.")
	case k.FoundRenamed.Count > 0:
		return verdict(Wrong, "It found the old name after a rename.", "Write a Find that compares the name which the API returns.")
	case k.FoundDeleted.Count > 0 && k.missedDeleted == 0: // one test may keep its object on purpose
		return verdict(Wrong, "It found every object that was just deleted.", "Write a Find that leaves deleted objects out.")
	case found && neverMissed && k.NoAnswerIfMissing.Count > 0:
		return Verdict{Wrong, quote("It never said \"missing\", but failed with", k.NoAnswerIfMissing), words.Own("Accept that error in NotFound or Find.")}
	case !found && k.NoAnswerIfThere.Count > 0:
		return Verdict{Unproved, quote("It got no answer:", k.NoAnswerIfThere), words.Own("Mend the look-up, or the tests' permissions.")}
	case !found && r.OldFormat:
		return oldFormat
	case !found && k.declined:
		return verdict(Unproved, "It looked no new name up, so it may find only duplicates.", "Give it a look-up, or decide on its checks yourself.")
	case !found && r.provided[name]:
		return verdict(Unproved, "It was asked for no object that a test created.", "Add a test that creates one.")
	case !found:
		return verdict(Unproved, "It found no value of a change that was applied.", "Add a test that names such an object.")
	case k.missedMadeUp == 0 && k.NoAnswerIfMissing.Count > 0:
		return Verdict{Unproved, quote("A made-up key got the error", k.NoAnswerIfMissing), words.Own("If that means \"missing\", accept it in NotFound or Find.")}
	case k.missedMadeUp == 0 && r.OldFormat:
		return oldFormat
	case k.missedMadeUp == 0:
		return verdict(Unproved, "It looked no made-up key up.", "Let Arguments look up keys like the real ones.")
	}
	return verdict(Proved, "It found a real object, and missed a made-up key.", "")
}

// quote ends a sentence with the first reason of a sample.
func quote(start string, errors tally.Sample) words.Text {
	return words.Sprintf("%s \"%s\".", words.Own(start), errors.Reasons[0].Text)
}

// afterFalseAlarm has the next step by the code of the false alarm.
var afterFalseAlarm = map[string]string{
	"missing":   "Give it the kinds or keywords that the API accepts, or keep it a warning.",
	"taken":     "Create adopts the object. Keep the check a warning, or leave it out.",
	"duplicate": "The API allows the name twice. Give the kind its Parents, keep the check a warning, or leave it out.",
}

// OfCheck returns the verdict of the first case that applies.
func (r *Result) OfCheck(key tally.Check) Verdict {
	c := r.Checks[key]
	if c == nil {
		return verdict(Unproved, "The audit does not have it.", "Serve it in the tests, and audit again.")
	}
	kindName, ofKind := r.worstKind(c)
	throughKind := Verdict{ofKind.Standing, words.Sprintf("Its kind %s is %s.", kindName, words.Own(ofKind.Standing.String())), words.Own("See the kind.")}
	d := c.Declaration
	switch {
	case ofKind.Standing == Wrong:
		return throughKind
	case c.FalseAlarmCount() > 0:
		return verdict(Wrong, "It rejected what the API accepted.", cmp.Or(afterFalseAlarm[c.falseCode], "Mend it, or keep it a warning."))
	case !c.HasJudged() && c.Unanswered.Count > 0:
		return Verdict{Unproved, quote("It never got an answer:", c.Unanswered), words.Own("Mend it, or the tests' permissions.")}
	case !c.HasJudged() && ofKind.Standing == Unproved && r.Kinds[kindName].declined:
		return throughKind
	case !c.HasJudged():
		return verdict(Unproved, "It never ran.", "Add a test that it applies to.")
	case d == nil && r.OldFormat:
		return oldFormat
	case d == nil:
		return verdict(Unproved, "An audit cannot prove a check in this place.", "Test it yourself.")
	case ofKind.Standing == Unproved:
		return throughKind
	case d.Available && !c.nameRefused:
		return verdict(Unproved, "The API refused no name in use, so Create may adopt it.", "Add a test that expects that error.")
	case !c.passedApplied:
		return verdict(Unproved, "It passed no change that was applied.", "Add a test that applies a value which it passes.")
	case d.Exists && !c.valueFound:
		return verdict(Unproved, "The API confirmed none of its values.", "Add a test that names an object which the kind finds.")
	}
	proved := verdict(Proved, "It passed a change that was applied.", "")
	if d.Available {
		proved.Reason = words.Own("It rejected a name in use, and that apply failed.")
	} else if d.Exists {
		proved.Reason = words.Own("Its kind found a value that the API accepted.")
	}
	if d.Warns {
		proved.Next = words.Own("It can be an error.")
	}
	return proved
}

// worstKind returns a proved verdict for a check without kinds.
func (r *Result) worstKind(c *Check) (name string, worst Verdict) {
	worst.Standing = Proved
	if c.Declaration == nil {
		return "", worst
	}
	for _, kind := range c.Declaration.Kinds {
		if v := r.OfKind(kind); v.Standing < worst.Standing {
			name, worst = kind, v
		}
	}
	return name, worst
}

// HasWrongError reports whether a check that is an error is wrong, itself or through a kind.
func (r *Result) HasWrongError() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(r.Checks)), func(c *Check) bool {
		_, ofKind := r.worstKind(c)
		return c.FalseAlarmCount() > c.FalseWarnings.Count || ofKind.Standing == Wrong && !c.Declaration.Warns
	})
}
