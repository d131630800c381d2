// Package oracle holds only tests. They search for harm that checks do, with a
// seeded random walk through the real CLI.
//
// # The property
//
// Each step edits a small configuration, or the API behind Terraform's back, and
// applies it with TF_PREFLIGHT=off. The API enforces references, unique names and
// a quota. If that apply succeeds, the step is repeated from the same start with
// checks on: as a plain apply, from a saved plan, or from a plan saved with checks
// off. It must succeed too, and leave the same API content and state.
//
// The provider is a wrapped mux, with an SDKv2 and a Framework type for each kind
// of object. Some resources use a second alias, for the same API.
//
// An apply that only wins a race proves nothing. So before a difference counts as
// a violation, the unchecked apply is repeated once for each write whose place in
// the order matters, with the API holding that write back. All must end the same.
//
// One rejection that docs/limits.md admits is counted apart: a name or a quota's
// room moves, and its old holder is in another alias or depends on the new one.
//
// # The tally
//
// If the unchecked apply fails, the step is planned with checks on. That plan flags
// the failure if it has any error, or a warning about what the API has refused.
//
// The API's refusal and the unchecked plan put the failure in a class: foreseeable,
// a limit that docs/limits.md lists, or unforeseeable but not listed there. An
// apply with several failures gets the first of foreseeable, not listed and listed.
// A run with 50 foreseeable ones fails unless 90% of them are flagged.
//
// # Running it
//
// A plain go test walks a few seeds. This walks many, and prints the report:
//
//	go test ./internal/tests/oracle -v -run Walk -timeout 0 -parallel 4 -seeds 100 -steps 12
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
//   - A rule of the API is a refusal in cloud.Store, a check in kind.checks and a
//     case in failure.explain.
package oracle
