package audit

import (
	"regexp"
	"strings"
	"testing"
)

func TestMadeUpKeysKeepTheShape(t *testing.T) {
	for key, want := range map[string]string{
		"7":                    `[1-9] 20[1-9]{8} 20[1-9]{8}`,
		"vpc-0a1b2c3d4e5f":     `vpc-0a1b(\d[a-f]){4} [g-z]{2}[a-f]-(\d[a-f]){6}`,
		"projects/p/zones/Eu/": `projects/p/zones/[A-F][g-z]/ projects/p/zones/[A-F][g-z]{9}/ [a-z]{8}/[g-z]/[a-z]{5}/[A-F][g-z]{9}/`,
		"名前":                   `[g-z]{2} [g-z]{10} [g-z]{10}`,
		"*":                    `\* [g-z]{8}\* [g-z]{8}\*`,
	} {
		if got := strings.Join(madeUpKeys(key, false), " "); !regexp.MustCompile("^" + want + "$").MatchString(got) {
			t.Errorf("%q gave %q, want %s", key, got, want)
		}
	}
}
