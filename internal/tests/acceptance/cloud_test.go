package acceptance_test

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// The provider "cloud" is served through the front end that CLOUD_FRONT names.

func serveCloud() { serveFront("cloud", cloud(client(os.Getenv("LAB_ENDPOINT")))) }

func serveFront(name string, p fronts.Provider) {
	var err error
	if server := p.Server(fronts.Front(os.Getenv("CLOUD_FRONT"))); server.V5 != nil {
		err = tf5server.Serve(name, func() tfprotov5.ProviderServer { return server.V5 })
	} else {
		err = tf6server.Serve(name, func() tfprotov6.ProviderServer { return server.V6 })
	}
	if err != nil {
		panic(err)
	}
}

// onBothFronts runs a test with checks in SDKv2 schemas, and by path on the Framework.
func onBothFronts(t *testing.T, archive string, test func(l lab)) {
	t.Helper()
	t.Parallel()
	for _, front := range []fronts.Front{fronts.Schema, fronts.Framework6} {
		t.Run(string(front), func(t *testing.T) { test(newCloud(t, archive, front)) })
	}
}

func newCloud(t *testing.T, archive string, front fronts.Front) lab {
	t.Helper()
	return newLab(t, archive).with("CLOUD_FRONT=" + string(front))
}

// dottedNet takes a net's name with or without a final dot.
var dottedNet = &validation.Kind[string]{
	Name: "net", Normalize: func(name string) string { return strings.TrimSuffix(name, ".") },
	Find: func(ctx context.Context, meta any, names []string) ([]string, error) {
		return meta.(client).find(ctx, "net", names...)
	},
}

func cloud(c client) fronts.Provider {
	type paths = map[string]preflight.Attribute
	checked := func(check schema.NetworkValidator) preflight.Attribute {
		return preflight.Attribute{NetworkValidators: []schema.NetworkValidator{check}}
	}
	named := func(kind string) preflight.Attribute {
		return preflight.Attribute{Provides: kind, NetworkValidators: []schema.NetworkValidator{available(kind)}}
	}
	with := func(more attributes) attributes {
		more["name"], more["label"], more["generation"] = text(), text(), text()
		more["generation"].ForceNew = true
		return more
	}
	number := &schema.Schema{Type: schema.TypeInt, Optional: true}
	p := fronts.Provider{Arguments: []string{"note"}, Meta: c, Store: c, Types: map[string]fronts.Type{
		"cloud_net": {InFramework: true, Attributes: with(attributes{"gateway": text()}), Checks: preflight.Checks{
			Attributes: paths{"name": named("net"), "gateway": checked(exists("host"))},
		}},
		"cloud_network": {InFramework: true, Attributes: with(attributes{"gateway": text()}), Checks: preflight.Checks{
			Attributes: paths{"name": named("net")},
		}},
		"cloud_image": {ReadOnly: true, Attributes: attributes{"name": text()}, Checks: preflight.Checks{
			Attributes: paths{"name": checked(exists("image"))},
		}},
		"cloud_disk": {InFramework: true, Attributes: with(attributes{"size": number}), Checks: preflight.Checks{
			Attributes: paths{"name": {Provides: "disk"}}, Rules: []schema.Rule{storage.Rule("size")},
		}},
		"cloud_key": {Attributes: with(attributes{}), Checks: preflight.Checks{Rules: []schema.Rule{neverReplaced}}},
		"cloud_host": {
			Attributes: with(attributes{
				"net": text(), "zone": text(), "image": text(), "password": sensitive(text()),
				"disk": blocks(schema.TypeList, attributes{"medium": text()}),
			}),
			Checks: preflight.Checks{Attributes: paths{
				"name": named("host"), "net": checked(exists("net")), "image": checked(exists("image")),
				"password": checked(careless("password")), "disk.medium": checked(exists("medium")), "zone": checked(dottedNet.Exists()),
			}},
		},
		"cloud_volume": {InFramework: true, Attributes: with(attributes{"size": number}), Checks: preflight.Checks{
			Rules: []schema.Rule{storage.Rule("size"), keptForEver},
		}},
		"cloud_cluster": {
			Private: true, Drift: c.protection,
			Attributes: with(attributes{"net": text(), "image": text(), "type": text(), "engine": number, "protected": {Type: schema.TypeBool, Optional: true}}),
			Checks: preflight.Checks{
				Attributes: paths{"name": named("cluster"), "net": checked(exists("net"))},
				Rules:      []schema.Rule{dryRun, noDowngrade, protected, imageFitsType},
			},
		},
	}}
	if err := json.Unmarshal([]byte(cmp.Or(os.Getenv("LAB_SETTINGS"), "{}")), &p.Settings); err != nil {
		panic(err)
	}
	return p
}

// kindOf makes cloud_network a second type for nets.
func kindOf(typeName string) string {
	if typeName == "cloud_network" {
		return "net"
	}
	return strings.TrimPrefix(typeName, "cloud_")
}

// protection returns a cluster's, if a test has set it in the API.
func (c client) protection(ctx context.Context, name string) (map[string]any, error) {
	attributes, _, err := c.read(ctx, "cluster", name)
	if attributes["protected"] == "" {
		return nil, err
	}
	return map[string]any{"protected": attributes["protected"] == "true"}, nil
}

func (c client) Write(ctx context.Context, typeName string, old, next fronts.Object) error {
	kind := kindOf(typeName)
	if next.Name == "" {
		_, err := c.do(ctx, request{Op: "delete", Kind: kind, Key: old.Name})
		return err
	}
	return c.write(ctx, kind, canonical(old.Name), map[string]string{"name": canonical(next.Name), "size": strconv.Itoa(next.Size)})
}

func (c client) Has(ctx context.Context, typeName, name string) (bool, error) {
	_, found, err := c.read(ctx, kindOf(typeName), name)
	return found, err
}
