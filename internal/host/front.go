package host

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"maps"
	"slices"
	"sync"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/describe"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// Front is a way of declaring checks: in an SDK's schema, or by path.
type Front interface {
	// Type describes a type. ok is false if the front has none of that name and class.
	Type(name string, class settings.Class) (t Type, ok bool)
	// Trees yields each type's checks, with its Place. It can be slow. A nil
	// tree stands for checks that cannot be seen.
	Trees() iter.Seq2[string, *check.Check]
	// MayCheck is a quick test for whether a resource has a check.
	MayCheck() bool
	// UnknownTypes describes those types with checks that the provider does not have.
	UnknownTypes(ctx context.Context) map[string]error
	// Mistakes returns what is wrong with checks by path. It is for unit tests.
	Mistakes() []error
	// Settings returns the author's settings, and Bind adjusts them from the provider
	// block if Binds is true.
	Settings() settings.Settings
	Binds() bool
	Bind(ctx context.Context, block *wire.Encoded, s *settings.Settings) error
	// Block returns the shape of the provider block.
	Block() *value.Shape
	// Meta returns the configured client, or nil. The findings are the author's bug.
	Meta(ctx context.Context) (any, []outcome.Finding)
	// ByPath reports whether the host runs the checks. If not, the inner server does.
	ByPath() bool
}

// Type is what a front knows of a type, or of the provider block.
type Type struct {
	// Program is nil if there are no checks, or if they may be Hidden inside a function
	// of the author's.
	Program *check.Program
	Hidden  bool
	// Plain, if set, returns the program for Settings.ValidateKnownElements.
	Plain func() *check.Program
	// Data, if set, returns the SDK's ResourceData for a change.
	Data func(DataRequest) (any, error)
	// Defaults, if set, returns the defaults of a resource's top-level attributes.
	Defaults func() map[string]any
	// Validators is set if the checks in the type's Framework schema are in Program. It returns an
	// entry for each address that has some: the cause for which they never run, or "".
	Validators func() map[string]string
	// ReadModel is set for a resource that has Validators.
	ReadModel ModelReader
}

// DataRequest is a change as the inner server would be asked to apply it, but without the
// Hidden values of the configuration, and those that are unknown.
type DataRequest struct {
	Config, Prior, Planned *wire.Encoded
	Private                []byte
	Hidden                 []*value.Value
}

type hostKey struct{}

// Enter starts a request. If another host has the request in hand, it lends that one its
// front, and joined is true: the caller must then do nothing but pass the request on.
func (h *Host) Enter(ctx context.Context) (_ context.Context, joined bool) {
	outer, _ := ctx.Value(hostKey{}).(*Host)
	if outer == nil || outer == h {
		return context.WithValue(ctx, hostKey{}, h), false
	}
	if !slices.Contains(outer.fronts(), h.own) {
		outer.joining.Lock()
		defer outer.joining.Unlock()
		if all := outer.fronts(); !slices.Contains(all, h.own) {
			all = append(slices.Clip(all), h.own)
			outer.all.Store(&all)
		}
	}
	return ctx, true
}

// fronts returns the host's own front, then those that have joined, outermost first.
func (h *Host) fronts() []Front { return *h.all.Load() }

// block prefers the shape of an inner front, which knows the SDK's defaults.
func (h *Host) block() *value.Shape { return h.fronts()[len(h.fronts())-1].Block() }

// MayCheck is a quick test for whether any resource has a check.
func (h *Host) MayCheck() bool { return slices.ContainsFunc(h.fronts(), Front.MayCheck) }

// kindUses returns a function that says what the provider's resources are to a kind.
func (h *Host) kindUses() func(kind string) eval.KindUse {
	kinds := sync.OnceValue(func() map[string]eval.KindUse {
		all := map[string]eval.KindUse{}
		for _, front := range h.fronts() {
			for place, tree := range front.Trees() {
				names := false
				for c := range cmp.Or(tree, &check.Check{}).All() {
					if c.Op == check.OpProvide {
						all[c.Name] = eval.KindUse{Created: true, Secret: all[c.Name].Secret}
					}
					names = names || c.Op == check.OpProvide || c.Op == check.OpAvailable || c.Op == check.OpExists
				}
				if names {
					key := describe.KeyAt(place)
					t, _ := front.Type(key.Name, key.Class)
					for _, kind := range cmp.Or(t.Program, &check.Program{}).SecretKinds {
						all[kind] = eval.KindUse{Created: all[kind].Created, Secret: true}
					}
				}
			}
		}
		return all
	})
	return func(kind string) eval.KindUse { return kinds()[kind] }
}

// Verify returns the mistakes of the host's own front, kinds that the fronts spell in two ways, and
// kinds that do not fit the type which they read.
func (h *Host) Verify() error {
	errs := append(h.own.Mistakes(), settings.Verify(h.own.Settings()))
	unknown := h.own.UnknownTypes(context.Background())
	for _, name := range slices.Sorted(maps.Keys(unknown)) {
		errs = append(errs, unknown[name])
	}
	kinds := check.Kinds{Whole: true}
	seen := map[string]bool{}
	for _, front := range h.fronts() {
		for place, tree := range front.Trees() {
			kinds.Place = place
			kinds.Add(tree)
			if tree != nil {
				errs = append(errs, h.readMistakes(place, tree, seen)...)
			}
		}
	}
	return errors.Join(append(errs, kinds.Err())...)
}

// Described yields the checks that are to be added to the descriptions in the schema.
func (h *Host) Described() iter.Seq2[string, *check.Check] {
	return func(yield func(string, *check.Check) bool) {
		if !slices.ContainsFunc(h.fronts(), func(f Front) bool { return f.Settings().Describe }) {
			return
		}
		for _, front := range h.fronts() {
			for place, tree := range front.Trees() {
				if !yield(place, tree) {
					return
				}
			}
		}
	}
}

// AddsSettings reports whether the provider block gets the attributes of Settings.ProviderBlock.
func (h *Host) AddsSettings() bool { return h.own.Settings().ProviderBlock }

// AnswersDeletePlans reports whether Terraform plans deletes only because the host has asked for that,
// so that the inner server must not get them. The SDK's own server answers them, although it does not
// offer to.
func (h *Host) AnswersDeletePlans(ctx context.Context) bool {
	return h.own.ByPath() && h.MayCheck() && !h.provider.PlansDeletes(ctx)
}
