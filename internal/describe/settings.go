package describe

import "errors"

// With Settings.ProviderBlock, the host adds these attributes to the provider block, and
// takes them out again before the inner server sees it. The halves of a mux, whose schemas
// must be equal, then need no change.
const (
	ModeAttribute   = "preflight"
	modeDescription = "How plan-time checks report: on, warn, strict or off. TF_PREFLIGHT overrides it."
	SkipAttribute   = "preflight_skip"
	skipDescription = "Plan-time checks to leave out, each as type, type.attribute or type.attribute=value. TF_PREFLIGHT_SKIP adds to them."
	WarnAttribute   = "preflight_warn"
	warnDescription = "Plan-time checks whose errors are only warnings, each as in preflight_skip or as a code. TF_PREFLIGHT_WARN adds to them."
)

var errBlockClash = errors.New("the provider sets ProviderBlock, but has an attribute named preflight, preflight_skip or preflight_warn of its own; use Bind instead")

// IsSetting reports whether an attribute of the provider block is one of those.
func IsSetting(attribute string) bool {
	return attribute == ModeAttribute || attribute == SkipAttribute || attribute == WarnAttribute
}
