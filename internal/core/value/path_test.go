package value_test

import (
	"reflect"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

func TestDescend(t *testing.T) {
	root := value.Of("", map[string]any{"disks": []any{"a", value.Sentinel}, "example.com/team": "b"})
	for key, want := range map[string]struct {
		last    string
		reached bool
	}{
		"disks.1": {"disks.1", true}, "example.com/team": {"example.com/team", true},
		"disks.2": {"disks", false}, "disks.-1": {"disks", false}, "disks.0.x": {"disks.0", false}, "other": {"", false},
	} {
		if last, reached := root.Descend(key); last.FlatKey() != want.last || reached != want.reached {
			t.Errorf("Descend(%q) = %q, %v", key, last.FlatKey(), reached)
		}
	}
	if known, _ := root.Descend("disks.0"); !root.Waiting() || known.Waiting() {
		t.Error("an unknown element must make only what is around it wait")
	}
}

func TestFits(t *testing.T) {
	number, texts := &value.Shape{Type: value.Number}, &value.Shape{Type: value.List, Elem: &value.Shape{Type: value.String}}
	for _, tc := range []struct {
		shape *value.Shape
		t     reflect.Type
		want  bool
	}{
		{number, reflect.TypeFor[int](), true}, {number, reflect.TypeFor[float64](), true}, {number, reflect.TypeFor[string](), false},
		{&value.Shape{Type: value.Int}, reflect.TypeFor[float64](), false},
		{texts, reflect.TypeFor[[]string](), true}, {texts, reflect.TypeFor[[]any](), true}, {texts, reflect.TypeFor[[]int](), false},
	} {
		if got := tc.shape.Fits(tc.t); got != tc.want {
			t.Errorf("a %s fits %v: %v", tc.shape.Describe(), tc.t, got)
		}
	}
}
