package secret

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-log/tflog"
)

// Mask keeps the secrets out of what an author's code logs through ctx.
func (s Set) Mask(ctx context.Context) context.Context {
	var texts []string
	for text := range s {
		if len(text) >= Short { // a shorter one would match inside many ordinary words
			texts = append(texts, spellings(text)...)
		}
	}
	if len(texts) == 0 {
		return ctx
	}
	// One secret may be part of another.
	slices.SortFunc(texts, func(a, b string) int { return len(b) - len(a) })
	return masked{tflog.MaskLogStrings(ctx, texts...)}
}

// masked gives each log entry its own copy of the logger's options. Masking
// writes to a map in them, so two checks that logged at once would crash.
type masked struct{ context.Context }

func (m masked) Value(key any) any {
	if strings.HasPrefix(reflect.TypeOf(key).PkgPath(), "github.com/hashicorp/terraform-plugin-log/") {
		return tflog.MaskMessageStrings(m.Context).Value(key) // copies, and adds nothing
	}
	return m.Context.Value(key)
}
