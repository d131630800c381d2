// Package preflight adds plan-time checks to any provider server: a Plugin Framework
// provider, an SDKv2 provider that keeps its imports, or a mux of them.
//
// Checks are declared by path, and take the same values as in a [schema.Schema]:
//
//	server := preflight.Wrap6(muxed, preflight.Config{
//		Resources: map[string]preflight.Checks{
//			"acme_key": {Attributes: map[string]preflight.Attribute{
//				"name": {Provides: "key", NetworkValidators: []schema.NetworkValidator{keyIsFree}},
//			}},
//		},
//	})
//
// A Framework provider can keep them in its schemas instead; see helper/framework.
//
// Wrap the outermost server. One of Preflight's own inside it joins in, so that both
// halves share their settings, their answers and what they know of the plan.
package preflight

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/proto5"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/proto6"
)

// Config declares the checks of a server.
type Config struct {
	// Settings apply to the whole server. A field that is set here wins over the same one
	// of an inner [schema.Provider], and skip lists add up. Both Bind functions then run,
	// the inner one first. In this one's ResourceData every number is a float64, and
	// nested objects are left out.
	Settings schema.Settings

	// Resources and DataSources hold the checks by type name.
	Resources   map[string]Checks
	DataSources map[string]Checks

	// EphemeralResources hold checks that run before each is opened.
	EphemeralResources map[string]Checks

	// Actions hold checks that run when each is planned, and again before it is invoked.
	Actions map[string]Checks

	// Provider holds the checks of the provider block, which run once the provider is configured.
	Provider Checks

	// Meta returns the meta for checks by path. Without it, or if it returns nil, they get
	// what was given to [SetMeta], or else the meta of an inner [schema.Provider].
	Meta func() any

	schemas // set by framework.Config
}

// Checks are those of one type, or of the provider block.
type Checks struct {
	// Attributes are keyed by path, as in TF_PREFLIGHT_SKIP: "image", "disk.type". A path
	// runs through every element of the collections on its way. At its end, a check gets the
	// whole value; use validation.Each for the elements.
	Attributes map[string]Attribute

	// Rules check several attributes together, as those of a [schema.Resource] do. They read
	// values in the types that [Attribute] gives, so a whole number is always an int.
	Rules []schema.Rule

	// Derived are attributes that only the checks see, as those of a [schema.Resource] are.
	Derived map[string]schema.Derived
}

// Attribute has the fields for checks of a [schema.Schema], which documents them.
//
// A number is an int if it is whole and in range, and else a float64; a Check[float64]
// takes both. An object is a map[string]any, and a tuple a []any. In a dynamic value, an
// object counts as a map, and a set as a list.
type Attribute struct {
	NetworkValidateFunc schema.NetworkValidateFunc
	NetworkValidators   []schema.NetworkValidator
	Provides            string
	ProvidesIn          []string
	Exposes             []string
	Changes             string
}

// Wrap5 returns a server of protocol 5 that runs the checks after inner has planned. It
// has the optional interfaces that inner has.
func Wrap5(inner tfprotov5.ProviderServer, c Config) tfprotov5.ProviderServer {
	s := proto5.New(inner, c.front)
	return proto5.With(s, s.Lists(), s.Actions())
}

// Wrap6 is [Wrap5] for protocol 6.
func Wrap6(inner tfprotov6.ProviderServer, c Config) tfprotov6.ProviderServer {
	s := proto6.New(inner, c.front)
	return proto6.With(s, s.Lists(), s.Actions(), s.Stores())
}

// SetMeta gives checks by path their meta. Call it with the context of the provider's
// Configure method. It does nothing if the provider is not wrapped.
func SetMeta(ctx context.Context, meta any) { call.SetMeta(ctx, meta) }

// Verify5 reports what is wrong with c for that server: unknown types, misspelt paths,
// checks of the wrong type, kinds that are spelt in two ways, and bad settings. Call it
// from a unit test, with what you give to [Wrap5].
func Verify5(inner tfprotov5.ProviderServer, c Config) error {
	return proto5.New(inner, c.front).Verify()
}

// Verify6 is [Verify5] for protocol 6.
func Verify6(inner tfprotov6.ProviderServer, c Config) error {
	return proto6.New(inner, c.front).Verify()
}
