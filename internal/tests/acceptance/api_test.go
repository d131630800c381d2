package acceptance_test

import (
	"cmp"
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	fake "github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

// canonical drops what does not matter in a name: letter case and dots.
func canonical(name string) string { return strings.ToLower(strings.ReplaceAll(name, ".", "")) }

// api enforces only unique names, so every other rejection that a test sees comes from a check.
// A name starts with its parents. A key is a kind and a name, as in "schema/main/public".
type api struct {
	*fake.Cloud
	url string
	// created, if set, is called under the cloud's lock after an object of a kind is created.
	created func(kind string)
	// before, if set, is called with no lock when a request arrives, and may hold it back.
	before func(request)

	// The cloud's lock guards the rest.
	objects map[string]fake.Object // by the key that each had at first
	written map[string]bool        // the same, for those that a provider has written
	lagging map[string]bool        // by kind
}

func newAPI(t testing.TB) *api {
	a := &api{objects: map[string]fake.Object{}, written: map[string]bool{}, lagging: map[string]bool{}}
	a.Cloud = fake.New(fake.Store{Objects: a.objects, Quota: 100, Allowed: []fake.Reason{fake.OverQuota}}, a.answer)
	a.add("region/north", "token/good-token", "password/good-password", "licence/site",
		"image/debian", "image/ubuntu", "image/alpine", "image/legacy",
		"offer/east/small", "offer/east/large", "offer/west/small",
		"subnet/a", "subnet/b", "subnet/c", "subnet/d", "medium/hdd", "medium/ssd", "medium/tape",
		"role/admin", "database/main", "schema/main/public", "database/other", "server/foreign")
	server := httptest.NewServer(fake.Handler(func(ctx context.Context, req request) (fake.Response, error) {
		if a.before != nil {
			a.before(req)
		}
		return a.Do(ctx, req)
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	a.url = server.URL
	return a
}

// answer adds the operations "hello", "import" and "rename", and a "validate" that only looks up names.
func (a *api) answer(s fake.Store, req request) (resp fake.Response, err error) {
	switch req.Op {
	case "hello", "import":
		return resp, nil
	case fake.Find, fake.Validate:
		if req.Keys == nil {
			return s.Answer(request{Op: fake.List, Kind: req.Kind})
		}
		for _, name := range req.Keys {
			if id := s.Find(req.Kind, "", canonical(name)); id != "" && (!a.lagging[req.Kind] || !a.written[id]) {
				resp.Found = append(resp.Found, name)
			}
		}
		return resp, nil
	case fake.Create, fake.Update, "rename":
		return a.write(s, req)
	}
	req.Key = canonical(req.Key)
	return s.Answer(req)
}

// write gives a database the schema "public", and lets its schemas follow a rename.
func (a *api) write(s fake.Store, req request) (resp fake.Response, err error) {
	name := req.Fields["name"]
	switch {
	case req.Op == fake.Create:
		resp, err = s.Answer(req)
	case s.Find(req.Kind, "", req.Key) == "": // It has moved with its parent.
		resp.ID = s.Put(fake.Object{Kind: req.Kind, Fields: req.Fields})
	default:
		resp, err = s.Answer(request{Op: fake.Update, Kind: req.Kind, Key: req.Key, Fields: req.Fields})
	}
	if err != nil {
		return resp, err
	}
	a.written[resp.ID] = true
	if req.Kind == "database" && req.Op == "rename" {
		for id, o := range s.Objects {
			if child, ok := strings.CutPrefix(o.Fields["name"], req.Key+"/"); ok && o.Kind == "schema" {
				s.Objects[id] = fake.Object{Kind: o.Kind, Fields: fake.Fields{"name": name + "/" + child, "attributes": o.Fields["attributes"]}}
			}
		}
	} else if req.Kind == "database" {
		s.Put(fake.Object{Kind: "schema", Fields: fake.Fields{"name": name + "/public"}})
	}
	if req.Op == fake.Create && a.created != nil {
		a.created(req.Kind)
	}
	return resp, nil
}

func (a *api) add(keys ...string) {
	for _, key := range keys {
		a.put(key, nil)
	}
}

func (a *api) put(key string, attributes map[string]string) {
	kind, name, _ := strings.Cut(key, "/")
	a.Edit(func(s *fake.Store) { s.Put(fake.Object{Kind: kind, Fields: fieldsOf(name, attributes)}) })
}

func (a *api) retire(keys ...string) {
	for _, key := range keys {
		kind, name, _ := strings.Cut(key, "/")
		a.Edit(func(s *fake.Store) { delete(s.Objects, s.Find(kind, "", name)) })
	}
}

// fault is how the API misbehaves for one operation on a kind.
type fault struct {
	op fake.Op
	fake.Fault
	lag bool // what a provider has written is not found yet
}

var (
	healthy     = fault{}
	hangs       = fault{op: fake.Find, Fault: fake.Fault{Hang: true}}
	fails       = fault{op: fake.Find, Fault: fake.Fault{Status: http.StatusServiceUnavailable}}
	drops       = fault{op: fake.Find, Fault: fake.Fault{Drop: true}}
	lags        = fault{lag: true}
	readsSlowly = delays(fake.Get, time.Second)
)

func delays(op fake.Op, d time.Duration) fault { return fault{op: op, Fault: fake.Fault{Latency: d}} }

// inject replaces the fault of each kind.
func (a *api) inject(f fault, kinds ...string) {
	for _, kind := range kinds {
		a.Inject(fake.Endpoint{Kind: kind}, fake.Fault{})
		a.Inject(fake.Endpoint{Kind: kind, Op: f.op}, f.Fault)
		a.Edit(func(*fake.Store) { a.lagging[kind] = f.lag })
	}
}

func (a *api) forget() { a.ResetRequests() }

// seen returns the requests of one operation, or all for "".
func (a *api) seen(op string) []request { return a.Requests(fake.Endpoint{Op: fake.Op(op)}) }

// finds counts the requests of checks about a kind.
func (a *api) finds(kind string) int {
	return len(a.Requests(fake.Endpoint{Kind: kind, Op: fake.Find}))
}

// keys returns the keys in the requests of one operation, sorted, each once. A rename has the new one.
func (a *api) keys(op string) (keys []string) {
	for _, r := range a.seen(op) {
		for _, name := range append(slices.Clip(r.Keys), cmp.Or(r.Fields["name"], r.Key)) {
			if name != "" {
				keys = append(keys, r.Kind+"/"+name)
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
