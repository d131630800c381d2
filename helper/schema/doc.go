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
// A check runs on each value that is set, known, and changed since the last apply. Terraform shows its
// error under the line that sets the value.
//
// The main additions to the SDK's package are [NetworkValidateFunc], [NetworkValidator], [Rule],
// [Derived] and [Settings]. A check gives a result other than a rejection with [Warning],
// [Unavailable], [Denied], [Postpone] or [RetryAfter]. [FromSDK], [Wrap] and the methods named SDK
// connect this package to code that uses the SDK's types.
//
// Every name that the SDK has too does what it does there. Types that do not mention [Schema],
// [Resource] or [Provider] are aliases of the SDK's, so they pass freely between the two packages.
package schema
