package acceptance_test

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// request is the one message of the API. An object's key is its kind, its
// parents and its name, joined by slashes.
type request struct {
	Op     string // hello, get, create, update, rename or delete; and for checks find, validate or free
	Kind   string
	Keys   []string // a find without keys lists the kind
	From   string   // the key before a rename
	Fields map[string]string
}

// canonical drops what does not matter in a key: letter case and dots.
func canonical(key string) string { return strings.ToLower(strings.ReplaceAll(key, ".", "")) }

type response struct {
	Found  []string
	Free   int64 // of the 100 that objects of the kind may have as their size
	Fields map[string]string
}

// fault is how the API misbehaves when a check asks about a kind.
type fault int

const (
	healthy fault = iota
	hangs
	fails       // with status 503
	drops       // the connection
	lags        // what a provider has created is not found yet
	readsSlowly // not for checks, but for a refresh
)

// api judges no value when it creates an object, so every rejection that a test
// sees comes from a check.
type api struct {
	url string

	mu       sync.Mutex
	objects  map[string]map[string]string // nil fields for those that a test added
	faults   map[string]fault
	requests []request
	// created, if set, is called with mu held after an object of a kind is created.
	created func(kind string)
}

func newAPI(t testing.TB) *api {
	a := &api{objects: map[string]map[string]string{}, faults: map[string]fault{}}
	a.add("region/north", "token/good-token", "password/good-password", "licence/site",
		"image/debian", "image/ubuntu", "image/alpine", "image/legacy",
		"offer/east/small", "offer/east/large", "offer/west/small",
		"subnet/a", "subnet/b", "subnet/c", "subnet/d", "medium/hdd", "medium/ssd", "medium/tape",
		"role/admin", "database/main", "schema/main/public", "database/other", "server/foreign")
	server := httptest.NewServer(a)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	a.url = server.URL
	return a
}

func (a *api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var req request
	if err := json.NewDecoder(r.Body).Decode(&req); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	resp, status, f := a.handle(req)
	if f == readsSlowly {
		time.Sleep(time.Second)
	}
	switch f {
	case hangs:
		<-r.Context().Done()
	case drops:
		panic(http.ErrAbortHandler)
	case fails:
		w.WriteHeader(http.StatusServiceUnavailable)
	default:
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(resp) // the client reports a short answer
	}
}

func (a *api) handle(req request) (resp response, status int, f fault) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.requests = append(a.requests, req)
	if injected := a.faults[req.Kind]; req.Op == "find" && injected != readsSlowly || req.Op == "get" && injected == readsSlowly {
		f = injected
	}
	if req.Op == "free" {
		resp.Free = a.free(req.Kind)
	}
	if req.Op == "create" && a.created != nil {
		defer a.created(req.Kind)
	}
	if req.Op == "find" && req.Keys == nil {
		req.Keys = a.names(req.Kind)
	}
	for _, name := range req.Keys {
		key := canonical(req.Kind + "/" + name)
		fields, exists := a.objects[key]
		switch {
		case req.Op == "create" && exists, req.Op == "rename" && exists && a.objects[req.Kind+"/"+req.From] != nil:
			return resp, http.StatusConflict, f
		case req.Op == "rename":
			a.objects[key] = req.Fields
			delete(a.objects, req.Kind+"/"+req.From)
			if req.Kind == "database" {
				a.moveSchemas(req.From, name)
			}
		case req.Op == "create" || req.Op == "update":
			a.objects[key] = req.Fields
			if req.Kind == "database" {
				a.objects["schema/"+canonical(name)+"/public"] = nil
			}
		case req.Op == "delete":
			delete(a.objects, key)
		case exists && (f != lags || fields == nil):
			resp.Found, resp.Fields = append(resp.Found, name), fields
		}
	}
	return resp, http.StatusOK, f
}

// names returns the keys of a kind, less the kind. The caller holds a.mu.
func (a *api) names(kind string) (names []string) {
	for key := range a.objects {
		if name, ok := strings.CutPrefix(key, kind+"/"); ok {
			names = append(names, name)
		}
	}
	return names
}

// free returns what is left of a kind's quota. The caller holds a.mu.
func (a *api) free(kind string) int64 {
	free := 100
	for _, name := range a.names(kind) {
		size, _ := strconv.Atoi(a.objects[kind+"/"+name]["size"])
		free -= size
	}
	return int64(free)
}

// moveSchemas follows the rename of a database. The caller holds a.mu.
func (a *api) moveSchemas(from, to string) {
	for _, name := range a.names("schema/" + from) {
		a.objects["schema/"+to+"/"+name] = a.objects["schema/"+from+"/"+name]
		delete(a.objects, "schema/"+from+"/"+name)
	}
}

func (a *api) add(keys ...string) {
	for _, key := range keys {
		a.put(key, nil)
	}
}

func (a *api) put(key string, fields map[string]string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.objects[key] = fields
}

func (a *api) retire(keys ...string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, key := range keys {
		delete(a.objects, key)
	}
}

func (a *api) inject(f fault, kinds ...string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, kind := range kinds {
		a.faults[kind] = f
	}
}

func (a *api) forget() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.requests = nil
}

// seen returns the requests of one operation, or all for "".
func (a *api) seen(op string) []request {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(a.requests), func(r request) bool { return op != "" && r.Op != op })
}

// finds counts the requests of checks about a kind.
func (a *api) finds(kind string) int {
	return len(slices.DeleteFunc(a.seen("find"), func(r request) bool { return r.Kind != kind }))
}

// keys returns the keys in the requests of one operation, sorted, each once.
func (a *api) keys(op string) []string {
	set := map[string]bool{}
	for _, r := range a.seen(op) {
		for _, name := range r.Keys {
			set[r.Kind+"/"+name] = true
		}
	}
	return slices.Sorted(maps.Keys(set))
}
