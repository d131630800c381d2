package model_test

import (
	"math/big"
	"strconv"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// run steps a model with a script: events, separated by commas. Each is a verb, a resource, and for
// some the disk that the resource has or is to have, as name:size.
type run struct {
	*model.Model
	records map[string]*model.Record
	states  map[string]model.State
	planned map[string]model.Facts
	plans   map[string]flight.Tick
	actions map[string]model.Action
}

func named(name string) model.Object {
	return model.Object{Kind: model.Kind{Name: "disk"}, Names: []model.Name{{Own: words.Public(name)}}, Provided: true}
}

func disk(t *testing.T, text string) model.Facts {
	t.Helper()
	name, size, _ := strings.Cut(text, ":")
	n, err := strconv.ParseInt(size, 10, 64)
	if err != nil {
		t.Fatal(err)
	}
	return model.Facts{Objects: []model.Object{named(name)}, Uses: []model.Use{{Quota: "GB", Count: big.NewRat(n, 1)}}}
}

var actions = map[string]model.Action{
	"keep": model.NoChange, "create": model.Create, "update": model.Update, "replace": model.Replace, "delete": model.Delete,
}

func play(t *testing.T, script string) run {
	t.Helper()
	r := run{model.New(), map[string]*model.Record{}, map[string]model.State{}, map[string]model.Facts{}, map[string]flight.Tick{}, map[string]model.Action{}}
	for event := range strings.SplitSeq(script, ",") {
		fields := strings.Fields(event)
		verb, who := fields[0], fields[1]
		var facts model.Facts
		if len(fields) > 2 {
			facts = disk(t, fields[2])
			facts.ID = who
		}
		if verb == "state" || verb == "moved" {
			r.states[who] = model.State{Type: "disk", Identity: who, Facts: facts}
		}
		state := r.states[who]
		begin := func() {
			if r.plans[who] == 0 {
				r.plans[who] = flight.Now()
				r.records[who] = r.PlanBegun(r.plans[who], state, facts).Record
			}
		}
		switch verb {
		case "state":
			r.StateSeen(state)
		case "moved":
			r.Moved(state)
		case "reading":
			r.records[who] = r.ReadBegun(state)
		case "read":
			r.ReadEnded(r.ReadBegun(state), state)
		case "gone":
			r.ReadEnded(r.ReadBegun(state), model.State{})
		case "planning":
			begin()
		case "claim":
			begin()
			r.Claim(facts.Objects[0], r.records[who])
		case "applying":
			r.ApplyBegun(r.plans[who], state, r.actions[who], nil)
		case "apply":
			r.ApplySucceeded(r.ApplyBegun(r.plans[who], state, r.actions[who], nil), r.planned[who])
		case "configure":
			r.Model = r.Configured()
			clear(r.plans)
		default:
			action, ok := actions[verb]
			if !ok {
				t.Fatalf("no event %q", verb)
			}
			begin()
			r.planned[who], r.actions[who] = facts, action
			r.PlanMade(r.records[who], action, facts)
			r.PlanEnded(r.records[who], false, "")
		}
	}
	return r
}

func TestWhatTheRunDoesToAName(t *testing.T) {
	for script, want := range map[string]struct {
		holder model.Holder
		fate   model.Fate
	}{
		"state a y:1":                                           {model.NotInPlan, model.NotInRun},
		"state a x:1":                                           {model.InSomeState, model.Unchanged},
		"state a x:1, reading a":                                {model.InOtherState, model.Unchanged},
		"state a x:1, read a":                                   {model.InSomeState, model.Unchanged},
		"state a x:1, gone a":                                   {model.NotInPlan, model.NotInRun},
		"state a x:1, keep a x:1":                               {model.KeptByOther, model.Unchanged},
		"state a x:1, update a x:2":                             {model.KeptByOther, model.ToBeUpdated},
		"state a x:1, replace a x:1":                            {model.KeptByOther, model.ToBeCreated},
		"state a x:1, update a y:1":                             {model.GivenUpByOther, model.ToBeGivenUp},
		"state a x:1, delete a":                                 {model.GivenUpByOther, model.ToBeGivenUp},
		"state a x:1, delete a, gone a":                         {model.NotInPlan, model.NotInRun},
		"state a x:1, delete a, apply a":                        {model.NotInPlan, model.GivenUp},
		"moved a x:1, state a x:1, delete a":                    {model.GivenUpByOther, model.ToBeGivenUp},
		"claim a x:1, create a x:1":                             {model.ClaimedByOther, model.ToBeCreated},
		"create a x:1, apply a":                                 {model.KeptByOther, model.Created},
		"state a y:1, update a x:1, apply a":                    {model.KeptByOther, model.Renamed},
		"claim a x:1, create a x:1, configure -":                {model.NotInPlan, model.NotInRun},
		"state a x:1, keep a x:1, configure -":                  {model.NotInPlan, model.NotInRun},
		"state a x:1, delete a, configure -":                    {model.InSomeState, model.Unchanged},
		"create a x:1, apply a, state b x:1, delete b, apply b": {model.NotInPlan, model.GivenUp},
	} {
		r := play(t, script)
		asker := r.PlanBegun(flight.Now(), model.State{}, model.Facts{}).Record
		if holder, fate := r.Holder(named("x"), asker), r.Standing(named("x"), nil).Fate; holder != want.holder || fate != want.fate {
			t.Errorf("%s: holder %d and fate %d, want %d and %d", script, holder, fate, want.holder, want.fate)
		}
	}
}

func TestAResourceMayKeepItsOwnName(t *testing.T) {
	r := play(t, "state a x:1, planning a x:1")
	if got := r.Holder(named("x"), r.records["a"]); got != model.OwnName {
		t.Errorf("holder %d", got)
	}
}

func TestDemand(t *testing.T) {
	for script, want := range map[string]string{ // least, likely and most
		"create a x:40, create b y:2":                    "42 42 42",
		"state a x:10, create b y:40":                    "30 30 40",
		"state a x:10, reading a, create b y:40":         "30 40 40",
		"state a x:10, planning a x:10, create b y:40":   "30 40 40",
		"state a x:10, keep a x:10, create b y:40":       "40 40 40",
		"state a x:10, update a x:25":                    "15 15 15",
		"state a x:10, replace a x:4":                    "-6 -6 -6",
		"state a x:10, delete a, create b y:40":          "30 30 30",
		"state a x:10, delete a, gone a, create b y:40":  "40 40 40",
		"moved a x:10, state a x:10, create b y:40":      "30 30 40",
		"create a x:10, applying a, create b y:40":       "40 40 40",
		"create a x:10, configure -, create b y:40":      "40 40 40",
		"state a x:10, delete a, apply a, create b y:40": "40 40 40",
	} {
		d := play(t, script).Demand(model.Pool{Quota: "GB"})
		if got := d.Least.RatString() + " " + d.Likely.RatString() + " " + d.Most.RatString(); got != want {
			t.Errorf("%s: got %s, want %s", script, got, want)
		}
	}
}

func TestPhases(t *testing.T) {
	for script, want := range map[string]model.Phase{
		"state a x:1, reading a":           model.Refreshing,
		"state a x:1, planning a x:1":      model.Planning,
		"state a x:1, delete a":            model.Planned,
		"state a x:1, delete a, reading a": model.Planned,
		"state a x:1, delete a, gone a":    model.Forgotten,
		"create a x:1, applying a":         model.Applying,
		"create a x:1, apply a":            model.Applied,
	} {
		if r := play(t, script); r.Phase(r.records["a"]) != want {
			t.Errorf("%s: phase %d, want %d", script, r.Phase(r.records["a"]), want)
		}
	}
}
