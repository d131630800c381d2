package model_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

func describeShown(all ...*model.Shown) string {
	var texts []string
	for _, shown := range all {
		for verb, action := range actions {
			if action == shown.Action {
				texts = append(texts, verb+" "+shown.Name.Own.Reveal())
			}
		}
	}
	return strings.Join(texts, ", ")
}

// The resource "me" asks.
func TestWithin(t *testing.T) {
	for script, want := range map[string][2]string{ // in the views Likely and Possible
		"state x a:1":                                      {"keep a", "delete a"},
		"state x a:1, gone x":                              {"", ""},
		"state x a:1, planning x a:1":                      {"keep a", "keep a"},
		"state x a:1, planning x b:1":                      {"delete a, create b", "delete a, create b"},
		"state x a:1, create y a:1":                        {"replace a", "replace a"},
		"state x a:1, planning me a:1":                     {"", ""},
		"state x a:1, planning me b:1":                     {"keep a", "delete a"},
		"planning x a:1, planning me a:1":                  {"create a", "create a"},
		"state x a:1, apply x":                             {"delete a", "delete a"},
		"state x a:1, apply x, create y a:1, apply y":      {"replace a", "replace a"},
		"state x a:1, update x a:2, apply x":               {"update a", "update a"},
		"state x a:1, state y b:1, configure x, read y":    {"keep b", "delete b"},
		"state me a:1, state x b:1, update me c:1, gone x": {"", ""},
	} {
		r := play(t, script)
		for view, want := range want {
			if got := describeShown(r.Within(named(""), r.records["me"], model.View(view))...); got != want {
				t.Errorf("after %q, view %d has %q, want %q", script, view, got, want)
			}
		}
	}
}

func inNet(name, net string) model.Object {
	o := named(name)
	o.Kind.Parents, o.Names[0].Parents = []string{"net"}, []words.Value{words.Public(net)}
	return o
}

func create(m *model.Model, id string, o model.Object) {
	facts := model.Facts{ID: id, Objects: []model.Object{o}}
	m.PlanMade(m.PlanBegun(flight.Now(), model.State{Type: "t"}, facts).Record, model.Create, facts)
}

func TestAParentGoesByItsNameOrItsID(t *testing.T) {
	m, net := model.New(), named("main")
	net.Kind.Name = "net"
	create(m, "net-1", net)
	create(m, "", inNet("a", "main"))
	create(m, "", inNet("b", "net-1"))
	create(m, "", inNet("c", "other"))
	for _, parent := range []string{"main", "net-1"} {
		if got := describeShown(m.Within(inNet("", parent), nil, model.Likely)...); got != "create a, create b" {
			t.Errorf("%s has %q", parent, got)
		}
	}
}

// One name is in every net, and many resources share another. The time should not grow with the plan.
func BenchmarkQuestionsInALargePlan(b *testing.B) {
	for _, nets := range []int{10, 3000} {
		b.Run(fmt.Sprint("nets=", nets), func(b *testing.B) {
			m := model.New()
			for i := range nets {
				create(m, "", inNet("same", strconv.Itoa(i)))
				create(m, "", inNet("shared", "crowded"))
			}
			for b.Loop() {
				_, same := m.Lookup(named("same"), nil, model.Likely)
				_, shared := m.Lookup(inNet("shared", "crowded"), nil, model.Possible)
				if within := m.Within(inNet("", "7"), nil, model.Likely); !same || !shared || len(within) != 1 {
					b.Fatal("the answers are ", same, shared, within)
				}
			}
		})
	}
}
