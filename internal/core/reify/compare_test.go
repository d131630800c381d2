package reify

import (
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

type (
	object = map[string]any
	list   = []any
)

func TestEqual(t *testing.T) {
	set := &value.Shape{Type: value.Set, Elem: &value.Shape{}}
	for name, tc := range map[string]struct {
		shape *value.Shape
		a, b  any
		want  bool
	}{
		"text and number": {nil, "1", 1, false},
		"null and empty":  {nil, nil, "", false},
		"unknown":         {nil, value.Sentinel, value.Sentinel, false},
		"ordered list":    {nil, list{"a", "b"}, list{"b", "a"}, false},
		"set":             {set, list{"a", "b"}, list{"b", "a"}, true},
		"joined elements": {set, list{"a", "b"}, list{"ab"}, false},
		"nested":          {nil, object{"a": list{object{"b": 1}}}, object{"a": list{object{"b": 1}}}, true},
		"extra key":       {nil, object{}, object{"a": 1}, false},
	} {
		if got := Equal(tc.shape, tc.a, tc.b); got != tc.want {
			t.Errorf("%s: Equal = %v", name, got)
		}
	}
}

func TestRevertIgnoredKeepsWhatIsConfigured(t *testing.T) {
	prior, config := object{"hashed": "h", "edited": "a", "defaulted": nil}, object{"hashed": "h", "edited": "b", "defaulted": nil}
	got := RevertIgnored(nil, object{"hashed": "hh", "edited": "b", "defaulted": "d"}, config, prior)
	if !Equal(nil, got, config) {
		t.Errorf("got %v", got)
	}
}
