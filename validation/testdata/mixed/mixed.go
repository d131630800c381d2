// Package mixed must not compile: it mixes checks of two types.
package mixed

import "github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"

var _ = validation.AnyOf(validation.Offline[string](validation.IsCIDR), validation.Offline[int](validation.IsPortNumber))
