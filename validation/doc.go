// Package validation is a drop-in for the Terraform plugin SDK's helper/validation. It adds building
// blocks for checks that run against the real API during `terraform plan`.
//
// A [Check] is a typed function that goes into a schema's NetworkValidators:
//
//	NetworkValidators: []schema.NetworkValidator{
//		validation.AnyOf(
//			validation.Offline[string](validation.IsCIDR),
//			subnets.Exists(), // subnets is a Kind
//		),
//	},
//
// The additions fall into six groups:
//
//   - From functions: [WithClient], [Online], [Offline], [OfflineDiag].
//   - Logic and policy: [AnyOf], [AllOf], [Not], [When], [Always], [Uncached],
//     [Describe].
//   - Collections: [Each], [EachKey], [Field], [RequiredKeys], [Unique].
//   - Names in the API, cached and batched: [Kind], [Lookup].
//   - Limits that a plan shares: [Quota].
//   - Rules written in HCL: [Resource].
//
// Every other name does what the SDK's does.
package validation
