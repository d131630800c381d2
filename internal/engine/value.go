package engine

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/run"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// Value runs c on what a hand-written ValidateValue has read, and fails if a
// finding blocks.
func Value(ctx context.Context, c *check.Check, raw, meta any) error {
	call, err := callOf(ctx, nil, "", meta)
	if err != nil || !call.Active(ctx) {
		return err
	}
	job := Job{Call: call, Subject: run.Subject{Meta: meta, Stateless: true}, Creating: true}
	return call.deliver(job.Run(ctx, c, value.Of("value", raw)))
}
