package funcs_test

import (
	"context"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/funcs"
)

type sealed struct{ n int }

func (s sealed) run(ctx context.Context) { funcs.Answer(ctx, s.n) }

func TestIDTellsClosuresApart(t *testing.T) {
	one, two := sealed{1}.run, sealed{2}.run
	if copied := one; funcs.IDOf(one) != funcs.IDOf(copied) || funcs.IDOf(one) == funcs.IDOf(two) {
		t.Error("an ID must be equal for copies, and only for those")
	}
}

func TestOnlyOurOwnFunctionsAreOpened(t *testing.T) {
	seals, ours := funcs.SealsLike[int](sealed{}.run), sealed{7}.run
	if n, ok := seals.Open(ours, ours); !ok || n != 7 {
		t.Errorf("Open = %d, %v", n, ok)
	}
	wrapper := func(context.Context) { t.Error("an author's function was called") }
	if _, ok := seals.Open(wrapper, wrapper); ok {
		t.Error("an author's function was opened")
	}
}
