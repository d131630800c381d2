package server

import (
	"bytes"
	"context"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

type planRequest struct {
	Type                    string
	Config, Prior, Proposed *Encoded
	Private                 []byte
	// Extra means that the response is not for Terraform.
	Extra bool
}

var null = &Encoded{MsgPack: []byte{msgpcode.Nil}}

type planResponse struct {
	Planned          *Encoded
	Private          []byte
	RequiresReplace  []*tftypes.AttributePath
	Legacy           bool // the SDK made the plan
	Failed, Deferred bool
}

// plan is one request to plan a resource, on its way to being a change.
type plan struct {
	planRequest
	*trackedType
	session *session
	// token is when the change's first plan began. It goes into the mark.
	token flight.Tick
	// action is Create, Update or Delete until the inner server has answered, unless
	// this is known to be a replacement.
	action ledger.Action
	// second means that this is a replacement's second plan. successor is set if it is the
	// plan at apply of one whose old object is gone.
	second    bool
	successor ledger.Successor
	inner     func(context.Context, planRequest) planResponse

	begin  func() *ledger.Change // returns nil if the type has no checks
	change *ledger.Change
}

// plan calls the inner server, and returns the private data and the diagnostics to
// add to its response.
func (h *Host) plan(ctx context.Context, req planRequest, inner func(context.Context, planRequest) planResponse) ([]byte, []report.Diagnostic) {
	defer h.activity.begin()()
	s := h.session()
	p := &plan{planRequest: req, trackedType: h.lookUp(s, req.Type, false), session: s, action: ledger.Update, inner: inner}
	m, private := takeMark(req.Private)
	p.Private, p.token = private, flight.Now()
	switch {
	case req.Proposed.isNull():
		p.action = ledger.Delete
	case !req.Prior.isNull():
	case m.Token != 0:
		p.action, p.second, p.token = ledger.Replace, true, m.Token
	default:
		p.action, p.successor = ledger.Create, s.findSuccessor(req.Type, req.Config, false)
	}
	p.begin = sync.OnceValue(func() *ledger.Change { return p.beginChange(ctx) })
	call := h.call(s, req.Type, req.Config)
	call.plan, call.began = p, p.token

	resp := inner(call.attach(ctx), p.planRequest)
	if resp.Deferred { // it will be planned in a later round
		return resp.Private, nil
	}
	diags := append(p.finish(ctx, call, resp), h.unknownTypes(ctx, s, p.action != ledger.Delete && !bytes.Equal(req.Prior.packed(), req.Proposed.packed()))...)
	if !h.checks.Load() || resp.Failed || p.action == ledger.Delete {
		return resp.Private, diags
	}
	m = mark{Token: p.token}
	if req.Prior.isNull() {
		m.Successor = successorOf(req.Config, resp.Planned)
	}
	return m.put(resp.Private), diags
}

func (p *plan) id() string { return p.Prior.id() }

// beginChange enters the resource in the ledger, with the names that it proposes, so
// that checks know of those while the inner server is still planning.
func (p *plan) beginChange(ctx context.Context) *ledger.Change {
	book := p.session.Ledger
	if p.known() == nil || p.session.idle() {
		return nil
	}
	if first, ok := p.session.plans.Load(p.token); ok {
		p.change, _ = first.(*ledger.Change)
	} else if p.Prior.isNull() {
		p.change = book.Begin(p.name, nil)
	} else {
		p.change = book.Begin(p.name, new(stateFacts(ctx, p.session, p.trackedType, p.Prior)))
	}
	p.session.plans.Store(p.token, p.change)
	book.Expect(p.change, configFacts(ctx, p.session, p.trackedType, p.Proposed))
	return p.change
}

func (p *plan) checkByPath(ctx context.Context, call *Call, values reify.Plan) {
	for _, program := range p.declared {
		if !program.front.ByPath() || p.action == ledger.Delete || !call.Active(ctx) {
			continue
		}
		meta := call.host.meta(p.session, program.front)
		root := sync.OnceValue(func() *value.Value { return values.Object(program.Shape, program.Reads) })
		call.Check(ctx, eval.Subject{Meta: meta}, program.Root, root)
		call.IfReplaced(func(ctx context.Context) {
			call.Check(ctx, eval.Subject{Meta: meta, Unchanged: true}, program.Root, root)
		})
	}
}

// finish records the change, and returns the diagnostics of its checks.
func (p *plan) finish(ctx context.Context, call *Call, resp planResponse) []report.Diagnostic {
	if p.begin() != nil {
		p.checkByPath(ctx, call, p.record(ctx, call, resp))
	}
	p.forget(p.Prior)
	// A second plan that is sure to come checks every value as it will be sent, and reports
	// the errors. Terraform drops its warnings, so those must come from this one.
	first := p.action == ledger.Replace && !p.second && !resp.Failed
	if first {
		for _, check := range call.unchanged {
			check(ctx)
		}
	}
	if p.change != nil {
		p.checkEvent(ctx, call, resp)
	}
	if first {
		call.findings = slices.DeleteFunc(call.findings, call.blocks)
	}
	// The SDK's validators belong to the plan, not to validation, which also runs
	// beforehand with all variables unknown and would report twice.
	if p.session.Settings.ValidateKnownElements && p.action != ledger.Delete && p.plain() != nil && call.Active(ctx) {
		plain := p.plain()
		call.Check(ctx, eval.Subject{Stateless: true}, plain.Root, func() *value.Value {
			return reify.FromConfig.Object(plain.Shape, plain.Reads, p.Config.Object(plain.Reads))
		})
	}
	diags := call.Diagnostics()
	if isError := func(d report.Diagnostic) bool { return d.Error }; p.second && (resp.Failed || slices.ContainsFunc(diags, isError)) {
		// Terraform would repeat the first plan's warnings.
		return slices.DeleteFunc(diags, func(d report.Diagnostic) bool { return !d.Error })
	}
	return diags
}
