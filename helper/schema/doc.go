// Package schema is a drop-in for the Terraform plugin SDK's helper/schema that
// can check values against the real API during `terraform plan`.
//
// Change the import, then add a check to an attribute:
//
//	"image": {
//		Type:     schema.TypeString,
//		Required: true,
//		NetworkValidateFunc: func(k string, v, meta any) (ws []string, es []error) {
//			if !meta.(*Client).HasImage(v.(string)) {
//				es = append(es, fmt.Errorf("%s: no image %q in this region", k, v))
//			}
//			return
//		},
//	},
//
// A check sees each value that is set, known and new to the resource, and its
// error appears under the offending line.
//
// This package adds [NetworkValidateFunc], [NetworkValidator], [Rule], [Settings],
// [Warning], [Unavailable], [Denied], [Postpone], [RetryAfter], [FromSDK],
// [Wrap] and the SDK methods.
// Every other name does what the SDK's does. Types that do not mention
// [Schema], [Resource] or [Provider] are aliases of the SDK's, so they pass
// freely between the two packages.
package schema
