package main

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"sync"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/api"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plugin"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// The benchmark tells its provider processes these.
const (
	variantVariable  = "PLANBENCH_VARIANT"
	latencyVariable  = "PLANBENCH_LATENCY"
	endpointVariable = "PLANBENCH_ENDPOINT"
	typesVariable    = "PLANBENCH_TYPES"
)

// A variant is one way to check that each of a resource's subnets exists.
type variant string

const (
	unchecked variant = "SDK, no checks"
	byHand    variant = "SDK, ValidateValue by hand"
	tuned     variant = "SDK, errgroup and cache"
	plainFunc variant = "NetworkValidateFunc"
	exists    variant = "Find"
	catalog   variant = "List"
	both      variant = "Find and List"
)

var variants = []variant{unchecked, byHand, tuned, plainFunc, exists, catalog, both}

func serve() {
	v, client := variant(os.Getenv(variantVariable)), api.NewClient(os.Getenv(endpointVariable))
	plugin.Serve(&plugin.ServeOpts{GRPCProviderFunc: func() tfprotov5.ProviderServer { return v.server(client) }})
}

func (v variant) server(client *api.Client) tfprotov5.ProviderServer {
	element := &schema.Schema{Type: schema.TypeString}
	switch v {
	case unchecked:
		return sdkServer(client, nil)
	case byHand:
		return sdkServer(client, checkInTurn)
	case tuned:
		return sdkServer(client, new(cache).checkAtOnce)
	case plainFunc:
		element.NetworkValidateFunc = func(_ string, name, meta any) ([]string, []error) {
			if err := checkSubnet(context.Background(), name, meta); err != nil {
				return nil, []error{err}
			}
			return nil, nil
		}
	case exists:
		subnet := &validation.Kind[string]{Name: "subnet", Find: findSubnets}
		element.NetworkValidators = []schema.NetworkValidator{subnet.Exists()}
	case catalog:
		subnet := &validation.Kind[string]{Name: "subnet", List: listSubnets}
		element.NetworkValidators = []schema.NetworkValidator{subnet.Exists()}
	case both:
		subnet := &validation.Kind[string]{Name: "subnet", Find: findSubnets, List: listSubnets}
		element.NetworkValidators = []schema.NetworkValidator{subnet.Exists()}
	}
	provider := &schema.Provider{
		ConfigureContextFunc: configureWith(client),
		ResourcesMap: map[string]*schema.Resource{"bench_instance": {
			CreateContext: create, ReadContext: schema.NoopContext, UpdateContext: schema.NoopContext, DeleteContext: schema.NoopContext,
			Schema: map[string]*schema.Schema{"subnets": {Type: schema.TypeList, Required: true, Elem: element}},
		}},
	}
	addOtherTypes(provider.ResourcesMap, func() *schema.Resource {
		return &schema.Resource{
			CreateContext: create, ReadContext: schema.NoopContext, UpdateContext: schema.NoopContext, DeleteContext: schema.NoopContext,
			Schema: otherAttributes(schema.Schema{Type: schema.TypeString, Optional: true}),
		}
	})
	return provider.GRPCProvider()
}

// addOtherTypes adds as many types as the scenario asks for. No configuration uses them.
func addOtherTypes[R any](types map[string]R, build func() R) {
	n, _ := strconv.Atoi(os.Getenv(typesVariable))
	for i := range n {
		types["bench_other_"+strconv.Itoa(i)] = build()
	}
}

var attributeNames = sync.OnceValue(func() (names []string) {
	for i := range 50 {
		names = append(names, "attribute_"+strconv.Itoa(i))
	}
	return names
})

// otherAttributes returns 50 copies of an attribute.
func otherAttributes[S any](attribute S) map[string]*S {
	m := make(map[string]*S, len(attributeNames()))
	for _, name := range attributeNames() {
		own := attribute
		m[name] = &own
	}
	return m
}

func configureWith(client *api.Client) schema.ConfigureContextFunc {
	return func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) { return client, nil }
}

// create takes as long as a request, but neither it nor a refresh makes one, so every
// request counted is a check's.
func create(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	latency, _ := time.ParseDuration(os.Getenv(latencyVariable))
	time.Sleep(latency)
	d.SetId("id")
	return nil
}

func checkSubnet(ctx context.Context, name, meta any) error {
	_, err := meta.(*api.Client).Get(ctx, api.Subnets, name.(string))
	if api.IsNotFound(err) {
		return fmt.Errorf("subnet %q does not exist", name)
	}
	return err
}

func findSubnets(ctx context.Context, meta any, names []string) ([]string, error) {
	found, err := meta.(*api.Client).Find(ctx, api.Subnets, names)
	return api.Names(found), err
}

func listSubnets(ctx context.Context, meta any) ([]string, error) {
	all, err := meta.(*api.Client).List(ctx, api.Subnets)
	return api.Names(all), err
}
