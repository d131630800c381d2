package words

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestOnlyTextFromOutsideIsRedacted(t *testing.T) {
	for want, text := range map[string]Text{
		`role "APP" has 3`:                      Sprintf("%s %q has %d", Own("role"), "app", 3),
		"cause: DOWN":                           Sprintf("cause: %v", errors.New("down")),
		`in "MAIN"`:                             Sprintf("in %q", Public("main")),
		"(hidden because a.tf does not parse)":  Sprintf("%s", Secret("main", Because("a.tf does not parse"))),
		`in "(sensitive value of db)"`:          Sprintf("in %q", Secret("main", "db")),
		"(sensitive value of db), or else MAIN": Join(", or else ", Sprintf("%s", Public("x").AsSecretAs(Secret("x", "db"))), Own(""), Outside("main")),
	} {
		if got := text.MapOutside(strings.ToUpper).String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestASecretDoesNotPrint(t *testing.T) {
	v := Secret("hunter2", "password")
	if got := fmt.Sprintf("%s %q %v", v, v, []Value{v}); strings.Contains(got, "hunter2") || v.Reveal() != "hunter2" {
		t.Errorf("it prints as %s, and reveals %s", got, v.Reveal())
	}
}
