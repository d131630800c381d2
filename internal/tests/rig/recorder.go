package rig

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// Recorder is a check that notes its calls, and rejects values that contain "bad".
type Recorder struct {
	mu    sync.Mutex
	calls []string
}

// Note records a call.
func (r *Recorder) Note(format string, args ...any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.calls = append(r.calls, fmt.Sprintf(format, args...))
}

// ValidateNetwork records the value.
func (r *Recorder) ValidateNetwork(_ context.Context, v, _ any) error {
	if set, ok := v.(*schema.Set); ok {
		v = slices.SortedFunc(slices.Values(set.List()), func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	}
	r.Note("%v", v)
	if text := fmt.Sprint(v); strings.Contains(text, "bad") {
		return fmt.Errorf("no such thing as %q", text)
	}
	return nil
}

// Take returns the calls so far, sorted, and forgets them.
func (r *Recorder) Take() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	calls := r.calls
	r.calls = nil
	slices.Sort(calls)
	return calls
}

// Expect fails the test unless Take returns these calls, in any order.
func (r *Recorder) Expect(t testing.TB, want ...string) {
	t.Helper()
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), r.Take(), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("calls (-want +got):\n%s", diff)
	}
}
