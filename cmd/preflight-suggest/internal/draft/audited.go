package draft

import "github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"

// Live is a check in the generated file.
type Live struct {
	// Address is what the file of decisions calls it. Name is what a report calls it, within Type.
	Address, Name string
	Type          *provider.Type
	IsError       bool
	// HidesKinds means that it is a rule which calls its kinds itself, so that no audit probes them.
	HidesKinds bool
}

// Live returns the checks in the generated file, in order.
func (d *Draft) Live() (all []Live) {
	for _, c := range d.sortedChecks() {
		if !c.live() {
			continue
		}
		all = append(all, Live{
			Address: c.attribute.String(), Name: c.name(), Type: c.attribute.Owner,
			IsError: c.isError, HidesKinds: c.sibling != nil && !c.attribute.Nested(),
		})
	}
	return all
}
