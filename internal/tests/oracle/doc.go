// Package oracle holds only tests. They search for harm that checks do, with a
// seeded random walk through the real CLI.
//
// # The properties
//
// Each step edits a small configuration, or the API behind Terraform's back, and
// applies it with TF_PREFLIGHT=off. The API enforces references, unique names and
// a quota. The step is then repeated from the same start with checks on: as a
// plain apply, from a saved plan, or from a plan saved with checks off.
//
//   - No guarded object is deleted. Only a rule protects it; the API does not.
//   - Otherwise, what applies without checks applies with them, and leaves the
//     same API content and state. So an error is justified only if the apply
//     fails or is a race. No documented limit excuses one.
//
// The provider is a wrapped mux, with an SDKv2 and a Framework type for each kind
// of object. Each has a delete guard and a dry run. Some resources use a second
// alias, for the same API, and some wait for another provider's slow data source.
// A third provider has no checks, and creates users and nets that the first one names.
//
// An apply that only wins a race proves nothing. So before a difference counts as
// a violation, the unchecked apply is repeated once for each write whose place in
// the order matters, with the API holding that write back. All must end the same.
//
// # The tally
//
// If the unchecked apply fails, the step is planned with checks on. That plan flags
// the failure if an error or a warning gives the API's reason, for the same name
// or quota. A step that would delete a guarded object is left out.
//
// The API's refusal and the unchecked plan put the failure in a class: foreseeable,
// a limit that the documentation lists, or unforeseeable but not listed. An apply
// with several failures gets the first of foreseeable, not listed and listed. The
// report's last row has the share of all failing applies that are flagged.
//
// A run fails unless 90% of its foreseeable failures are flagged. So that a short
// run has enough of them, every second step is steered: it makes one of a few
// mistakes. Measure shares with -steer=false, since those are easy to flag.
//
// # Running it
//
// A plain go test walks a few seeds. This walks many, and prints the report:
//
//	go test ./internal/tests/oracle -v -run Walk -timeout 0 -steer=false -seeds 100 -steps 12
//
// -first sets the first seed, and -every-way tries all three ways at each step
// instead of one. -misses prints the failures that are neither flagged nor listed.
// TF_ACC_TERRAFORM_PATH selects the CLI. A violation is printed with its seed,
// step, diagnostics and both configurations. The seed repeats the walk, unless
// the machine is so busy that a race ends differently.
//
// Reduce a violation to an archive in testdata, which TestCases runs.
//
// # Extending it
//
//   - A kind of object, or another resource type for one, is an entry in kinds.
//     The API, the provider and the edits follow that table.
//   - An edit is an entry in edits. One that needs a new argument adds a field to
//     block and a line to config.body.
//   - A rule of the API is a refusal in api.do, a check in kind.checks, an entry
//     in phrases and a case in failure.explain.
package oracle
