package preflight_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// roleStore has the roles "app" and "shop/app". It fails to read "hunter2-secret", and takes
// "slow" for gone once its context ends.
type roleStore struct {
	mu    sync.Mutex
	reads []string
}

func (*roleStore) Write(context.Context, string, fronts.Object, fronts.Object) error { return nil }

func (s *roleStore) Has(ctx context.Context, _, name string) (bool, error) {
	s.mu.Lock()
	s.reads = append(s.reads, name)
	s.mu.Unlock()
	switch name {
	case "hunter2-secret":
		return false, errors.New("cannot read " + name)
	case "slow":
		<-ctx.Done()
	}
	return name == "app" || name == "shop/app", nil
}

// roleProvider has roles, and grants that name them. In a mux, the two are in different halves.
func roleProvider(role *validation.Kind[string], roleInFramework bool) (fronts.Provider, *roleStore) {
	text := &schema.Schema{Type: schema.TypeString, Optional: true}
	exists := preflight.Attribute{NetworkValidators: []schema.NetworkValidator{role.Exists()}}
	name := preflight.Attribute{Provides: "role", NetworkValidators: []schema.NetworkValidator{role.Available()}}
	if role.Parents != nil {
		name.ProvidesIn = []string{"database"}
	}
	store := &roleStore{}
	return fronts.Provider{Meta: "client", Store: store, Types: map[string]fronts.Type{
		"test_role": {
			InFramework: roleInFramework,
			Attributes:  map[string]*schema.Schema{"name": text, "database": text},
			Checks:      preflight.Checks{Attributes: map[string]preflight.Attribute{"name": name}},
		},
		"test_grant": {
			InFramework: !roleInFramework,
			Attributes:  map[string]*schema.Schema{"name": text, "database": text, "role": text, "secret": {Type: schema.TypeString, Optional: true, Sensitive: true}},
			Checks:      preflight.Checks{Attributes: map[string]preflight.Attribute{"role": exists, "secret": exists}},
		},
	}}, store
}

func roleByName() *validation.Kind[string] {
	return &validation.Kind[string]{Name: "role", Resource: "test_role", Arguments: func(_ []string, name string) map[string]any {
		return map[string]any{"id": "id-" + name, "name": name}
	}}
}

func grantOf(config map[string]any) plantest.Case {
	return plantest.Case{Resource: "test_grant", Config: config}
}

func TestAResourceTellsWhatExists(t *testing.T) {
	for _, front := range fronts.All {
		for _, inFramework := range []bool{false, true} {
			t.Run(string(front), func(t *testing.T) {
				p, store := roleProvider(roleByName(), inFramework)
				got := plantest.PlanAll(t, p.Server(front).In(
					grantOf(map[string]any{"role": "app"}),
					grantOf(map[string]any{"role": "app"}),
					plantest.Case{Resource: "test_role", Config: map[string]any{"name": "new"}},
					grantOf(map[string]any{"role": "new"}),
					grantOf(map[string]any{"role": "typo"}),
					// Had the model seen the look-up's state, this would pass as the resource's own name.
					plantest.Case{Resource: "test_role", Config: map[string]any{"name": "app"}},
				)...)
				for _, clean := range got[:4] {
					clean.Expect(t)
				}
				got[4].Expect(t, plantest.Error("role", `role "typo" does not exist`))
				got[5].Expect(t, plantest.Error("name", `role "app" already exists`))
				if want := []string{"app", "new", "typo"}; len(store.reads) < 3 || !slices.Equal(store.reads[:3], want) {
					t.Errorf("read %q, want %q first", store.reads, want)
				}
			})
		}
	}
}

func TestArgumentsOfAResource(t *testing.T) {
	p, store := roleProvider(&validation.Kind[string]{
		Name: "role", Resource: "test_role", Parents: []validation.Parent{{Kind: "database", Attribute: "database"}},
		Arguments: func(parents []string, name string) map[string]any {
			switch name {
			case "public":
				return nil
			case "boom":
				panic("no id")
			}
			return map[string]any{"id": "id", "name": parents[0] + "/" + name}
		},
	}, true)
	got := plantest.PlanAll(t, p.Server(fronts.Muxed).In(
		grantOf(map[string]any{"database": "shop", "role": "app"}),
		grantOf(map[string]any{"database": "shop", "role": "public"}),
		grantOf(map[string]any{"database": "wiki", "role": "app"}),
		grantOf(map[string]any{"database": "wiki", "role": "boom"}),
	)...)
	got[0].Expect(t)
	got[1].Expect(t)
	got[2].Expect(t, plantest.Error("role", `role "app" in database "wiki" does not exist`))
	got[3].Expect(t, plantest.Error("role", "no id"))
	if want := []string{"shop/app", "wiki/app"}; !slices.Equal(store.reads, want) {
		t.Errorf("read %q, want %q", store.reads, want)
	}
}

func TestAFailedReadIsNoAnswer(t *testing.T) {
	for _, front := range []fronts.Front{fronts.Schema, fronts.Framework6} {
		for attribute, name := range map[string]string{"secret": "hunter2-secret", "role": "slow"} {
			t.Run(string(front)+"/"+attribute, func(t *testing.T) {
				t.Parallel()
				p, _ := roleProvider(roleByName(), false)
				want := "cannot read"
				if name == "slow" {
					p.Settings.Timeout, want = 50*time.Millisecond, "no answer within"
				}
				got := plantest.Plan(t, p.Server(front).In(grantOf(map[string]any{attribute: name}))[0])
				got.Expect(t, plantest.Warning(attribute, want))
				if strings.Contains(fmt.Sprintf("%+v", got), "hunter2") {
					t.Errorf("the secret shows in %v", got)
				}
			})
		}
	}
}
