package eval

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
)

// TestFindAndList plans a number of resources that pass, and then one more. Find also knows "alias".
func TestFindAndList(t *testing.T) {
	for name, test := range map[string]struct {
		op           check.Op
		earlier      int
		uncached     bool
		last         string
		want, meant  string
		finds, lists int32
	}{
		"a small plan only finds":            {op: check.OpExists, earlier: 5, last: "listed", want: "passes", finds: 6},
		"a large plan lists":                 {op: check.OpExists, earlier: 30, last: "listed", want: "passes", finds: largePlanNames, lists: 1},
		"an uncached check does not":         {op: check.OpExists, earlier: 30, uncached: true, last: "listed", want: "passes", finds: 31},
		"a list never rejects":               {op: check.OpExists, earlier: 30, last: "alias", want: "passes", finds: largePlanNames + 1, lists: 1},
		"a typo lists for a suggestion":      {op: check.OpExists, last: "lsited", want: "rejected missing", meant: "listed", finds: 1, lists: 1},
		"a list passes a free name":          {op: check.OpAvailable, earlier: 30, last: "free", want: "passes", finds: largePlanNames, lists: 1},
		"but not one that differs in case":   {op: check.OpAvailable, earlier: 30, last: "LISTED", want: "passes", finds: largePlanNames + 1, lists: 1},
		"and only Find says a name is taken": {op: check.OpAvailable, earlier: 30, last: "listed", want: "rejected taken (open)", finds: largePlanNames + 1, lists: 1},
	} {
		synctest.Test(t, func(t *testing.T) {
			listed, passing := []string{"listed"}, map[check.Op]string{check.OpExists: "old", check.OpAvailable: "new"}
			for i := range test.earlier {
				listed = append(listed, fmt.Sprint("old", i))
			}
			var finds, lists atomic.Int32
			c := &check.Check{Op: test.op, Name: "net", Uncached: test.uncached, Names: &check.Names{
				FindID: "find", ListID: "list",
				Find: func(_ context.Context, _ any, _, names []string) ([]string, error) {
					finds.Add(1)
					return slices.DeleteFunc(names, func(name string) bool { return name != "alias" && !slices.Contains(listed, name) }), nil
				},
				List: func(context.Context, any, []string) ([]string, error) {
					lists.Add(1)
					return listed, nil
				},
			}}
			r, of := newRun(t), resourceType(field("name", c))
			for i := range test.earlier {
				planned(of, nil, net(fmt.Sprint(passing[test.op], i)))(r)
				synctest.Wait()
			}
			_, findings := r.plan(change{of: of, next: net(test.last)}, Subject{})
			got, meant := summarize(findings, []string{"name"}), ""
			for _, f := range outcome.Only(outcome.Rejected, findings) {
				meant = Suggest(t.Context(), f)
			}
			if got != test.want || meant != test.meant || finds.Load() > test.finds || lists.Load() != test.lists {
				t.Errorf("%s: %s, suggesting %q, after %d finds and %d lists", name, got, meant, finds.Load(), lists.Load())
			}
		})
	}
}
