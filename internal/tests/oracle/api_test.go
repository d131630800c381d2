package oracle_test

import (
	"encoding/json"
	"hash/crc32"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"
)

// A request is a write, a "read" of one object, a "find" of Keys within Parent,
// or the question how much of the quota is "free".
type request struct {
	write
	Parent string
	Keys   []string
}

type response struct {
	ID      string
	Values  values
	Found   []string
	Free    int
	Refusal *refusal
}

// api serves a store on the loopback interface.
type api struct {
	url string

	mu      sync.Mutex // guards the rest
	store   store
	epoch   int
	order   order
	writes  []write // that succeeded
	waiting []waitingWrite
	quiet   *time.Timer
}

func newAPI(t testing.TB) *api {
	a := &api{}
	server := httptest.NewServer(a)
	t.Cleanup(server.Close)
	a.url = server.URL
	return a
}

// reset starts again from a copy of s. No command may be running.
func (a *api) reset(s store, epoch int, o order) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.store, a.epoch, a.order, a.writes = store{}, epoch, o, nil
	maps.Copy(a.store, s)
}

// content returns the store, and the writes that made it since the reset.
func (a *api) content() (store, []write) {
	a.mu.Lock()
	defer a.mu.Unlock()
	return maps.Clone(a.store), slices.Clone(a.writes)
}

func (a *api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var req request
	if err := json.NewDecoder(r.Body).Decode(&req); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	var resp response
	switch req.Op {
	case "read":
		// Uneven refreshes vary the order in which resources are planned.
		time.Sleep(time.Duration(crc32.ChecksumIEEE([]byte(req.ID))%3) * 15 * time.Millisecond)
		resp.Values = a.read(req.ID)
	case "find":
		resp.Found = a.find(req)
	case "free":
		s, _ := a.content()
		resp.Free = s.free()
	default:
		resp = <-a.submit(req.write)
	}
	_ = json.NewEncoder(w).Encode(resp) // the client reports a broken answer
}

func (a *api) read(id string) values {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.store.read(id)
}

func (a *api) find(req request) []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	parentID := a.store.find(kindNamed(req.Kind).parent().target, "", req.Parent)
	return slices.DeleteFunc(req.Keys, func(key string) bool { return a.store.find(req.Kind, parentID, key) == "" })
}
