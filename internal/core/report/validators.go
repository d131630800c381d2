package report

// The causes for which the checks of a validator in a Framework schema never run.
const (
	UncollectedValidator = "the schema has a framework.Validator, but the wrapper's Config does not come from framework.Config for this provider, so its checks never run"
	NestedValidator      = "a framework.Validator is inside another validator, so its checks never run; list it directly, and use validation.Each for elements or validation.AnyOf for alternatives"
	ComputedValidator    = "a framework.Validator is on an attribute that is only computed, so its checks never run"
	UnsupportedValidator = "the schema has a framework.Validator, but list resources and state stores cannot have checks"
)
