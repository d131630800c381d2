// Package reportfile is the file that TF_PREFLIGHT_REPORT names. It has one JSON object on each line.
// docs/report.md describes the format, which later releases must still read.
package reportfile

import "encoding/json"

// Version is the format that this release writes.
const Version = 2

// Line is the outcome of one check on one value. In an audit it may be an event instead.
type Line struct {
	V    int    `json:"v"`
	Time string `json:"time"` // RFC 3339
	// Run is equal for the lines of one configured provider: one alias, in one plan or apply.
	Run string `json:"run"`
	// Change is equal within a run for the lines about one resource.
	Change uint64 `json:"change,omitempty"`
	// Event is empty for an outcome.
	Event Event `json:"event,omitempty"`

	// Type is "provider" for the provider block. Any other is a resource's, unless one of the three
	// flags is set.
	Type       string `json:"type"`
	DataSource bool   `json:"data_source,omitempty"`
	Ephemeral  bool   `json:"ephemeral,omitempty"`
	ActionType bool   `json:"action_type,omitempty"`
	// Name is that of the resource's object, if it has one that is no secret.
	Name string `json:"name,omitempty"`
	// Path is the place of the value, such as disk[0].type. It is empty for the whole resource.
	Path string `json:"path"`
	// Check is the attribute or rule by which the check is skipped.
	Check   string  `json:"check,omitempty"`
	Outcome Outcome `json:"outcome,omitempty"`
	// Code is empty if the check has passed.
	Code   string `json:"code"`
	Reason string `json:"reason"`
	// DurationMS is how long the check waited for its answers.
	DurationMS int64  `json:"duration_ms,omitempty"`
	Quota      *Quota `json:"quota,omitempty"`
	// Demoted means that the outcome is Warned only because the settings list the check as a warning.
	Demoted bool `json:"demoted,omitempty"`
	// Audit means that nothing blocks. Rejected then stands for what would have been an error.
	Audit bool `json:"audit,omitempty"`

	// Action is "create", "update" or "delete". A replacement is planned as a create, and applied as a
	// delete and a create. A data source, an ephemeral resource or an action has only Use.
	Action string `json:"action,omitempty"`
	// Traits are hashes of what is known of the change, for Planned and Applied. All those of a plan
	// come again in the apply of that plan.
	Traits []string `json:"traits,omitempty"`
	// Failed means that an Applied change has failed, or that a kind was wrong when it was Probed.
	Failed bool `json:"failed,omitempty"`
	// Declarations are the checks of the type, and Provides the kinds of its objects, for Declared.
	Declarations []Declaration `json:"declarations,omitempty"`
	Provides     []string      `json:"provides,omitempty"`
	// Checks stands for Declarations in format 1, which has only their names.
	Checks []string `json:"checks,omitempty"`
	// Kind is the kind that was Probed, and Key what it was asked for.
	Kind string `json:"kind,omitempty"`
	Key  Key    `json:"key,omitempty"`
}

// Use is the Action of reading a data source, opening an ephemeral resource or invoking an action.
const Use = "use"

// Declaration says what an audit must show to prove the checks of one attribute, or one rule.
type Declaration struct {
	Check string `json:"check"`
	// Kinds are all that it asks about.
	Kinds []string `json:"kinds,omitempty"`
	// Exists and Available mean that it demands this of a name. A mere condition has neither.
	Exists    bool `json:"exists,omitempty"`
	Available bool `json:"available,omitempty"`
	// Warns means that no answer of its kinds can make it an error.
	Warns bool `json:"warns,omitempty"`
}

// Key says which key a kind was asked for. Format 1 has none: there it is NewKey after a create, and
// OldKey after a delete.
type Key string

// The keys. A kind must find the first two, and miss the others.
const (
	NewKey    Key = "new"     // of an object just created or renamed
	NamedKey  Key = "named"   // a value of the line's Check, which the API has just accepted
	OldKey    Key = "old"     // just given up by a delete or a rename
	MadeUpKey Key = "made_up" // like a real one, but of no object
)

// Outcome is how a check has ended.
type Outcome string

// The outcomes.
const (
	Passed     Outcome = "passed"
	Rejected   Outcome = "rejected"   // an error
	Warned     Outcome = "warned"     // a warning, which may be in the place of an error
	Postponed  Outcome = "postponed"  // the check runs at apply
	Skipped    Outcome = "skipped"    // it does not run
	Unanswered Outcome = "unanswered" // the API gave no answer, or a bug that is no error kept it from being asked
)

// Event is something other than an outcome that an audit records.
type Event string

// The events.
const (
	// Declared lists the checks of a type, so that those which never ran can be found.
	Declared Event = "declared"
	// Planned follows the outcomes of a resource's plan. The apply plans each change again.
	Planned Event = "planned"
	// Applied has the Change of the plan at apply, or of the outcomes just before a delete or a Use.
	Applied Event = "applied"
	// Probed says whether a kind gave the right answer about a Key, just after a change.
	Probed Event = "probed"
)

// Quota is what a run needs of one limit so far. The last line about a limit has its total.
type Quota struct {
	Name  string `json:"name"`
	Scope string `json:"scope,omitempty"`
	// Need and Free are left out if a secret is part of the total.
	Need json.Number `json:"need,omitempty"`
	Free json.Number `json:"free,omitempty"`
}
