package provider

import (
	"context"
	"fmt"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/api"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func instance() *schema.Resource {
	return withCRUD(api.Instances, []string{"name"}, &schema.Resource{
		Schema: map[string]*schema.Schema{
			"name": {Type: schema.TypeString, Required: true, ForceNew: true},
			"image": {
				Type:                schema.TypeString,
				Required:            true,
				ForceNew:            true,
				NetworkValidateFunc: validateImage,
			},
			"type": {Type: schema.TypeString, Optional: true, Default: "small"},
			"zone": {
				Type:              schema.TypeString,
				Optional:          true,
				ForceNew:          true,
				NetworkValidators: []schema.NetworkValidator{zones.Exists()},
			},
			"key": {Type: schema.TypeString, Optional: true, NetworkValidators: []schema.NetworkValidator{keys.Exists()}},
			"subnets": {
				Type:     schema.TypeList,
				Optional: true,
				// On the element, so that an unknown subnet does not hide a wrong one.
				Elem: &schema.Schema{Type: schema.TypeString, NetworkValidators: []schema.NetworkValidator{subnets.Exists()}},
			},
			"security_groups":        {Type: schema.TypeSet, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
			"vpc_security_group_ids": {Type: schema.TypeSet, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
			"disk": {
				Type:     schema.TypeList,
				Optional: true,
				Elem: &schema.Resource{Schema: map[string]*schema.Schema{
					"size": {Type: schema.TypeInt, Required: true, ValidateFunc: validation.IntAtLeast(1)},
					"type": {Type: schema.TypeString, Required: true, NetworkValidators: []schema.NetworkValidator{diskTypes.Exists()}},
				}},
			},
		},
		Rules: []schema.Rule{
			dryRun,
			typeOfferedInZone,
			onlyOn(api.Classic, "security_groups", "vpc_security_group_ids"),
			onlyOn(api.VPC, "vpc_security_group_ids", "security_groups"),
		},
	})
}

// validateImage is the plainest check: a ValidateFunc that also gets the client.
func validateImage(_ string, v, meta any) (ws []string, es []error) {
	image, err := meta.(*api.Client).Get(context.Background(), api.Images, v.(string))
	switch {
	case api.IsNotFound(err):
		es = append(es, fmt.Errorf("image %q does not exist", v))
	case err != nil:
		// No answer is not a no.
		es = append(es, schema.Unavailable(err))
	case image.Successor != "":
		ws = append(ws, fmt.Sprintf("image %q is deprecated; use %q", v, image.Successor))
	}
	return ws, es
}
