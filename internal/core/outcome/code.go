package outcome

import "github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"

// Code says what a finding is about. Users match on codes, so none may ever change.
type Code string

// The codes of errors and warnings.
const (
	Missing      Code = "missing"    // a name does not exist
	MissingYet   Code = "not_yet"    // it does not exist, but a planned object may be the one
	Taken        Code = "taken"      // a name exists already
	Duplicate    Code = "duplicate"  // two resources want one name
	ChangesHands Code = "handover"   // one resource gives up a name that another wants
	Dangling     Code = "dangling"   // the plan gives up a name that a resource refers to
	NameKept     Code = "name_kept"  // a replacement needs the name that its old object still has
	OverQuota    Code = "quota"      // the plan needs more than is free
	NotEmpty     Code = "not_empty"  // the plan deletes an object that still holds others
	Invalid      Code = "invalid"    // an author's check objects to a value
	ByRule       Code = "rule"       // an author's rule objects
	NoAnswer     Code = "unanswered" // the API failed, or was slow
	Denied       Code = "denied"     // the API will not answer
	ProviderBug  Code = "bug"
	NoClient     Code = "no_client" // the provider could not be configured yet
)

// ShownCodes are those of errors and warnings.
var ShownCodes = []string{
	string(Missing), string(MissingYet), string(Taken), string(Duplicate), string(ChangesHands), string(Dangling), string(NameKept), string(OverQuota),
	string(NotEmpty), string(Invalid), string(ByRule), string(NoAnswer), string(Denied), string(ProviderBug), string(NoClient),
}

// The codes of checks that run at apply.
const (
	Unknown   Code = "unknown"   // a value is not known yet
	Planned   Code = "planned"   // a value names an object that the plan creates or changes
	Postponed Code = "postponed" // the author's check has said so
)

// The codes of checks that do not run.
const (
	Off         Code = "off"
	Listed      Code = "listed" // by the user, to be skipped
	Unset       Code = "unset"
	Unchanged   Code = "unchanged"
	OwnName     Code = "own_name"
	OtherAction Code = "other_action" // a rule is about another kind of change
	Faulted     Code = "faulted"      // an input has a finding of its own
	StoredOnly  Code = "stored_only"  // the state lacks the value, or has only a StateFunc's result
	NoLookUp    Code = "no_lookup"    // a Kind's Arguments has none for the name
)

// Postpones reports whether a Pending finding with the code leaves the check for the apply.
func (c Code) Postpones() bool {
	return c == Unknown || c == Planned || c == Postponed || c == NoClient
}

// CodeOr returns the finding's code, or objection if it has none. If the author's code has wrapped the
// error, as with Warning, the finding's kind may no longer fit its code. The kind then decides.
func (f Finding) CodeOr(objection Code) Code {
	switch {
	case f.Kind == Bug:
		return ProviderBug
	case f.Kind == Unanswered && f.Code != Denied:
		return NoAnswer
	case f.Code != "" || f.Kind == Passed:
		return f.Code
	case f.Kind == Unsure: // a warning of a failure to ask
		return NoAnswer
	}
	return objection
}

// NotRun returns the finding for a check that did not run. The code says why.
func NotRun(code Code, why words.Text) []Finding {
	return []Finding{{Kind: Pending, Code: code, Message: why}}
}
