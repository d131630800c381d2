package plantest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
)

// spy records a failure instead of failing.
type spy struct {
	testing.TB
	failure string
}

func (s *spy) Errorf(format string, args ...any) { s.failure = fmt.Sprintf(format, args...) }
func (s *spy) Fatal(args ...any)                 { s.failure = fmt.Sprint(args...) }

func TestExpect(t *testing.T) {
	findings := plantest.Findings{
		{Severity: "error", Path: "a", Summary: "no such image", Detail: "in the north"},
		{Severity: "error", Path: "a", Summary: "no such zone"},
	}
	type matches = []plantest.Match
	image, zone := plantest.Error("a", "image"), plantest.Error("a", "zone")
	for name, tc := range map[string]struct {
		matches matches
		failure string // part of it; empty if there is none
	}{
		"any order":               {matches{zone, image}, ""},
		"text in the detail":      {matches{plantest.Error("a", "north"), zone}, ""},
		"a loose match gives way": {matches{plantest.Error("a", "no such"), image}, ""},
		"none expected":           {nil, "in the north"},
		"one unexpected":          {matches{image}, "no such zone"},
		"one missing":             {matches{image, zone, plantest.Error("b", "absent")}, "absent"},
		"one matched twice":       {matches{image, image}, "no such zone"},
		"wrong severity":          {matches{image, plantest.Warning("a", "zone")}, "warning"},
		"wrong path":              {matches{image, plantest.Error("a[0]", "zone")}, "a[0]"},
		"wrong text":              {matches{image, plantest.Error("a", "region")}, "region"},
	} {
		s := &spy{TB: t}
		findings.Expect(s, tc.matches...)
		if (s.failure == "") != (tc.failure == "") || !strings.Contains(s.failure, tc.failure) {
			t.Errorf("%s: failure is %q, want %q", name, s.failure, tc.failure)
		}
	}
}
