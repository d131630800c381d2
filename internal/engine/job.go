package engine

import (
	"context"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/gate"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/generate"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/run"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// Job is one evaluation of checks.
type Job struct {
	Call    *Call
	Program *generate.Program
	Subject run.Subject
	// Type is that of the resource's encoded states; unset for others.
	Type cty.Type
	// Creating means that a resource is planned without a prior state.
	Creating bool
}

// Reify returns the value that read builds. Reading calls the author's
// StateFuncs and DefaultFuncs, so it can end in findings instead.
func (j Job) Reify(ctx context.Context, read func() *value.Value) (*value.Value, diag.Diagnostics) {
	var root *value.Value
	bug := gate.Guard(ctx, func() []outcome.Finding { root = read(); return nil })
	if bug == nil {
		return root, nil
	}
	bug[0].At, bug[0].Message = value.Of("", nil), "a function in the schema panicked; the log has the stack"
	return nil, j.report(bug, nil)
}

// Run evaluates c, all or part of the program, on root.
func (j Job) Run(ctx context.Context, c *check.Check, root *value.Value) diag.Diagnostics {
	return j.report(j.find(ctx, c, root))
}

// find returns the findings of c on root, and the secrets that they may quote.
func (j Job) find(ctx context.Context, c *check.Check, root *value.Value) ([]outcome.Finding, secret.Set) {
	session, subject := j.Call.Session, j.Subject
	subject.Type, subject.Replacing, subject.Began = j.Call.Type, j.Call.Replacing, flight.Now()
	if j.Type != cty.NilType {
		subject.Claims = j.Program.Claims
		subject.Decode = func(encoded []byte) (*value.Value, string) { return Decode(j.Program, j.Type, encoded) }
	}
	secrets := root.Secrets()
	session.Secrets.Add(secrets)
	if j.Type != cty.NilType && j.Program.Provides && !subject.Unchanged {
		session.NotePlan(j.Program.Root, root)
	}
	if subject.Secrets = secrets; j.Call.Secrets != nil {
		subject.Secrets = secrets.With(j.Call.Secrets())
	}
	return session.Run(ctx, subject, c, root), subject.Secrets
}

// Check reifies with read, and evaluates the whole program.
func (j Job) Check(ctx context.Context, read func() *value.Value) diag.Diagnostics {
	root, diags := j.Reify(ctx, read)
	if root == nil {
		return diags
	}
	return j.Run(ctx, j.Program.Root, root)
}

func (j Job) report(findings []outcome.Finding, secrets secret.Set) diag.Diagnostics {
	if len(findings) == 0 {
		return nil
	}
	session := j.Call.Session
	if outcome.Only(outcome.Rejected, findings) != nil {
		session.Fail()
	}
	return report.Report{
		Type:        j.Call.Type,
		Mode:        session.Settings.Mode,
		MustProceed: session.Ledger.MayStrand(j.Call.Type, j.Creating),
		Secrets:     secrets,
		Quoted:      session.Secrets.In,
	}.Diagnostics(findings)
}

// Decode reifies an encoded state of the type t, and returns its ID. A state
// that does not decode reads as null; the SDK reports it.
func Decode(p *generate.Program, t cty.Type, encoded []byte) (*value.Value, string) {
	state, err := msgpack.Unmarshal(encoded, t)
	if err != nil {
		state = cty.NullVal(t)
	}
	return reify.State(p.Shape, p.Reads, state), reify.ID(state)
}
