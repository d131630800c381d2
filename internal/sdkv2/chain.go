package sdkv2

import (
	"context"
	"errors"
	"sync"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// AfterCustomizeDiff makes r run the checks after its own CustomizeDiff, even if that fails.
//
// last means that a host serves r, and that nothing runs after the checks. CustomizeDiff then need not
// return their errors. The SDK finishes the plan, and the host adds the findings to it.
func (c *Checks) AfterCustomizeDiff(r *sdk.Resource, last bool) {
	author := r.CustomizeDiff
	links := sync.OnceValue(func() sdk.CustomizeDiffFunc { return chain(c.program()) })
	r.CustomizeDiff = func(ctx context.Context, d *sdk.ResourceDiff, meta any) (authorErr error) {
		if author != nil {
			authorErr = author(ctx, d, meta)
		}
		if c.program() == nil {
			return authorErr
		}
		current, err := c.activeCall(ctx, false, meta)
		if served := call.Of(ctx); served != nil && served.Resource != nil {
			served.Resource.Learn(ctx, c.program())
		}
		if current != nil {
			runChain(ctx, current, c.program(), links(), d, meta)
			err = diffError(ctx, current)
		}
		if errors.Is(err, call.ErrCollected) && (last || authorErr != nil) {
			return authorErr
		}
		return outcome.Join(authorErr, err)
	}
	c.attachTo(r)
}

// chain returns a customdiff.All with one ValidateValue, called a link, for each checked attribute. A
// link builds the attribute's value tree and starts its checks, without waiting for them.
//
// A link ignores the value that ValidateValue passes, which is empty for a partly unknown list. Getting
// that value is slow, so the link is skipped if its attribute has nothing to check.
func chain(p *check.Program) sdk.CustomizeDiffFunc {
	var links []sdk.CustomizeDiffFunc
	for _, part := range p.Root.Parts {
		if part.NeedsChange() { // the host runs it, once the SDK has planned
			continue
		}
		needs, always := p.Needs(part), part.MayRunUnchanged()
		start := func(ctx context.Context) {
			run := runOf(ctx)
			run.diff.read(needs...)
			run.evaluation.Start(part)
		}
		if part.Op != check.OpField || part.Derivation() != nil { // the SDK has no one attribute for it
			links = append(links, func(ctx context.Context, _ *sdk.ResourceDiff, _ any) error { start(ctx); return nil })
			continue
		}
		isDue := func(ctx context.Context, _ *sdk.ResourceDiff, _ any) bool {
			due := runOf(ctx).diff.mayBeDue(part.Name, always)
			if !due {
				start(ctx) // only logs why the checks do not run
			}
			return due
		}
		link := customdiff.ValidateValue(part.Name, func(ctx context.Context, _, _ any) error { start(ctx); return nil })
		links = append(links, customdiff.If(isDue, link))
	}
	return customdiff.All(links...)
}

// chainRun is what the links of one call share. They run on the calling goroutine,
// since a ResourceDiff is not safe for concurrent use.
type chainRun struct {
	diff       *diff
	evaluation *eval.Evaluation
}

type chainRunKey struct{}

func runOf(ctx context.Context) *chainRun { return ctx.Value(chainRunKey{}).(*chainRun) }

// runChain runs the links, and waits for the checks that they have started.
func runChain(ctx context.Context, current *call.Call, p *check.Program, links sdk.CustomizeDiffFunc, d *sdk.ResourceDiff, meta any) {
	var run chainRun
	ok := current.Reify(ctx, func() {
		run.diff = newDiff(p, d)
		run.evaluation = current.Begin(ctx, eval.Subject{Meta: meta}, run.diff.root)
		_ = links(context.WithValue(ctx, chainRunKey{}, &run), d, meta) // no link fails
	})
	if run.evaluation != nil {
		current.Collect(ctx, run.evaluation.Wait())
	}
	if ok {
		current.IfReplaced(func(ctx context.Context) {
			current.Check(ctx, eval.Subject{Meta: meta, Unchanged: true}, p.Root, func() *value.Value { return run.diff.root })
		})
	}
}

// Value runs c on what a hand-written ValidateValue has read, and fails if a
// finding blocks.
func Value(ctx context.Context, c *check.Check, raw, meta any) error {
	current, err := (&Checks{}).activeCall(ctx, false, meta)
	if current == nil {
		return err
	}
	current.Check(ctx, eval.Subject{Meta: meta, Stateless: true}, c, func() *value.Value { return value.Of("value", raw) })
	return diffError(ctx, current)
}
