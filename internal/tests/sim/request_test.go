package sim_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/vmihailenco/msgpack/v5"
)

// message is what a request says. The protocol has no address for a resource.
type message struct {
	method      string
	prior, next net
	private     string
}

func (m message) String() string {
	return fmt.Sprintf("%s %v%s", m.method, m.prior, when(m.method == "plan" || m.method == "apply", fmt.Sprint(" -> ", m.next)))
}

// request is one step of a node, and its answer.
type request struct {
	message
	node     *node
	step     step
	applying bool
	latency  time.Duration // of each read or write that the provider makes for it
	delay    time.Duration
	identity *tfprotov5.ResourceIdentityData

	start, end  time.Time
	sentByEnd   int          // how many of the run's requests had been sent when this one was answered
	worked      atomic.Int64 // for how long the provider has read and written for it
	interrupted bool
	state       net
	newPrivate  []byte
	diagnostics []*tfprotov5.Diagnostic
}

type requestKey struct{}

// requestOf returns the request that a provider is working on. It is nil if the real CLI has sent that.
func requestOf(ctx context.Context) *request {
	q, _ := ctx.Value(requestKey{}).(*request)
	return q
}

func isError(d *tfprotov5.Diagnostic) bool { return d.Severity == tfprotov5.DiagnosticSeverityError }

func (q *request) failed() bool { return slices.ContainsFunc(q.diagnostics, isError) }

// held is what Terraform keeps of a resource between requests, and in the saved plan.
type held struct {
	state, planned          net
	deleted                 net // the prior state in the plan of a delete
	private, plannedPrivate string
}

func storedPrivate(id netID) string { return fmt.Sprintf(`{"stored":%q}`, id) }

func (h *held) keep(q *request) {
	switch q.method {
	case "upgrade":
		h.state = q.state
	case "import", "read":
		h.state, h.private = q.state, string(q.newPrivate)
	case "plan":
		h.planned, h.plannedPrivate, h.deleted = q.state, string(q.newPrivate), when(q.step == planDelete, q.prior)
	}
}

// next returns the request that a node would send now.
func (r *run) next(n *node) *request {
	h, c, step := r.held[n.resource], r.resources[n.resource], n.steps[n.sent]
	m := message{method: strings.Fields(string(step))[0]}
	if c.nameUnknown && !r.applying {
		c.config.Name = unknown
	}
	switch step {
	case upgrade:
		m.prior = h.state
	case importObject:
		m.prior.ID = idOf(n.resource)
	case readData:
		m.method, m.prior = "data", c.config
	case read, planDelete:
		m.prior, m.private = h.state, h.private
	case planPrior:
		m.prior, m.next, m.private = h.state, c.config.withID(h.state.ID), h.private
	case planGone:
		m.next, m.private = c.config, h.private
	case planNew:
		m.next = c.config
	case planSecond:
		m.next, m.private = c.config, h.plannedPrivate
	case applyCreate:
		m.next, m.private = h.planned, h.plannedPrivate
	case applyUpdate:
		m.prior, m.next, m.private = h.state, h.planned, h.plannedPrivate
	case applyDelete:
		m.prior, m.private = cmp.Or(h.deleted, h.state), cmp.Or(when(r.cli == pulumi, h.private), h.plannedPrivate)
	}
	q := &request{message: m, node: n, step: step, applying: r.applying, delay: c.delay}
	// A delete has no identity, since a replacement's plan and a mux's plan of a delete return none.
	if r.identities && step != applyDelete {
		q.identity = m.prior.ID.identity()
	}
	return q
}

func configure(ctx context.Context, server tfprotov5.ProviderServer, cli release, unknownBlock bool) {
	block := map[string]any{"token": "known"}
	if unknownBlock {
		block["token"] = unknownValue
	}
	must(server.GetProviderSchema(ctx, &tfprotov5.GetProviderSchemaRequest{}))
	resp := must(server.ConfigureProvider(ctx, &tfprotov5.ConfigureProviderRequest{
		TerraformVersion: cmp.Or(when(cli == pulumi, "1.0.0+pulumi-terraform-bridge"), "1.11.4"),
		Config:           &tfprotov5.DynamicValue{MsgPack: must(msgpack.Marshal(block))},
	}))
	if slices.ContainsFunc(resp.Diagnostics, isError) {
		panic(resp.Diagnostics[0])
	}
}

func (q *request) send(ctx context.Context, server tfprotov5.ProviderServer) {
	// As with gRPC, a request's context ends with its answer.
	ctx, cancel := context.WithCancel(context.WithValue(ctx, requestKey{}, q))
	defer cancel()
	private := when(q.private != "", []byte(q.private))
	q.start = time.Now()
	switch q.method {
	case "other":
		time.Sleep(q.delay)
	case "upgrade":
		resp := must(server.UpgradeResourceState(ctx, &tfprotov5.UpgradeResourceStateRequest{TypeName: typeName, RawState: &tfprotov5.RawState{JSON: must(json.Marshal(q.prior))}}))
		q.state, q.diagnostics = decode(resp.UpgradedState), resp.Diagnostics
	case "import":
		resp := must(server.ImportResourceState(ctx, &tfprotov5.ImportResourceStateRequest{TypeName: typeName, ID: string(q.prior.ID)}))
		q.state, q.newPrivate, q.diagnostics = decode(resp.ImportedResources[0].State), resp.ImportedResources[0].Private, resp.Diagnostics
	case "read":
		resp := must(server.ReadResource(ctx, &tfprotov5.ReadResourceRequest{
			TypeName: typeName, CurrentState: q.prior.encode(), Private: private, CurrentIdentity: q.identity,
		}))
		q.state, q.newPrivate, q.diagnostics = decode(resp.NewState), resp.Private, resp.Diagnostics
	case "data": // a check block turns its errors into warnings
		q.diagnostics = must(server.ReadDataSource(ctx, &tfprotov5.ReadDataSourceRequest{TypeName: typeName, Config: q.prior.encode()})).Diagnostics
		for _, d := range q.diagnostics {
			d.Severity = tfprotov5.DiagnosticSeverityWarning
		}
	case "plan":
		resp := must(server.PlanResourceChange(ctx, &tfprotov5.PlanResourceChangeRequest{
			TypeName: typeName, PriorState: q.prior.encode(), ProposedNewState: q.next.encode(), Config: q.next.withID("").encode(), PriorPrivate: private,
			PriorIdentity: q.identity,
		}))
		q.state, q.newPrivate, q.diagnostics = decode(resp.PlannedState), resp.PlannedPrivate, resp.Diagnostics
		if q.step == planSecond && !q.failed() { // Terraform drops these warnings
			q.diagnostics = nil
		}
	case "apply":
		q.diagnostics = must(server.ApplyResourceChange(ctx, &tfprotov5.ApplyResourceChangeRequest{
			TypeName: typeName, PriorState: q.prior.encode(), PlannedState: q.next.encode(), Config: q.next.withID("").encode(), PlannedPrivate: private,
			PlannedIdentity: q.identity,
		})).Diagnostics
	}
	q.end = time.Now()
}

func walkName(applying bool) string { return cmp.Or(when(applying, "apply"), "plan") }

// script lists a run's requests, with their times and diagnostics.
func (r *run) script() string {
	var b strings.Builder
	for _, q := range r.requests {
		fmt.Fprintf(&b, "%-5s %6.3f-%6.3f r%d %v\n", walkName(q.applying),
			q.start.Sub(r.began).Seconds(), q.end.Sub(r.began).Seconds(), q.node.resource, q.message)
		for _, d := range q.diagnostics {
			fmt.Fprintf(&b, "\t%v: %s\n", d.Severity, d.Summary)
		}
	}
	return b.String()
}
