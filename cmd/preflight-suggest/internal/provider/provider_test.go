package provider

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAttributesAreListedByPath(t *testing.T) {
	p, err := Parse([]byte(`{"format_version": "1.0", "provider_schemas": {"example.com/acme/acme": {"resource_schemas": {
		"acme_empty": null,
		"acme_server": {"block": {
			"attributes": {
				"id":     {"type": "string", "optional": true, "computed": true},
				"ports":  {"type": ["set", "number"], "required": true},
				"tags":   {"type": ["map", "string"], "optional": true},
				"routes": {"type": ["list", ["object", {"via": "string"}]], "optional": true},
				"login":  {"nested_type": {"nesting_mode": "single", "attributes": {"user": {"type": "string", "required": true}}}, "optional": true, "sensitive": true},
				"status": {"nested_type": {"nesting_mode": "list", "attributes": {"node": {"type": "string", "optional": true}}}, "computed": true}
			},
			"block_types": {"disk": {"nesting_mode": "set", "block": {"attributes": {"key": {"type": "string", "optional": true, "write_only": true}}}}}
		}}
	}}}}`), "acme/acme")
	if err != nil {
		t.Fatal(err)
	}
	var got []Attribute
	for _, a := range p.Resources["acme_server"].Sorted() {
		a.Owner = nil
		got = append(got, *a)
	}
	want := []Attribute{
		{Path: "disk.key", Holds: Text, Configurable: true, Sensitive: true},
		{Path: "id", Holds: Text},
		{Path: "login.user", Holds: Text, Configurable: true, Required: true, Sensitive: true},
		{Path: "ports", Holds: Number, List: true, Configurable: true, Required: true},
		{Path: "routes.via", Holds: Text, Configurable: true},
		{Path: "status.node", Holds: Text},
		{Path: "tags", Configurable: true},
	}
	if diff := cmp.Diff(want, got); diff != "" || p.Name != "acme" {
		t.Errorf("provider %q (-want +got):\n%s", p.Name, diff)
	}
}
