package cloud_test

import (
	"context"
	"errors"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

// newCloud has a net "a" with a subnet "web" of size 60, and an empty net "b".
func newCloud(allowed ...cloud.Reason) *cloud.Cloud {
	s := cloud.Store{
		Objects: map[string]cloud.Object{}, Quota: 100, Allowed: allowed,
		References: map[string][]cloud.Reference{"subnet": {{Field: "net", Kind: "net", Parent: true}}},
	}
	a := s.Put(cloud.Object{Kind: "net", Fields: cloud.Fields{"name": "a"}})
	s.Put(cloud.Object{Kind: "net", Fields: cloud.Fields{"name": "b"}})
	s.Put(cloud.Object{Kind: "subnet", Fields: cloud.Fields{"name": "web", "net": a, "size": "60"}})
	return cloud.New(s, cloud.Store.Answer)
}

func subnet(op cloud.Op, net, name, size string) cloud.Request {
	return cloud.Request{Op: op, Kind: "subnet", Fields: cloud.Fields{"net": net, "name": name, "size": size}}
}

func TestEachRuleCanBeLeftOut(t *testing.T) {
	for reason, req := range map[cloud.Reason]cloud.Request{
		cloud.Missing:   subnet(cloud.Create, "none", "db", "1"),
		cloud.Taken:     subnet(cloud.Create, "a", "web", "1"),
		cloud.OverQuota: subnet(cloud.Create, "a", "db", "41"),
		cloud.InUse:     {Op: cloud.Delete, Kind: "net", Key: "a"},
	} {
		server := httptest.NewServer(cloud.Handler(newCloud().Do))
		_, err := cloud.Client(server.URL).Do(t.Context(), req)
		server.Close()
		var r *cloud.Refusal
		if !errors.As(err, &r) || r.Reason != reason {
			t.Errorf("%s: error = %v, want %s", req, err, reason)
		}
		if _, err := newCloud(reason).Do(t.Context(), req); err != nil {
			t.Errorf("%s, with %s allowed: %v", req, reason, err)
		}
	}
}

func TestChildrenFollowARename(t *testing.T) {
	c := newCloud()
	var got cloud.Response
	for _, req := range []cloud.Request{
		subnet(cloud.Create, "b", "web", "40"),
		subnet(cloud.Validate, "a", "unstored", "1"),
		{Op: cloud.Update, Kind: "net", Key: "a", Fields: cloud.Fields{"name": "c"}},
		{Op: cloud.Create, Kind: "net", Fields: cloud.Fields{"name": "a"}},
		{Op: cloud.List, Kind: "subnet", Parent: "c"},
	} {
		var err error
		if got, err = c.Do(t.Context(), req); err != nil {
			t.Fatalf("%s: %v", req, err)
		}
	}
	if diff := cmp.Diff([]cloud.Fields{{"name": "web", "net": "c", "size": "60"}}, got.Objects); diff != "" {
		t.Errorf("List (-want +got):\n%s", diff)
	}
}

func TestFaultsOnASimulatedClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCloud()
		for _, test := range []struct {
			fault cloud.Fault
			takes time.Duration
			want  error
		}{
			{cloud.Fault{Latency: time.Minute}, time.Minute, nil},
			{cloud.Fault{Hang: true}, time.Hour, context.DeadlineExceeded},
			{cloud.Fault{Drop: true}, 0, cloud.ErrDropped},
			{cloud.Fault{Status: 503}, 0, cloud.Status(503)},
		} {
			c.Inject(cloud.Endpoint{Kind: "net"}, test.fault)
			ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
			start := time.Now()
			if _, err := c.Do(ctx, cloud.Request{Op: cloud.List, Kind: "net"}); !errors.Is(err, test.want) || time.Since(start) != test.takes {
				t.Errorf("%+v: %v after %v", test.fault, err, time.Since(start))
			}
			cancel()
		}
		if n := len(c.Requests(cloud.Endpoint{Op: cloud.List})); n != 4 {
			t.Errorf("the log has %d requests, want 4", n)
		}
	})
}
