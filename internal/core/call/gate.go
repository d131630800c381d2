package call

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/waiting"
)

// A plan request cannot tell whether it belongs to an apply, so in doubt it warns. The request to apply
// can, so it decides. It follows the resource's plan in the same process, and looks again at that plan's
// provisional findings.

// leavesAllToGate reports whether Terraform has begun to apply, so that the gate follows each plan.
func (s *Session) leavesAllToGate() bool { return s.ServesTerraform && s.planning.Err() != nil }

// BeginGate records a request to apply. From now on, no plan waits.
func (s *Session) BeginGate() {
	s.Model.ApplyRequested()
	s.endPlanning()
}

// AddProvisional gives the gate findings that the plan does not report.
func (c *Call) AddProvisional(findings []outcome.Finding) {
	for _, f := range findings {
		if f.Provisional {
			c.note(f, true)
		}
	}
}

// LeaveForGate keeps the call, if the gate has anything to look at again. Once the apply has begun, the
// plan says nothing of those findings, since the gate gives their outcomes.
func (c *Call) LeaveForGate() {
	s := c.Session()
	c.mu.Lock()
	defer c.mu.Unlock()
	if !slices.ContainsFunc(c.provisional, eval.Provisional.NeedsGate) {
		return
	}
	s.forGate.put(c)
	if s.leavesAllToGate() || c.gateFollows.Load() {
		c.verdicts = slices.DeleteFunc(c.verdicts, func(v report.Verdict) bool { return v.Provisional })
	}
}

// TakeForGate returns the call that LeaveForGate has kept for a plan, or nil.
func (s *Session) TakeForGate(plan flight.Tick) *Call {
	if c := s.forGate.take(plan); c != nil {
		return c
	}
	return s.earlierForGate.take(plan)
}

// keptCalls has calls by when they began. It is safe for concurrent use, and the zero value is empty.
type keptCalls struct {
	mu    sync.Mutex
	calls map[flight.Tick]*Call
}

func (k *keptCalls) put(c *Call) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.calls == nil {
		k.calls = map[flight.Tick]*Call{}
	}
	k.calls[c.Began] = c
}

func (k *keptCalls) take(began flight.Tick) *Call {
	k.mu.Lock()
	defer k.mu.Unlock()
	c := k.calls[began]
	delete(k.calls, began)
	return c
}

// Recheck returns what still stands of the call's provisional findings.
func (c *Call) Recheck(ctx context.Context) []outcome.Finding {
	c.mu.Lock()
	provisional, lasting := slices.Clone(c.provisional), maps.Clone(c.lasting)
	c.mu.Unlock()
	findings := c.Session().Recheck(ctx, provisional, lasting, c.Rejects)
	if ctx.Err() == nil {
		return findings
	}
	for i, f := range findings { // the provider may act even after an interruption
		findings[i].AtStake = cmp.Or(f.AtStake, outcome.ByRule)
	}
	return findings
}

// A request at the gate looks again when another change has been applied, with growing pauses. Terraform
// may need a moment to send its next request. Once a wait was in vain, that moment is short.
const (
	firstPause      = 10 * time.Millisecond
	longestPause    = 2 * time.Second
	shortIdleAtGate = 100 * time.Millisecond
)

// Gate is one request's wait for the changes that may settle its findings.
type Gate struct {
	call    *Call
	applied int // as of the last look
	pause   time.Duration
	last    bool
}

// Gate must be called before the first look.
func (c *Call) Gate() *Gate {
	return &Gate{call: c, applied: c.Session().Activity.Applied(), pause: firstPause}
}

// Wait takes the findings of a look, and reports whether to look again. It waits only if they have an
// error, and each error may yet be settled.
func (g *Gate) Wait(ctx context.Context, findings []outcome.Finding) bool {
	s := g.call.Session()
	blocking := slices.DeleteFunc(g.call.decideAll(findings), func(v report.Verdict) bool { return !isError(v) })
	certain := slices.ContainsFunc(blocking, func(v report.Verdict) bool { return !v.Provisional })
	if g.last || len(blocking) == 0 || certain || !s.ServesTerraform {
		return false
	}
	idle := waiting.IdleTime
	if s.vainWaits.Load() > 0 {
		idle = shortIdleAtGate
	}
	if !s.Activity.AwaitApply(ctx, g.applied, g.pause, idle) {
		g.last = true
		s.vainWaits.Add(1)
	}
	g.applied, g.pause = s.Activity.Applied(), min(2*g.pause, longestPause)
	return ctx.Err() == nil
}

// Close keeps the findings of the last look. The call's Diagnostics then say whether the provider may act.
func (g *Gate) Close(findings []outcome.Finding) {
	c := g.call
	for _, v := range c.decideAll(findings) {
		// An audit does not wait, so it cannot know whether the gate would have let the change pass.
		objects := v.Severity == report.Audited || v.Severity == report.Demoted && c.Session().Audits()
		switch {
		case v.OnlyToWait && !isError(v):
			v = c.Policy().Decide(outcome.Finding{Kind: outcome.Passed}.InPlaceOf(v.Finding))
		case objects && v.Provisional && c.Session().Activity.OthersAtWork():
			v.Kind, v.Severity = outcome.Unsure, report.Warning
		}
		c.Keep(v)
	}
}

func (c *Call) decideAll(findings []outcome.Finding) (verdicts []report.Verdict) {
	for _, f := range c.withoutExcused(findings) {
		verdicts = append(verdicts, c.Policy().Decide(f))
	}
	return verdicts
}

// Blocks reports whether one of the findings is an error.
func (c *Call) Blocks(findings []outcome.Finding) bool {
	return slices.ContainsFunc(c.decideAll(findings), isError)
}
