package ledger

import "testing"

var net = Kind{Name: "net"}

func holding(id, name string) Facts {
	return Facts{ID: id, Objects: []Object{{Kind: net, Names: []Name{{Text: name}}, Provided: true}}}
}

func plan(l *Ledger, action Action, prior *Facts, planned Facts) (*Change, []Conflict) {
	c := l.Begin("test_net", prior)
	_, conflicts := l.Plan(c, action, planned)
	return c, conflicts
}

func TestStandingOfAName(t *testing.T) {
	a, b := holding("1", "a"), holding("1", "b")
	for name, tc := range map[string]struct {
		before func(*Ledger)
		want   Standing
	}{
		"unknown":    {func(*Ledger) {}, Unheld},
		"stored":     {func(l *Ledger) { l.Store("test_net", a) }, Held},
		"refreshed":  {func(l *Ledger) { l.Store("test_net", a); l.Unstore("test_net", a) }, Unheld},
		"kept":       {func(l *Ledger) { l.Store("test_net", a); plan(l, 0, &a, a) }, Taken},
		"replaced":   {func(l *Ledger) { plan(l, Replace, &a, a) }, Taken},
		"planned":    {func(l *Ledger) { plan(l, Create, nil, a) }, Wanted},
		"renamed":    {func(l *Ledger) { plan(l, Update, &a, b) }, HandedOver},
		"deleted":    {func(l *Ledger) { plan(l, Delete, &a, Facts{}) }, HandedOver},
		"created":    {func(l *Ledger) { l.Apply(l.Begin("test_net", nil), a) }, Taken},
		"gone":       {func(l *Ledger) { l.Apply(l.Begin("test_net", &a), Facts{}) }, Unheld},
		"as an id":   {func(l *Ledger) { plan(l, Create, nil, holding("a", "other")) }, Unheld},
		"other case": {func(l *Ledger) { plan(l, Create, nil, holding("", "A")) }, Unheld},
		"last epoch": {func(l *Ledger) { plan(l, Create, nil, a); l.Reconfigure() }, Unheld},
	} {
		var l Ledger
		tc.before(&l)
		q := Query{Kind: net, Names: []Name{{Text: "a"}}, By: l.Begin("test_net", nil)}
		if got := StandingOf(q.Names[0], l.Claim(q)); got != tc.want {
			t.Errorf("%s: standing %d, want %d", name, got, tc.want)
		}
	}
}

func TestSecondOfTwoChangesGetsTheConflict(t *testing.T) {
	a := holding("1", "a")
	referring := Facts{References: a.Objects}
	claim := func(l *Ledger) []Conflict {
		l.Claim(Query{Kind: net, Names: a.Objects[0].Names, By: l.Begin("test_net", nil)})
		return nil
	}
	step := func(action Action, prior *Facts, planned Facts) func(*Ledger) []Conflict {
		return func(l *Ledger) []Conflict { _, conflicts := plan(l, action, prior, planned); return conflicts }
	}
	keep, remove, refer := step(0, &a, a), step(Delete, &a, Facts{}), step(Create, nil, referring)
	for want, steps := range map[ConflictKind][2]func(*Ledger) []Conflict{
		KeepsClaimed: {claim, keep}, ReleasesClaimed: {claim, remove}, ReleasesNamed: {refer, remove}, NamesReleased: {remove, refer},
	} {
		var l Ledger
		if first, second := steps[0](&l), steps[1](&l); first != nil || len(second) != 1 || second[0].What != want {
			t.Errorf("conflicts %v and then %v, want only %d", first, second, want)
		}
	}
}

func TestResembling(t *testing.T) {
	var l Ledger
	plan(&l, Create, nil, holding("", "app"))
	for text, want := range map[string]bool{
		"APP": true, "app@localhost": true, "projects/p/app": true, "'app'@'%'": true, "app:latest": true,
		"apps": false, "app-2": false, "ap": false,
	} {
		if _, got := l.Resembling(Query{Kind: net, Names: []Name{{Text: text}}}); got != want {
			t.Errorf("%q resembles app: %v, want %v", text, got, want)
		}
	}
}

func TestDemandCountsDifferencesUntilTheyAreApplied(t *testing.T) {
	var l Ledger
	pool := Pool{Quota: "GB"}
	using := func(n int64) Facts { return Facts{Uses: []Use{{Pool: pool, Count: n}}} }
	expect := func(want int64) {
		t.Helper()
		if got := l.Demand(pool); len(got) != 1 || got[0].Count != want {
			t.Errorf("the demand is %+v, want %d", got, want)
		}
	}
	l.Store("test_net", using(60))
	expect(-60)
	grown, _ := plan(&l, Update, new(using(60)), using(70))
	expect(10)
	plan(&l, Create, nil, using(5))
	expect(15)
	l.StartApply(grown)
	expect(5)
}
