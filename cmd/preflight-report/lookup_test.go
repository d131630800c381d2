package main

import (
	"context"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plugintesting/resource"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// readByID returns a resource whose id is "id-" and its name, and whose kind is given arguments.
func readByID(kindName string, arguments func([]string, string) map[string]any) *schema.Resource {
	var ids sync.Map
	kind := &validation.Kind[string]{Name: kindName, Resource: "acme_" + kindName, Arguments: arguments}
	return &schema.Resource{
		Schema: map[string]*schema.Schema{"name": {
			Type: schema.TypeString, Required: true, ForceNew: true,
			Provides: kindName, NetworkValidators: []schema.NetworkValidator{kind.Available()},
		}},
		CreateContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			d.SetId("id-" + d.Get("name").(string))
			ids.Store(d.Id(), true)
			return nil
		},
		ReadContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			if _, exists := ids.Load(d.Id()); !exists {
				d.SetId("")
			}
			return nil
		},
		DeleteContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			ids.Delete(d.Id())
			return nil
		},
	}
}

func TestAuditExposesAnIDThatIsNotTheName(t *testing.T) {
	file := beginAudit(t)
	label := readByID("label", func([]string, string) map[string]any { return nil })
	label.Schema["name"].Provides = "" // as a draft has it for a name that nothing refers to
	resource.UnitTest(t, resource.TestCase{
		Providers: map[string]*schema.Provider{"acme": {ResourcesMap: map[string]*schema.Resource{
			"acme_team":  readByID("team", nil),
			"acme_group": readByID("group", func(_ []string, name string) map[string]any { return map[string]any{"id": "id-" + name} }),
			"acme_label": label,
		}}},
		Steps: []resource.TestStep{{Config: `
resource "acme_team" "a" { name = "a" }
resource "acme_group" "a" { name = "b" }
resource "acme_label" "a" { name = "c" }`}},
	})

	command(file).expectVerdicts(t, exitWrong, map[string]string{
		"team":            "wrong It did not find an object just created",
		"acme_team.name":  "wrong Its kind team is wrong",
		"group":           "proved",
		"acme_label.name": "unproved Its kind label is unproved",
		"label":           "unproved It looked no new name up",
	})
}
