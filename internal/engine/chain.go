package engine

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/funcs"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/generate"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/run"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

type chain struct {
	checks *Checks
	author sdk.CustomizeDiffFunc
	links  func() func(context.Context, *sdk.ResourceDiff, generate.Reader) error
}

// CustomizeDiff returns a function that calls author, if that is not nil, and
// then runs the checks.
func (c *Checks) CustomizeDiff(author sdk.CustomizeDiffFunc) sdk.CustomizeDiffFunc {
	links := sync.OnceValue(func() func(context.Context, *sdk.ResourceDiff, generate.Reader) error {
		return c.Program().Chain()
	})
	return (&chain{c, author, links}).customizeDiff
}

var chainName string

func init() { chainName = funcs.Name((&chain{}).customizeDiff) }

func (ch *chain) customizeDiff(ctx context.Context, d *sdk.ResourceDiff, meta any) error {
	if funcs.Answer(ctx, ch.checks) {
		return nil
	}
	var authorErr error
	if ch.author != nil {
		authorErr = ch.author(ctx, d, meta)
	}
	err := ch.run(ctx, d, meta)
	if authorErr != nil && errors.Is(err, ErrCollected) {
		return authorErr
	}
	return outcome.Join(authorErr, err)
}

func (ch *chain) run(ctx context.Context, d *sdk.ResourceDiff, meta any) error {
	p := ch.checks.Program()
	if p == nil {
		return nil
	}
	call, err := callOf(ctx, ch.checks.home, ch.checks.typeName, meta)
	if err != nil || !call.Active(ctx) {
		return err
	}
	job := Job{Call: call, Program: p, Subject: run.Subject{Meta: meta}, Type: d.GetRawConfig().Type()}
	root, diags := job.Reify(ctx, func() *value.Value {
		reader := reify.NewDiff(p.Shape, d)
		_ = ch.links()(ctx, d, reader) // links only read
		return reader.Root()
	})
	if root == nil {
		return call.deliver(diags)
	}
	job.Creating = root.Prior == nil
	tree := p.Root
	if !job.Creating {
		again := job
		again.Subject.Unchanged = true
		call.unchanged = append(call.unchanged, func(ctx context.Context) diag.Diagnostics { return again.Run(ctx, tree, root) })
	}
	findings, secrets := job.find(ctx, tree, root)
	if call.served && !job.Creating && !slices.ContainsFunc(findings, final) {
		call.collect(job.report(findings, secrets)) // the server must learn whether this is a replacement
		return nil
	}
	return call.deliver(job.report(findings, secrets))
}

// final reports whether a finding in an update also stands in a replacement.
// Under ignore_changes the first plan combines new values with prior ones that
// the new object will not get.
func final(f outcome.Finding) bool {
	return f.Kind == outcome.Bug || f.Kind == outcome.Rejected && !f.Combined
}
