package eval

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// Evaluation is the checks of one subject while they run. It belongs to one goroutine.
type Evaluation struct {
	ctx    context.Context
	done   func()
	walker walker
	root   *value.Value
}

// Begin returns an evaluation of checks on root, which must be ended by Wait.
func (s *Shared) Begin(ctx context.Context, subject Subject, root *value.Value) *Evaluation {
	ctx, done := s.Interruptible(ctx)
	subject.Faulted = subject.withPlaceholders(root)
	sc := scope{shared: s, subject: &subject, client: clientOf(subject.Meta)}
	return &Evaluation{subject.Secrets.Mask(ctx), done, walker{scope: sc, top: true}, root}
}

// Start starts those of the checks in c that are due.
func (e *Evaluation) Start(c *check.Check) { e.walker.walk(e.ctx, e.walker.scope, c, e.root) }

// Wait returns the findings, each with its place and its check's name.
func (e *Evaluation) Wait() []outcome.Finding {
	defer e.done()
	return e.walker.wait(e.ctx, e.root)
}
