package schema

// Derived is an attribute that is computed from others, such as the namespace inside a manifest, or one
// part of a composite id. Only the checks see it: it is in no schema and no state.
//
// You can use its name like that of a real attribute: as a rule's input, a parent, a quota's amount or
// scope, in Exposes, and in a list of checks to skip.
//
// Its sources are the attributes in From. It is unknown if a source is unknown, and sensitive if a
// source is sensitive. It counts as unchanged if the prior state gives the same value.
type Derived struct {
	// From lists the paths of the real attributes that Value may read. Findings point at the first.
	From []string

	// Value returns a string, an int, a slice of them, or nil for none. It reads its sources with
	// [RuleInput.Get] and [RuleInput.IsSet], and is not called if all are unset.
	//
	// It must be quick and make no request. It is also called with prior states, so it must
	// understand what a StateFunc stores. Return nil for a source that cannot be parsed. A panic
	// is reported as the provider's bug, and leaves the value unknown.
	Value func(RuleInput) any

	// The other fields are as in [Schema]. A validator gets a slice as a whole, so put it inside
	// validation.Each; Provides and Changes apply to each element.
	NetworkValidators []NetworkValidator
	Provides          string
	ProvidesIn        []string
	Exposes           []string
	Changes           string
}
