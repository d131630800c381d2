package oracle_test

import (
	"context"
	"errors"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// wronglyRejected is a note that the API accepts and a check rejects. It lets
// the oracle's own tests cause a violation. The walk never writes it.
const wronglyRejected = "wrongly rejected"

var storage = &validation.Quota{
	Name: "storage",
	Free: func(ctx context.Context, meta any) (int64, error) {
		resp, err := meta.(client).do(ctx, cloud.Request{Op: cloud.Free})
		return int64(resp.Free), err
	},
}

// checksByKind returns the checks that the documentation recommends. Both halves of the provider use them.
func checksByKind() map[string]preflight.Checks {
	all, finders := map[string]preflight.Checks{}, map[string]finder{}
	for _, k := range kinds {
		finders[k.name] = newFinder(k)
		all[k.name] = k.checks(finders)
	}
	return all
}

func (k kind) checks(finders map[string]finder) preflight.Checks {
	name := preflight.Attribute{Provides: k.name}
	check := validation.Available(k.name, finders[k.name].global)
	if parent := k.parent(); parent.parent {
		name.ProvidesIn = []string{parent.attribute}
		check = validation.AvailableIn(k.name, finders[k.name].scoped, validation.Parent{Kind: parent.target, Attribute: parent.attribute})
	}
	name.NetworkValidators = []schema.NetworkValidator{check}

	checks := preflight.Checks{Attributes: map[string]preflight.Attribute{"name": name, "note": {NetworkValidateFunc: checkNote}}}
	for _, r := range k.references {
		check := validation.Exists(r.target, finders[r.target].global)
		if r.within != "" {
			parent := validation.Parent{Kind: kindNamed(r.target).parent().target, Attribute: r.within}
			check = validation.ExistsIn(r.target, finders[r.target].scoped, parent)
		}
		checks.Attributes[r.attribute] = preflight.Attribute{NetworkValidators: []schema.NetworkValidator{check}}
	}
	if checks.Rules = []schema.Rule{guard, k.dryRun()}; k.sized {
		checks.Rules = append(checks.Rules, storage.Rule("size"))
	}
	return checks
}

func checkNote(_ string, v, _ any) ([]string, []error) {
	if v == wronglyRejected {
		return nil, []error{errors.New(wronglyRejected)}
	}
	return nil, nil
}

// A finder accepts names and ids. All checks of a kind share one, and so its answers.
type finder struct {
	global validation.Finder
	scoped validation.ScopedFinder
}

func newFinder(k kind) finder {
	scoped := func(ctx context.Context, meta any, parents, keys []string) ([]string, error) {
		resp, err := meta.(client).do(ctx, cloud.Request{Op: cloud.Find, Kind: k.name, Parent: parents[0], Keys: keys})
		return resp.Found, err
	}
	return finder{scoped: scoped, global: func(ctx context.Context, meta any, keys []string) ([]string, error) {
		return scoped(ctx, meta, []string{""}, keys)
	}}
}
