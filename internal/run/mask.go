package run

import (
	"context"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// Mask keeps secrets out of what an author's code logs through ctx.
func Mask(ctx context.Context, secrets value.Secrets) context.Context {
	var texts []string
	for text := range secrets {
		if len(text) >= value.ShortSecret { // shorter ones would shred every line
			texts = append(texts, value.Spellings(text)...)
		}
	}
	if len(texts) == 0 {
		return ctx
	}
	return tflog.MaskLogStrings(ctx, texts...)
}
