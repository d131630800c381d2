package main

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// object is the history of a name.
type object struct {
	exists, hasExisted bool
	reads              int // since the last change, this one included
}

// store is an API in memory. It refuses a taken name, the image "retired" and the size "huge".
type store struct {
	mu      sync.Mutex
	objects map[string]object
}

func (s *store) get(name string) object {
	s.mu.Lock()
	defer s.mu.Unlock()
	o := s.objects[name]
	o.reads++
	s.objects[name] = o
	return o
}

// set reports whether anything has changed.
func (s *store) set(name string, exists bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.objects[name].exists == exists {
		return false
	}
	s.objects[name] = object{exists: exists, hasExisted: true}
	return true
}

// resource returns a type whose Kind finds the objects for which isFound is true.
func (s *store) resource(kind string, isFound func(object) bool) *schema.Resource {
	find := func(_ context.Context, _ any, names []string) (found []string, _ error) {
		for _, name := range names {
			if isFound(s.get(name)) {
				found = append(found, name)
			}
		}
		return found, nil
	}
	return &schema.Resource{
		Schema: map[string]*schema.Schema{"name": {
			Type: schema.TypeString, Required: true, ForceNew: true,
			Provides: kind, NetworkValidators: []schema.NetworkValidator{rig.Kind(kind, find).Available()},
		}},
		CreateContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			name := d.Get("name").(string)
			if d.Get("image") == "retired" || d.Get("size") == "huge" || !s.set(name, true) {
				return diag.Errorf("the API refuses %s", name)
			}
			d.SetId(name)
			return nil
		},
		ReadContext: schema.NoopContext,
		DeleteContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			s.set(d.Id(), false)
			return nil
		},
	}
}

func checkedBy(check func(value string) error) *schema.Schema {
	validator := validation.Check[string](func(_ context.Context, value string, _ any) error { return check(value) })
	return &schema.Schema{Type: schema.TypeString, Optional: true, ForceNew: true, NetworkValidators: []schema.NetworkValidator{validator}}
}

// wrongProvider has checks that are wrong on purpose, beside sound ones.
func (s *store) wrongProvider() (*schema.Provider, error) {
	server := s.resource("server", func(o object) bool { return o.exists })
	// This does not know what the plan creates.
	server.Schema["peer"] = checkedBy(func(name string) error {
		if !s.get(name).exists {
			return fmt.Errorf("no peer %s", name)
		}
		return nil
	})
	server.Schema["label"] = checkedBy(func(string) error { return errors.New("a wrong guess") })
	server.Schema["image"] = checkedBy(func(name string) error {
		if name == "retired" {
			return errors.New("the image is retired")
		}
		return nil
	})
	server.Schema["zone"] = checkedBy(func(string) error { return schema.Denied(errors.New("403")) })
	server.Schema["unused"] = checkedBy(func(string) error { return nil })
	server.Schema["size"] = &schema.Schema{Type: schema.TypeString, Optional: true, ForceNew: true}

	return &schema.Provider{
		ConfigureContextFunc: func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) { return s, nil },
		ResourcesMap: map[string]*schema.Resource{
			"acme_server": server,
			"acme_hidden": s.resource("hidden", func(object) bool { return false }),
			"acme_kept":   s.resource("kept", func(o object) bool { return o.hasExisted }),
			// Two reads after each change get the old answer.
			"acme_lagged": s.resource("lagged", func(o object) bool { return o.hasExisted && o.exists == (o.reads > 2) }),
		},
	}, nil
}
