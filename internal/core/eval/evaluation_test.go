package eval

import (
	"context"
	"errors"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

func answering(err error) *check.Check {
	return &check.Check{Op: check.OpCall, Func: &check.Func{
		Local: true, Do: func(context.Context, *value.Value, any, any) error { return err },
	}}
}

var (
	passes  = answering(nil)
	warns   = answering(outcome.Warning(errors.New("old")))
	shrugs  = answering(outcome.Unavailable(errors.New("down")))
	rejects = answering(errors.New("wrong"))
	broken  = check.Mistake("broken")
)

func verdict(t *testing.T, subject Subject, c *check.Check, v value.Value) outcome.Kind {
	v.Shape, v.Raw = &value.Shape{Type: value.String, Address: "image"}, "debian"
	e := NewShared(settings.Settings{}, model.New()).Begin(t.Context(), subject, &v)
	e.Start(c)
	return outcome.Worst(e.Wait())
}

func TestLogicHasThreeTruthValues(t *testing.T) {
	type parts = []*check.Check
	for name, tc := range map[string]struct {
		op    check.Op
		parts parts
		want  outcome.Kind
	}{
		"any: one passes":      {check.OpAnyOf, parts{rejects, shrugs, passes}, outcome.Passed},
		"any: one warns":       {check.OpAnyOf, parts{rejects, warns}, outcome.Warned},
		"any: all reject":      {check.OpAnyOf, parts{rejects, rejects}, outcome.Rejected},
		"any: one is open":     {check.OpAnyOf, parts{shrugs, rejects}, outcome.Unanswered},
		"any: a bug is shown":  {check.OpAnyOf, parts{broken, passes}, outcome.Bug},
		"not: passes":          {check.OpNot, parts{passes}, outcome.Rejected},
		"not: rejects":         {check.OpNot, parts{rejects}, outcome.Passed},
		"not: is open":         {check.OpNot, parts{shrugs}, outcome.Unanswered},
		"when: holds":          {check.OpWhen, parts{passes, rejects}, outcome.Rejected},
		"when: does not hold":  {check.OpWhen, parts{rejects, rejects}, outcome.Passed},
		"when: is open":        {check.OpWhen, parts{shrugs, rejects}, outcome.Unanswered},
		"when: a bug is shown": {check.OpWhen, parts{broken, passes}, outcome.Bug},
	} {
		if got := verdict(t, Subject{}, check.Group(tc.op, "no", tc.parts...), value.Value{State: value.Known}); got != tc.want {
			t.Errorf("%s: %v, want %v", name, got, tc.want)
		}
	}
}

func TestWhenACheckIsDue(t *testing.T) {
	always := *rejects
	always.Always = true
	changed, same := value.Value{State: value.Known}, value.Value{State: value.Known, Same: true}
	for name, tc := range map[string]struct {
		subject Subject
		check   *check.Check
		value   value.Value
		runs    bool
	}{
		"changed":                {Subject{}, rejects, changed, true},
		"unchanged":              {Subject{}, rejects, same, false},
		"always":                 {Subject{}, &always, same, true},
		"unset":                  {Subject{}, rejects, value.Value{State: value.Unset}, false},
		"unknown":                {Subject{}, rejects, value.Value{State: value.Unknown}, false},
		"only its stored form":   {Subject{}, rejects, value.Value{State: value.Known, OnlyStored: true}, false},
		"skipped":                {Subject{Type: "skipped", Skips: settings.Skips{"skipped.image"}}, rejects, changed, false},
		"second run, unchanged":  {Subject{Unchanged: true}, rejects, same, true},
		"second run, changed":    {Subject{Unchanged: true}, rejects, changed, false},
		"second run, always too": {Subject{Unchanged: true}, &always, same, false},
	} {
		if ran := verdict(t, tc.subject, tc.check, tc.value) == outcome.Rejected; ran != tc.runs {
			t.Errorf("%s: ran = %v", name, ran)
		}
	}
}
