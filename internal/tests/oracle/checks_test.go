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
	all, names := map[string]preflight.Checks{}, map[string]kindNames{}
	for _, k := range kinds {
		names[k.name] = newKindNames(k)
		all[k.name] = k.checks(names)
	}
	return all
}

func (k kind) checks(names map[string]kindNames) preflight.Checks {
	name := preflight.Attribute{Provides: k.name}
	own := names[k.name].global
	if parent := k.parent(); parent.parent {
		name.ProvidesIn = []string{parent.attribute}
		own = names[k.name].within(validation.Parent{Kind: parent.target, Attribute: parent.attribute})
	}
	name.NetworkValidators = []schema.NetworkValidator{own.Available()}

	checks := preflight.Checks{Attributes: map[string]preflight.Attribute{"name": name, "note": {NetworkValidateFunc: checkNote}}}
	for _, r := range k.references {
		target := names[r.target].global
		if r.within != "" {
			target = names[r.target].within(validation.Parent{Kind: kindNamed(r.target).parent().target, Attribute: r.within})
		}
		checks.Attributes[r.attribute] = preflight.Attribute{NetworkValidators: []schema.NetworkValidator{target.Exists()}}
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

// kindNames looks up a kind's names and ids. All checks of the kind share its functions, and so their answers.
type kindNames struct {
	global *validation.Kind[string]
	findIn func(ctx context.Context, meta any, parents, keys []string) ([]string, error)
}

func newKindNames(k kind) kindNames {
	findIn := func(ctx context.Context, meta any, parents, keys []string) ([]string, error) {
		resp, err := meta.(client).do(ctx, cloud.Request{Op: cloud.Find, Kind: k.name, Parent: parents[0], Keys: keys})
		return resp.Found, err
	}
	find := func(ctx context.Context, meta any, keys []string) ([]string, error) {
		return findIn(ctx, meta, []string{""}, keys)
	}
	return kindNames{global: &validation.Kind[string]{Name: k.name, Find: find}, findIn: findIn}
}

func (n kindNames) within(parent validation.Parent) *validation.Kind[string] {
	return &validation.Kind[string]{Name: n.global.Name, Parents: []validation.Parent{parent}, FindIn: n.findIn}
}
