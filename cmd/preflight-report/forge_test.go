package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// forge is an API in memory. Each sort of object has its own habit.
type forge struct {
	mu sync.Mutex
	// exists is by sort and name. It is false for a name that a rename has given up.
	exists map[[2]string]bool
	asked  []string
	// renaming and created are nil unless a rename and a create are to overlap.
	renaming, created chan struct{}
}

// overlapRenameAndCreate holds each look-up until a rename has begun, and that until a create has come.
func (f *forge) overlapRenameAndCreate() {
	f.renaming, f.created = make(chan struct{}), make(chan struct{})
}

func newForge() *forge { return &forge{exists: map[[2]string]bool{{"user", "root"}: true}} }

// find is wrong on purpose for all sorts but user, team, namespace, policy and size.
func (f *forge) find(sort, name string) (bool, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.asked = append(f.asked, name)
	exists, hasExisted := f.exists[[2]string{sort, name}]
	switch {
	case sort == "repo": // the API redirects an old name
		return hasExisted, nil
	case sort == "label":
		return true, nil
	case sort == "size":
		return name == "small", nil
	case (sort == "hook" || sort == "token") && !exists:
		return false, schema.Denied(fmt.Errorf("HTTP 404: no %s %s", sort, name))
	}
	return exists, nil
}

func (f *forge) kind(sort string) *validation.Kind[string] {
	return &validation.Kind[string]{Name: sort, BatchSize: 1, Find: func(ctx context.Context, _ any, names []string) ([]string, error) {
		if f.renaming != nil {
			select {
			case <-f.renaming:
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}
		if found, err := f.find(sort, names[0]); !found {
			return nil, err
		}
		return names, nil
	}}
}

// resource refuses a taken name, except for a namespace or a policy, which it adopts.
func (f *forge) resource(kind *validation.Kind[string]) *schema.Resource {
	sort := kind.Name
	write := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		if f.renaming != nil && d.Id() == "" {
			defer close(f.created)
		} else if f.renaming != nil {
			close(f.renaming)
			<-f.created
		}
		f.mu.Lock()
		defer f.mu.Unlock()
		old, name := d.GetChange("name")
		key := [2]string{sort, name.(string)}
		if f.exists[key] && sort != "namespace" && sort != "policy" {
			return diag.Errorf("the API refuses %s", name)
		}
		f.exists[[2]string{sort, old.(string)}], f.exists[key] = false, true
		d.SetId("1")
		return nil
	}
	return &schema.Resource{
		Schema: map[string]*schema.Schema{"name": {
			Type: schema.TypeString, Required: true, Sensitive: sort == "token",
			Provides: sort, NetworkValidators: []schema.NetworkValidator{kind.Available()},
		}},
		CreateContext: write, UpdateContext: write, ReadContext: schema.NoopContext,
		DeleteContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			f.mu.Lock()
			defer f.mu.Unlock()
			delete(f.exists, [2]string{sort, d.Get("name").(string)})
			return nil
		},
	}
}

func naming(check schema.NetworkValidator) *schema.Schema {
	return &schema.Schema{Type: schema.TypeString, Optional: true, ForceNew: true, NetworkValidators: []schema.NetworkValidator{check}}
}

func (f *forge) provider() (*schema.Provider, error) {
	kinds, resources := map[string]*validation.Kind[string]{}, map[string]*schema.Resource{}
	for sort := range strings.FieldsSeq("user team namespace policy repo label hook token") {
		kinds[sort] = f.kind(sort)
		resources["acme_"+sort] = f.resource(kinds[sort])
	}
	setID := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		d.SetId("1")
		return nil
	}
	isKeyword := validation.Offline[string](validation.StringInSlice([]string{"nobody"}, false))
	resources["acme_issue"] = &schema.Resource{
		Schema: map[string]*schema.Schema{
			"author":   naming(kinds["user"].Exists()),
			"assignee": naming(validation.AnyOf(isKeyword, kinds["user"].Exists())),
			"hook":     naming(kinds["hook"].Exists()),
			"size":     naming(f.kind("size").Exists()),
			"title":    checkedBy(func(string) error { return nil }),
		},
		CreateContext: setID, ReadContext: schema.NoopContext, DeleteContext: schema.NoopContext,
	}
	search := &schema.Resource{
		Schema: map[string]*schema.Schema{
			"author": naming(kinds["user"].Exists()),
			"query":  checkedBy(func(string) error { return errors.New("a wrong guess") }),
		},
		ReadContext: setID,
	}
	return &schema.Provider{
		ConfigureContextFunc: func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) { return f, nil },
		ResourcesMap:         resources,
		DataSourcesMap:       map[string]*schema.Resource{"acme_search": search},
	}, nil
}
