package host

import (
	"context"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// readPauses are those between the tries of the read before a delete. Its error does not say how long
// the API asks us to wait, so they outlast a short ban.
var readPauses = []time.Duration{250 * time.Millisecond, 1500 * time.Millisecond, 4500 * time.Millisecond}

const (
	// pauseAfterGone comes before the read that must confirm that the object is gone.
	pauseAfterGone = time.Second
	maxOpenReads   = 3
)

var errLackingIdentity = words.Errorf("it seems to be gone, but the read lacked its identity; plan again with a refresh, or untaint the resource")

// checkDelete runs the rules about a delete, which fails closed. gone means that the provider must not
// get the delete, and that the resource leaves the state all the same.
//
//	The read before it           The rules judge    If one objects
//	succeeds                     the fresh state    refused
//	says that the object is gone the stored state   gone
//	fails, or is interrupted     nothing            refused
//
// A rule that gives no verdict refuses too.
func (a *ApplyInProgress) checkDelete(ctx context.Context) (diags []report.Diagnostic, gone bool) {
	s, c := a.session, a.call
	if a.declared == nil || s.Off() {
		return nil, false
	}
	action := model.Delete
	if a.mark.Successor != nil || s.Model.Deposed(a.prior) {
		action = model.Replace
	}
	if a.actions()&model.Delete == 0 && a.rulesBeforeDelete(c, action) == nil {
		return nil, false
	}
	gate := c.Gate()
	findings, seemsGone := a.judgeDelete(ctx, action)
	for !seemsGone && gate.Wait(ctx, findings) {
		findings, seemsGone = a.judgeDelete(ctx, action)
	}
	for i, f := range findings {
		// The provider's delete could destroy an object that the API has only failed to find.
		if seemsGone && f.Kind == outcome.Rejected && c.Blocks(findings[i:i+1]) {
			findings[i], gone = eval.GoneWhileGuarded(f), true
		}
	}
	gate.Close(findings)
	return c.Diagnostics(ctx), gone
}

// judgeDelete reads the object, and returns the findings of the rules.
func (a *ApplyInProgress) judgeDelete(ctx context.Context, action model.Action) (findings []outcome.Finding, seemsGone bool) {
	s, c, state := a.session, a.call, a.Prior
	rules := a.rulesBeforeDelete(c, action)
	if rules != nil && s.ServesTerraform {
		// A warning is not worth a wait.
		fresh, err := a.readBeforeDelete(ctx, c.Blocks(a.noVerdicts(ctx, rules, errNoState)))
		if err != nil {
			return a.noVerdicts(ctx, rules, err), false
		}
		seemsGone = fresh.IsNull()
		if !seemsGone {
			state = fresh
		}
	}
	c.Began = flight.Now() // only an answer from now on may reject
	findings = a.runRules(ctx, s, c, change{action: action, prior: state, deleteIsNext: true})
	if ctx.Err() != nil { // a Delete that takes no context would still run
		return a.noVerdicts(ctx, rules, outcome.ErrInterrupted), false
	}
	return findings, seemsGone
}

// rulesBeforeDelete returns the names of the rules that can stop the delete of a removed or replaced object.
func (t *trackedType) rulesBeforeDelete(c *call.Call, action model.Action) (names []string) {
	event := eval.Event{Change: check.Change{Action: action}, DeleteIsNext: true}
	for _, program := range t.declared {
		for _, part := range program.Root.Parts {
			if part.Op == check.OpRule && part.Rule.Empty == nil && event.Concerns(part.Rule) && !c.Skips().Covers(t.name, part.Name) {
				names = append(names, part.Name)
			}
		}
	}
	return names
}

// noVerdicts returns a finding for each of the rules, which says why it could not judge the object.
func (a *ApplyInProgress) noVerdicts(ctx context.Context, rules []string, cause error) (findings []outcome.Finding) {
	a.call.Reify(ctx, func() { // the provider's error may quote the state
		shape := a.declared[0].Shape
		a.call.NotePrior(reify.FromState.Object(shape, shape.FieldNames(), a.Prior.Object(nil)))
	})
	for _, name := range rules {
		findings = append(findings, eval.NotReadBeforeDelete(name, cause))
	}
	return findings
}

// readBeforeDelete returns the object's fresh state, or null if it is gone. As in Terraform's own read,
// the only time-out is the resource's. A Read may take any failure for "gone", so it must say that twice.
func (a *ApplyInProgress) readBeforeDelete(ctx context.Context, retry bool) (*wire.Encoded, error) {
	inner := a.session.host.inner
	req, complete := a.readRequest()
	seemedGone := false
	for try := 0; ; try++ {
		resp := a.readOnce(ctx, req)
		switch {
		case ctx.Err() != nil:
			return nil, outcome.ErrInterrupted
		case resp.Err == nil && resp.State == nil:
			return nil, errNoState
		case resp.Err == nil && !resp.State.IsNull():
			return resp.State, nil
		case resp.Err == nil && !complete && inner.HasIdentity(ctx, a.Type):
			return nil, errLackingIdentity
		case resp.Err == nil && (seemedGone || !retry):
			return resp.State, nil
		case resp.Err != nil && (!retry || try >= len(readPauses)):
			return nil, resp.Err
		}
		pause := pauseAfterGone
		if resp.Err == nil {
			seemedGone = true
		} else {
			pause = readPauses[try]
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return nil, outcome.ErrInterrupted
		}
	}
}

// readOnce returns the first response to a read. A deadline of ours could make a slow Read say "gone", so
// there is none. But one hung connection must not hold the delete, so the read is sent again beside
// those that have outlasted the checks' time-out.
func (a *ApplyInProgress) readOnce(ctx context.Context, req ReadRequest) ReadResponse {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	responses := make(chan ReadResponse, maxOpenReads)
	for open := 0; ; open++ {
		var late <-chan time.Time
		if open < maxOpenReads {
			go func() { responses <- a.session.host.inner.Read(ctx, req) }()
			late = time.After(a.session.Settings.Timeout)
		}
		select {
		case resp := <-responses:
			return resp
		case <-ctx.Done():
			return ReadResponse{Err: outcome.ErrInterrupted}
		case <-late:
		}
	}
}

// readRequest returns the read that Terraform would send. complete is false if that may have an
// identity which this one lacks.
func (a *ApplyInProgress) readRequest() (req ReadRequest, complete bool) {
	req = ReadRequest{Type: a.Type, State: a.Prior, ProviderMeta: a.ProviderMeta}
	switch old := a.mark.Old; {
	case old != nil && (a.mark.OldKey == "" || a.mark.OldKey == a.prior.Identity):
		req.Identity, req.Private = &wire.Encoded{MsgPack: old.Identity}, old.Private
		return req, true
	case a.mark.Successor != nil: // it is tainted, and the request has only its successor's private data
		return req, false
	}
	req.Identity, req.Private = a.Identity, a.Private
	return req, !a.Identity.IsNull()
}
