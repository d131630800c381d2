// Package oracle holds only tests. They search for harm that checks do, with a
// seeded random walk through the real CLI.
//
// # The property
//
// Each step edits a small configuration, or the API behind Terraform's back, and
// applies it with TF_PREFLIGHT=off. The API enforces references and unique names.
// If that apply succeeds, the step is repeated from the same start with checks
// on: as a plain apply, from a saved plan, or from a plan saved with checks off.
// It must succeed too, and leave the same API content and state.
//
// An apply that only wins a race proves nothing. So before a difference counts as
// a violation, the unchecked apply is repeated once for each write whose place in
// the order matters, with the API holding that write back. All must end the same.
//
// If the unchecked apply fails, the step is planned with checks on. The report
// gives the share of such plans that had an error, or else a warning, by the API's
// reason and by whether a provider could foresee it. Any finding counts, even one
// about another mistake in the same step.
//
// # Running it
//
// A plain go test walks a few seeds. This walks many, and prints the report:
//
//	go test ./internal/tests/oracle -v -run Walk -timeout 0 -parallel 4 -seeds 100 -steps 12
//
// -first sets the first seed, and -every-way tries all three ways at each step
// instead of one. TF_ACC_TERRAFORM_PATH selects the CLI. A violation is printed
// with its seed, step, diagnostics and both configurations. The seed repeats the
// walk, unless the machine is so busy that a race ends differently.
//
// Reduce a violation to an archive in testdata, which TestCases runs.
//
// # Extending it
//
//   - A kind of object, or another resource type for one, is an entry in kinds.
//     The API, the provider and the edits follow that table.
//   - An edit is an entry in edits. One that needs a new argument, such as a
//     provider alias, adds a field to block and a line to config.body.
//   - A rule of the API, such as a quota, is a refusal in store.apply and a case
//     in failure.explain.
package oracle
