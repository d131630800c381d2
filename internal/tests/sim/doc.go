// Package sim holds only tests. They drive the real host in process, on a simulated clock,
// with a scheduler that follows Terraform's rules. They use only the public API and the protocol.
//
// A scenario is a state, the API's content and a configuration. A run is its plan and its
// apply, each with a new server. A step is one request about a resource.
//
// # The properties
//
//   - No error unless the apply fails or is a race. That is decided without the host, by
//     trying every order of the writes that the apply graph allows. A guard's error must be
//     true of the object that it names.
//   - No protected object is deleted, although the API would allow it.
//   - No check vanishes. A mistake that the plan can foresee gets a diagnostic about it, and
//     no create or delete reaches the API unless its rule has been called.
//   - The warning that a deleted net is not empty names only members that stay.
//   - At most one request waits at a time.
//
// Four known limits break these properties. Runs that meet one are counted apart, and -v prints
// how many:
//
//   - The host has waited in full, and Terraform has not yet sent the resource that gives a name,
//     a port or a quota's room back, although the apply would delete its object first.
//   - Under -refresh=false, an error is true of the state but not of the API.
//   - A rule about a whole new object does not run while its name or its peer is in doubt.
//   - The request that waits is a replacement's second plan, whose warnings Terraform drops.
//
// # The runs
//
// Small scenarios run in every order of their requests. Larger ones run in seeded orders with
// seeded latencies, for 100,000 steps; -short leaves a tenth. A few with hundreds of resources
// measure what waiting costs. Traces from the real CLI check the scheduler: it must be able to
// send the same requests in the same order, with the same values and private data. That shows
// that it allows what the CLI does, not that it allows nothing else.
//
// A failure prints the scenario, a script of its requests and the command that replays its seed.
// This runs ten times as much:
//
//	go test ./internal/tests/sim -v -timeout 0 -scale 10
//
// Beyond that, the seeds 80491 and 83948 fail. In each, a guard has rightly stopped the run, and a second
// message about the same object is wrong.
//
// # Extending it
//
//   - An attribute is a field of net, and an entry in sdkProvider and scenario.hcl.
//   - A check is an entry in allChecks. What it foresees is a refusal in answer, and a case in
//     run.missedMistakes. Races follow from the refusal.
//   - A way to change a configuration is an entry in edits.
package sim
