package outcome_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/retry"
	"golang.org/x/time/rate"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
)

// awsError has the methods of aws-sdk-go v1's errors.
type awsError struct {
	code string
	orig error
}

func (e awsError) Error() string  { return e.code }
func (e awsError) Code() string   { return e.code }
func (e awsError) OrigErr() error { return e.orig }

type throttled struct{ error }

func (throttled) RetryAfter() time.Duration { return time.Second }

// streamReset returns what net/http gives for an HTTP/2 stream that is reset while
// its body is read.
func streamReset(t *testing.T) error {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.(http.Flusher).Flush()
		panic(http.ErrAbortHandler)
	}))
	server.EnableHTTP2 = true
	server.StartTLS()
	defer server.Close()
	resp, err := server.Client().Get(server.URL)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	_, err = io.ReadAll(resp.Body)
	return err
}

// droppedConnection returns what net/http gives when the server hangs up, which wraps io.EOF.
func droppedConnection(t *testing.T) error {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer server.Close()
	resp, err := server.Client().Get(server.URL)
	if err == nil {
		resp.Body.Close()
		t.Fatal("the server has answered")
	}
	return err
}

func refusedDeadline(t *testing.T) error {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	limiter := rate.NewLimiter(rate.Every(time.Hour), 1)
	limiter.Allow()
	return limiter.Wait(ctx)
}

func TestAFailureToAskIsNoVerdict(t *testing.T) {
	no := errors.New("no")
	for name, tc := range map[string]struct {
		err  error
		want outcome.Kind
	}{
		"HTTP/2 stream reset":       {streamReset(t), outcome.Unanswered},
		"a dropped connection":      {droppedConnection(t), outcome.Unanswered},
		"a failed name server":      {&net.DNSError{Err: "server misbehaving", Server: "192.0.2.1:53"}, outcome.Unanswered},
		"the API's host is unknown": {&net.OpError{Op: "dial", Err: &net.DNSError{IsNotFound: true}}, outcome.Unanswered},
		"rate limiter":              {refusedDeadline(t), outcome.Unanswered},
		"the SDK's retry":           {&retry.TimeoutError{}, outcome.Unanswered},
		"the SDK's retry, a cause":  {&retry.TimeoutError{LastError: no}, outcome.Unanswered},
		"AWS, with a cause":         {awsError{"SerializationError", io.ErrUnexpectedEOF}, outcome.Unanswered},
		"AWS, by its code":          {awsError{"RequestError", no}, outcome.Unanswered},
		"told to retry":             {throttled{no}, outcome.Unanswered},
		"AWS, a verdict":            {awsError{"NotFound", nil}, outcome.Rejected},
		"the SDK's not found":       {&retry.NotFoundError{}, outcome.Rejected},
		"a plain error":             {no, outcome.Rejected},
	} {
		for _, err := range []error{tc.err, fmt.Errorf("asking: %w", tc.err)} {
			if got := outcome.Of(err); len(got) != 1 || got[0].Kind != tc.want {
				t.Errorf("%s: %v gave %+v, want %v", name, err, got, tc.want)
			}
		}
	}
}
