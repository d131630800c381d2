package api_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/api"
)

func start(t *testing.T) (*api.Server, *api.Client) {
	t.Helper()
	server, err := api.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	return server, api.NewClient(server.URL)
}

func TestLifeOfAnObject(t *testing.T) {
	_, client := start(t)
	ctx := t.Context()
	for _, name := range []string{"app", "a/b", "..", "a//b", "a b?c=d&e#f", "é"} {
		role := api.Object{Name: name}
		if err := client.Create(ctx, api.Roles, role); err != nil {
			t.Fatal(err)
		}
		role.Fields = map[string]any{"note": "changed"}
		if err := client.Update(ctx, api.Roles, role); err != nil {
			t.Fatal(err)
		}
		got, err := client.Get(ctx, api.Roles, name)
		if diff := cmp.Diff(role, got); diff != "" {
			t.Errorf("Get: %v (-want +got):\n%s", err, diff)
		}
		found, err := client.Find(ctx, api.Roles, []string{"missing", name, "admin"})
		if diff := cmp.Diff([]string{name, "admin"}, api.Names(found)); diff != "" {
			t.Errorf("Find: %v (-want +got):\n%s", err, diff)
		}
		if err := client.Delete(ctx, api.Roles, name); err != nil {
			t.Fatal(err)
		}
		if _, err := client.Get(ctx, api.Roles, name); !api.IsNotFound(err) {
			t.Errorf("Get(%q) after Delete: %v", name, err)
		}
	}
	if _, err := client.Get(ctx, api.Roles, ""); !api.IsNotFound(err) {
		t.Errorf("Get of an empty name: %v", err)
	}
}

func TestRefusals(t *testing.T) {
	_, client := start(t)
	type fields = map[string]any
	for _, tc := range []struct {
		kind   api.Kind
		name   string
		fields fields
		want   string
	}{
		{api.Roles, "admin", nil, "409: roles/admin already exists"},
		{api.Roles, "", nil, "the name is empty"},
		{"planets", "x", nil, `"planets" is not a collection`},
		{api.Instances, "x", fields{"image": "none"}, "images/none does not exist"},
		{api.Instances, "x", fields{"subnets": []string{"subnet-app", "none"}}, "subnets/none does not exist"},
		{api.Instances, "x", fields{"disk": []fields{{"type": "none"}}}, "disk-types/none does not exist"},
		{api.Instances, "x", fields{"zone": "north-b", "type": "gpu"}, "north-b does not offer gpu"},
		{api.Instances, "x", fields{"security_groups": []string{"web"}}, "the vpc platform has no security_groups"},
		{api.Databases, "x", fields{"owner": "none"}, "roles/none does not exist"},
		{api.Schemas, "x", fields{"database": "none"}, "databases/none does not exist"},
		{api.Grants, "x", fields{"database": "main", "schema": "none"}, "schemas/main/none does not exist"},
	} {
		err := client.Create(t.Context(), tc.kind, api.Object{Name: tc.name, Fields: tc.fields})
		if err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("error = %v, want %q", err, tc.want)
		}
	}
}

func TestRetiredImageStaysInUse(t *testing.T) {
	server, client := start(t)
	instance := api.Object{Name: "web", Fields: map[string]any{"image": "debian-13"}}
	if err := client.Create(t.Context(), api.Instances, instance); err != nil {
		t.Fatal(err)
	}
	server.Retire(api.Images, "debian-13")
	server.Deprecate("ubuntu-24.04", "ubuntu-26.04")

	if err := client.Update(t.Context(), api.Instances, instance); err != nil {
		t.Errorf("update: %v", err)
	}
	got, err := client.List(t.Context(), api.Images)
	want := []api.Object{{Name: "debian-11", Successor: "debian-13"}, {Name: "ubuntu-24.04", Successor: "ubuntu-26.04"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("List: %v (-want +got):\n%s", err, diff)
	}
}

func TestFaultsAndCounts(t *testing.T) {
	server, client := start(t)
	server.SetPlatform(api.Classic)
	server.Inject(api.Endpoint{}, api.Fault{Status: 503})
	server.Inject(api.Endpoint{Kind: api.Account}, api.Fault{})

	if _, err := client.List(t.Context(), api.Images); err == nil || !strings.Contains(err.Error(), "503") {
		t.Errorf("failing endpoint: %v", err)
	}
	if got, err := client.Platform(t.Context()); got != api.Classic {
		t.Errorf("healthy endpoint: %q, %v", got, err)
	}
	for endpoint, want := range map[api.Endpoint]int{
		{}: 2, {Kind: api.Images}: 1, {Operation: api.Get}: 1, {Kind: api.Images, Operation: api.Get}: 0,
	} {
		if got := server.Requests(endpoint); got != want {
			t.Errorf("Requests(%v) = %d, want %d", endpoint, got, want)
		}
	}
	if server.ResetRequests(); server.Requests(api.Endpoint{}) != 0 {
		t.Error("ResetRequests left a count")
	}

	for _, fault := range []api.Fault{{Hang: true}, {Latency: time.Hour}} {
		server.Inject(api.Endpoint{}, fault)
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		if _, err := client.Platform(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%+v: %v", fault, err)
		}
		cancel()
	}
}
