// Package sim holds only tests. They drive the real host in process, on a simulated clock,
// with a scheduler that follows Terraform's rules. They use only the public API and the protocol.
//
// A scenario is a state, the API's content and a configuration. A run is its plan and its
// apply, each with a new server. A step is one request about a resource.
//
// # The properties
//
//   - The provider never gets a create or an update that a check objects to. That is judged by the
//     API's content, when the change arrives and when it is made. run.mayPass lists the exceptions.
//   - The provider never gets a delete unless the guard has passed it in the same request, and
//     never that of a protected object. The read before it has the identity and the private data.
//   - No error unless the apply fails or is a race, or the gate got no verdict although it tried
//     again. That is decided without the host, by trying every order of the writes that the apply
//     graph allows. A guard's error must be true of the object that it names.
//   - No check vanishes. A mistake that the plan can foresee gets a diagnostic about it, and no
//     create reaches the provider unless its rule has been called or has given way to a warning.
//   - The warning that a deleted net is not empty names only members that stay.
//   - At most one plan waits at a time, and none once the apply has begun. Nothing waits for more
//     than 3 s in which nothing happens. Plans wait in vain once, or twice to avoid an error, and the
//     gate once.
//
// Five known limits break these properties. Runs that meet one are counted apart, and -v prints
// how many:
//
//   - The host has waited in full, and Terraform has not yet sent the resource that gives a name,
//     a port or a quota's room back, although the apply would delete its object first.
//   - Under -refresh=false, an error is true of the state but not of the API.
//   - The request that waits is a replacement's second plan, whose warnings Terraform drops.
//   - The plan cannot tie a tainted object to its successor, so the read before its delete lacks
//     the identity. If that read finds nothing, a sound delete is refused.
//   - Every read before a delete says that the object is gone, and the stored state does not show
//     that it is protected.
//
// # The runs
//
// Small scenarios run in every order of their requests. Larger ones run in seeded orders with
// seeded latencies, for 80,000 steps; -short leaves a tenth. In half of those, more is left for
// the gate: names are unknown, locks are set after the plan, the API enforces nothing, is slow or
// fails, and the apply is interrupted. Scripted cases pin what the gate does about each of these,
// and about clients that plan a resource twice. A few scenarios with hundreds of resources
// measure what waiting costs. Traces from the real CLI check the scheduler: it must be able to
// send the same requests in the same order, with the same values and private data. That shows
// that it allows what the CLI does, not that it allows nothing else.
//
// A failure prints the scenario, a script of its requests and the command that replays its seed.
// This runs ten times as much:
//
//	go test ./internal/tests/sim -v -timeout 0 -scale 10
//
// # Extending it
//
//   - An attribute is a field of net, and an entry in sdkProvider and scenario.hcl.
//   - A check is an entry in allChecks. What it foresees is a refusal in answer, a line in
//     write.noteObjections, and a case in run.missedMistakes. Races follow from the refusal.
//   - A way to change a configuration is an entry in edits.
//   - A way for the API to misbehave is a field of fault, and an entry in harden.
package sim
