package acceptance_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// The provider "acme" checks names of objects that the provider "other" can create. CLOUD_FRONT names
// the front end of the first.

func serveAcme() { serveFront("acme", acme(client(os.Getenv("LAB_ENDPOINT")))) }

func serveOther() {
	c := client(os.Getenv("LAB_ENDPOINT"))
	serveFront("other", fronts.Provider{Meta: c, Store: kindsByType{c}, Types: map[string]fronts.Type{
		"other_group":   {Attributes: attributes{"name": text(), "note": text()}},
		"other_package": {Attributes: attributes{"name": text(), "note": text()}},
	}})
}

func acme(c client) fronts.Provider {
	type paths = map[string]preflight.Attribute
	checked := func(check schema.NetworkValidator) preflight.Attribute {
		return preflight.Attribute{NetworkValidators: []schema.NetworkValidator{check}}
	}
	with := func(more attributes) attributes {
		more["name"], more["note"], more["generation"] = text(), text(), text()
		more["generation"].ForceNew = true
		return more
	}
	ranges := &validation.Quota{Name: "ranges", Free: storage.Free}
	installed := schema.Rule{Name: "dry_run", On: schema.OnCreate, Check: func(ctx context.Context, in schema.RuleInput, _ any) error {
		for _, path := range []string{"type", "note"} {
			if name, _ := in.Planned(path); name != "" {
				if found, err := c.find(ctx, "type", name.(string)); err != nil || found == nil {
					return cmp.Or(err, fmt.Errorf("the dry run knows no type %q", name))
				}
			}
		}
		return nil
	}}
	groups := &schema.Schema{Type: schema.TypeSet, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}}
	return fronts.Provider{Arguments: []string{"note"}, Meta: c, Store: kindsByType{c}, Types: map[string]fronts.Type{
		"acme_user": {Attributes: with(attributes{"groups": groups, "owner": text()}), Checks: preflight.Checks{
			Attributes: paths{"groups": checked(validation.Each(exists("group"))), "owner": checked(exists("role"))},
		}},
		"acme_role": {Attributes: with(attributes{}), Checks: preflight.Checks{
			Attributes: paths{"name": {Provides: "role", NetworkValidators: []schema.NetworkValidator{available("role")}}},
			Rules:      []schema.Rule{refusing("kept", schema.OnDelete|schema.OnReplace), refusing("pinned", schema.OnReplace)},
		}},
		"acme_manifest": {Attributes: with(attributes{"type": text()}), Checks: preflight.Checks{
			Attributes: paths{"type": checked(exists("type"))}, Rules: []schema.Rule{installed},
		}},
		"acme_range": {Attributes: with(attributes{"size": {Type: schema.TypeInt, Optional: true}}), Checks: preflight.Checks{
			Rules: []schema.Rule{ranges.Rule("size")},
		}},
		"acme_bare":  {Attributes: with(attributes{}), Checks: preflight.Checks{Rules: []schema.Rule{noNote}}},
		"acme_limit": {Attributes: with(attributes{})},
		"acme_team":  {Attributes: with(attributes{"token": sensitive(text())})},
	}}
}

var noNote = schema.Rule{Name: "no_note", Present: []string{"note"}, Check: func(_ context.Context, in schema.RuleInput, _ any) error {
	if in.IsSet("note") {
		return errors.New("it takes no note")
	}
	return nil
}}

// refusing returns a rule that objects to a change of an object with the note.
func refusing(note string, on schema.Action) schema.Rule {
	return schema.Rule{Name: note, On: on, Check: func(_ context.Context, in schema.RuleInput, _ any) error {
		if in.Prior("note") == note {
			return fmt.Errorf("%s is %s", in.Prior("name"), note)
		}
		return nil
	}}
}

// kindsByType stores the objects of both providers as the kinds that the checks ask about.
type kindsByType struct{ client }

func (kindsByType) kind(typeName string) string {
	_, name, _ := strings.Cut(typeName, "_")
	return cmp.Or(map[string]string{"team": "group", "package": "type", "range": "volume"}[name], name)
}

func (k kindsByType) Write(ctx context.Context, typeName string, old, next fronts.Object) error {
	return k.client.Write(ctx, k.kind(typeName), old, next)
}

func (k kindsByType) Has(ctx context.Context, typeName, name string) (bool, error) {
	return k.client.Has(ctx, k.kind(typeName), name)
}

// writeFile puts a section of the archive into the workspace, under another name than main.tf.
func (l lab) writeFile(name, section string) lab {
	l.t.Helper()
	path := filepath.Join(l.Dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(l.sections(section)), 0o600)); err != nil {
		l.t.Fatal(err)
	}
	return l
}
