package gate_test

import (
	"context"
	"errors"
	"maps"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// safe is the API's one kind of object.
type safe struct {
	Owner  string // of the configuration that wrote it last
	Locked bool
}

// api answers GET, PUT and DELETE for /safes/NAME, and GET for /locks/NAME and /names/NAME.
type api struct {
	url string

	mu       sync.Mutex // guards the rest
	safes    map[string]safe
	requests []string
	// before, if set, gets each request with no lock held. It returns true if it has answered.
	before func(w http.ResponseWriter, r *http.Request) bool
}

func newAPI(t *testing.T) *api {
	a := &api{safes: map[string]safe{}}
	server := httptest.NewServer(a)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	a.url = server.URL
	return a
}

func (a *api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	a.mu.Lock()
	a.requests = append(a.requests, r.Method+" "+r.URL.RequestURI())
	before := a.before
	a.mu.Unlock()
	if before != nil && before(w, r) {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	name := filepath.Base(r.URL.Path)
	s, found := a.safes[name]
	switch {
	case r.Method == http.MethodPut:
		a.safes[name] = safe{Owner: r.URL.Query().Get("owner")}
	case r.Method == http.MethodDelete:
		delete(a.safes, name)
	case !found:
		w.WriteHeader(http.StatusNotFound)
	case s.Locked:
		w.WriteHeader(http.StatusLocked)
	}
}

func (a *api) put(name string, s safe) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.safes[name] = s
}

func (a *api) remove(name string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	delete(a.safes, name)
}

func (a *api) all() map[string]safe {
	a.mu.Lock()
	defer a.mu.Unlock()
	return maps.Clone(a.safes)
}

// taken returns the requests since the last call that start with the text.
func (a *api) taken(start string) []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	all := a.requests
	a.requests = nil
	return slices.DeleteFunc(all, func(request string) bool { return !strings.HasPrefix(request, start) })
}

// intercept gives the next n requests that start with the text to answer, which returns true if it has
// answered.
func (a *api) intercept(start string, n int, answer func(http.ResponseWriter, *http.Request) bool) {
	var seen atomic.Int64
	a.mu.Lock()
	defer a.mu.Unlock()
	a.before = func(w http.ResponseWriter, r *http.Request) bool {
		return strings.HasPrefix(r.Method+" "+r.URL.Path, start) && seen.Add(1) <= int64(n) && answer(w, r)
	}
}

const always = math.MaxInt32

func status(code int) func(http.ResponseWriter, *http.Request) bool {
	return func(w http.ResponseWriter, _ *http.Request) bool {
		w.WriteHeader(code)
		return true
	}
}

// inTurn answers each request with the next status.
func inTurn(codes ...int) func(http.ResponseWriter, *http.Request) bool {
	var answered atomic.Int64
	return func(w http.ResponseWriter, r *http.Request) bool { return status(codes[answered.Add(1)-1])(w, r) }
}

func hang(_ http.ResponseWriter, r *http.Request) bool {
	<-r.Context().Done()
	return true
}

func after(d time.Duration) func(http.ResponseWriter, *http.Request) bool {
	return func(http.ResponseWriter, *http.Request) bool {
		time.Sleep(d)
		return false
	}
}

// send is the provider's client.
func send(ctx context.Context, method, path string) (found, locked bool, err error) {
	req, err := http.NewRequestWithContext(ctx, method, os.Getenv("VAULT_ENDPOINT")+path, http.NoBody)
	if err != nil {
		return false, false, err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return false, false, err
	}
	defer resp.Body.Close()
	switch resp.StatusCode {
	case http.StatusOK, http.StatusLocked, http.StatusNotFound:
		return resp.StatusCode != http.StatusNotFound, resp.StatusCode == http.StatusLocked, nil
	case http.StatusTooManyRequests:
		return false, false, banned{}
	case http.StatusForbidden:
		return false, false, schema.Denied(errors.New(resp.Status))
	}
	return false, false, schema.Unavailable(errors.New(resp.Status))
}

type banned struct{}

func (banned) Error() string             { return "429 Too Many Requests" }
func (banned) RetryAfter() time.Duration { return 2 * time.Second }
