package generate

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Reader collects the attributes of one diff, one link at a time.
type Reader interface {
	// ReadRaw reads an attribute from the raw configuration. It returns false if
	// that does not hold the value which the API will get.
	ReadRaw(name string) bool
	// Read reads an attribute for which ResourceDiff.Get returned got.
	Read(name string, got any)
}

type readerKey struct{}

// Chain returns the program's links: an All with one ValidateValue for each
// attribute that the checks need. The links only read, on the calling
// goroutine, since a ResourceDiff is not safe for concurrent use; the caller
// then runs the checks on what the Reader holds.
//
// A guard skips ValidateValue where the raw configuration has the answer:
// ValidateValue calls Get, which empties a partly unknown list and is slow.
func (p *Program) Chain() func(context.Context, *sdk.ResourceDiff, Reader) error {
	links := make([]sdk.CustomizeDiffFunc, len(p.Reads))
	for i, name := range p.Reads {
		links[i] = customdiff.If(
			func(ctx context.Context, _ *sdk.ResourceDiff, _ any) bool { return !reader(ctx).ReadRaw(name) },
			customdiff.ValidateValue(name, func(ctx context.Context, got, _ any) error {
				reader(ctx).Read(name, got)
				return nil
			}),
		)
	}
	all := customdiff.All(links...)
	return func(ctx context.Context, d *sdk.ResourceDiff, r Reader) error {
		return all(context.WithValue(ctx, readerKey{}, r), d, nil)
	}
}

func reader(ctx context.Context) Reader {
	r, _ := ctx.Value(readerKey{}).(Reader)
	return r
}
