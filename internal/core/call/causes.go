package call

import (
	"regexp"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

// cause is why a check gets no answer. An API's error may quote the value or a request id, so only the
// HTTP status in its text tells it from another.
type cause struct {
	class           settings.Class
	typeName, check string
	code            outcome.Code
	status          string // empty if the text has none
}

// repeatsCause reports whether the verdict warns of a missing answer, and its cause has had a warning.
func (c *Call) repeatsCause(v report.Verdict) bool {
	if !v.OncePerCause() {
		return false
	}
	_, repeats := c.Session().causes.LoadOrStore(cause{c.Class, c.Type, v.Check, v.Code, httpStatus(v)}, true)
	return repeats
}

// errorStatus matches a number from 400 to 599 that is no part of a name, an address or a quotation.
var errorStatus = regexp.MustCompile(`(?:^|[\s(\[=]|[a-z"]:)([45]\d\d)(?:$|[\s,:;)\]}]|\.(?:$|\s))`)

// httpStatus returns the first such number in the verdict's text, other than the checked value.
func httpStatus(v report.Verdict) string {
	value, _ := v.Value()
	for _, match := range errorStatus.FindAllStringSubmatch(v.Message.String()+"\n"+v.Detail.String(), -1) {
		if match[1] != value {
			return match[1]
		}
	}
	return ""
}
