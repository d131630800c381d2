package flight_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

func TestRequests(t *testing.T) {
	for name, tc := range map[string]struct {
		second func(*flight.Source) // for the second of two rounds
		want   string
	}{
		"kept":         {func(*flight.Source) {}, "[a b] [c]"},
		"uncached":     {func(s *flight.Source) { s.Uncached = true }, "[a b] [a b] [c] [c]"},
		"too old":      {func(s *flight.Source) { s.After = flight.Now() }, "[a b] [a b] [c] [c]"},
		"other client": {func(s *flight.Source) { s.Client, s.Size = 2, 3 }, "[a b c] [a b] [c]"},
	} {
		synctest.Test(t, func(t *testing.T) {
			g, requests := flight.NewGroup(settings.Settings{MaxInFlight: 1, Timeout: time.Minute}), []string{}
			source := flight.Source{Size: 2, Fetch: func(_ context.Context, questions []any) (flight.Reply, error) {
				requests = append(requests, fmt.Sprint(questions))
				return flight.Reply{Each: map[any]flight.Answer{"a": {Found: true}}}, nil
			}}
			for range 2 {
				a, b, c := g.Ask(t.Context(), source, "a"), g.Ask(t.Context(), source, "b"), g.Ask(t.Context(), source, "c")
				if !a.Wait(t.Context()).Found || b.Wait(t.Context()).Found || c.Wait(t.Context()).Found {
					t.Errorf("%s: only a exists", name)
				}
				tc.second(&source)
			}
			if slices.Sort(requests); strings.Join(requests, " ") != tc.want {
				t.Errorf("%s: the requests are %v, want %s", name, requests, tc.want)
			}
		})
	}
}
