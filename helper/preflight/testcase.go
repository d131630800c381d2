package preflight

import (
	"fmt"
	"maps"
	"reflect"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// WrapTestCase returns a copy of an acceptance test in which the provider called name has the
// checks of c, however the case and its steps serve it: through Providers, ProviderFactories,
// ProtoV5ProviderFactories or ProtoV6ProviderFactories. Those must not wrap it themselves.
//
// A provider in the first two may be half of a mux, so it gets only the checks of its own types.
// Its Meta method works as before.
//
// T is the resource.TestCase of the SDK, of terraform-plugin-testing, or of Preflight's drop-in
// for either. WrapTestCase panics for any other type.
func WrapTestCase[T any](testCase T, name string, c Config) T {
	// This takes reflection because a test binary can link only one of the harnesses.
	v := reflect.ValueOf(&testCase).Elem()
	if v.Kind() != reflect.Struct || !v.FieldByName("Steps").IsValid() || !v.FieldByName("ProtoV5ProviderFactories").IsValid() {
		panic(fmt.Sprintf("preflight.WrapTestCase needs a resource.TestCase, not a %T", testCase))
	}
	wrapFactories(v, name, c)

	steps := v.FieldByName("Steps")
	steps.Set(reflect.AppendSlice(reflect.Zero(steps.Type()), steps))
	for i := range steps.Len() {
		wrapFactories(steps.Index(i), name, c)
	}
	return testCase
}

// wrapFactories gives a test case or step new maps, in which the named provider is wrapped. A
// harness serves an SDK provider without a wrapper, so that one moves to the factories of protocol 5.
func wrapFactories(holder reflect.Value, name string, c Config) {
	v5 := holder.FieldByName("ProtoV5ProviderFactories").Addr().Interface().(*map[string]func() (tfprotov5.ProviderServer, error))
	v6 := holder.FieldByName("ProtoV6ProviderFactories").Addr().Interface().(*map[string]func() (tfprotov6.ProviderServer, error))
	if factory := (*v5)[name]; factory != nil {
		*v5 = with(*v5, name, wrapping(factory, Wrap5, c))
	}
	if factory := (*v6)[name]; factory != nil {
		*v6 = with(*v6, name, wrapping(factory, Wrap6, c))
	}

	if factory := takeOut(holder.FieldByName("ProviderFactories"), name); factory.IsValid() {
		*v5 = with(*v5, name, func() (tfprotov5.ProviderServer, error) {
			results := factory.Call(nil)
			if err, _ := results[1].Interface().(error); err != nil {
				return nil, err
			}
			return wrapOwnTypes(results[0].Interface(), c), nil
		})
	}
	if provider := takeOut(holder.FieldByName("Providers"), name); provider.IsValid() {
		*v5 = with(*v5, name, func() (tfprotov5.ProviderServer, error) { return wrapOwnTypes(provider.Interface(), c), nil })
	}
}

func wrapping[S any](factory func() (S, error), wrap func(S, Config) S, c Config) func() (S, error) {
	return func() (S, error) {
		server, err := factory()
		if err != nil {
			return server, err
		}
		return wrap(server, c), nil
	}
}

// with returns a copy of m that has the entry.
func with[V any](m map[string]V, key string, v V) map[string]V {
	copied := make(map[string]V, len(m)+1)
	maps.Copy(copied, m)
	copied[key] = v
	return copied
}

// takeOut sets a field that holds a map to a copy without the key, and returns what the key had.
// The result is not valid if there is no such field or key.
func takeOut(field reflect.Value, key string) (taken reflect.Value) {
	if !field.IsValid() {
		return taken
	}
	rest := reflect.MakeMap(field.Type())
	for k, v := range field.Seq2() {
		if k.String() == key {
			taken = v
		} else {
			rest.SetMapIndex(k, v)
		}
	}
	if taken.IsValid() {
		field.Set(rest)
	}
	return taken
}

// wrapOwnTypes serves a provider of the SDK or of Preflight with the checks of the types that it has.
func wrapOwnTypes(provider any, c Config) tfprotov5.ProviderServer {
	c.EphemeralResources, c.Actions, c.schemas = nil, nil, schemas{} // these are the other half's
	if p, ok := provider.(*sdk.Provider); ok {
		c.Resources, c.DataSources = only(c.Resources, p.ResourcesMap), only(c.DataSources, p.DataSourcesMap)
		return WrapSDK(p, c)()
	}
	p := provider.(*schema.Provider)
	c.Resources, c.DataSources = only(c.Resources, p.ResourcesMap), only(c.DataSources, p.DataSourcesMap)
	return Wrap5(p.GRPCProvider(), c)
}

func only[R any](checks map[string]Checks, types map[string]*R) map[string]Checks {
	checks = maps.Clone(checks)
	maps.DeleteFunc(checks, func(name string, _ Checks) bool { return types[name] == nil })
	return checks
}
