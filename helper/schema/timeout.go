package schema

import (
	"time"

	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
)

// ResourceTimeout is [sdk.ResourceTimeout] for this package's Resource. A
// pointer to either converts to the other.
type ResourceTimeout struct {
	Create, Read, Update, Delete, Default *time.Duration
}

// ConfigDecode calls [sdk.ResourceTimeout.ConfigDecode].
func (t *ResourceTimeout) ConfigDecode(s *Resource, c *terraform.ResourceConfig) error {
	return (*sdk.ResourceTimeout)(t).ConfigDecode(lowerBlock(s), c)
}

// DiffDecode calls [sdk.ResourceTimeout.DiffDecode].
func (t *ResourceTimeout) DiffDecode(d *terraform.InstanceDiff) error {
	return (*sdk.ResourceTimeout)(t).DiffDecode(d)
}

// DiffEncode calls [sdk.ResourceTimeout.DiffEncode].
func (t *ResourceTimeout) DiffEncode(d *terraform.InstanceDiff) error {
	return (*sdk.ResourceTimeout)(t).DiffEncode(d)
}

// StateDecode calls [sdk.ResourceTimeout.StateDecode].
func (t *ResourceTimeout) StateDecode(s *terraform.InstanceState) error {
	return (*sdk.ResourceTimeout)(t).StateDecode(s)
}

// StateEncode calls [sdk.ResourceTimeout.StateEncode].
func (t *ResourceTimeout) StateEncode(s *terraform.InstanceState) error {
	return (*sdk.ResourceTimeout)(t).StateEncode(s)
}
