package near_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
)

func TestName(t *testing.T) {
	names := []string{"debian-11", "debian-12", "debian-13", "Ubuntu", "db", "größe"}
	var index near.Index
	index.Add(names...)
	for typed, want := range map[string]string{
		"debain-13": "debian-13", "debian-14": "debian-11", "ubuntu": "Ubuntu", "dc": "db", "grösse": "größe",
		"debian-31": "debian-13", "debian-21": "debian-12", "edbian-31": "debian-13", "bd": "db", "gröeß": "größe", "edbina-31": "",
		"xy": "", "debian-unstable": "", "db": "",
	} {
		if got := near.Name(typed, slices.Values(names)); got != want {
			t.Errorf("Name(%q) = %q, want %q", typed, got, want)
		}
		if got := index.Nearest(typed); got != want {
			t.Errorf("the index gives %q for %q, want %q", got, typed, want)
		}
	}
}

func TestIndexAgreesWithAScan(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string {
		letters := make([]byte, 1+random.IntN(7))
		for i := range letters {
			letters[i] = "abcA"[random.IntN(4)]
		}
		return string(letters)
	}
	var index near.Index
	var names []string
	for range 300 {
		names = append(names, word())
		index.Add(names[len(names)-1])
		if typed := word(); !slices.Contains(names, typed) && index.Nearest(typed) != near.Name(typed, slices.Values(names)) {
			t.Fatalf("for %q the index gives %q, and a scan %q", typed, index.Nearest(typed), near.Name(typed, slices.Values(names)))
		}
	}
}
