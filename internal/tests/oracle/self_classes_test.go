package oracle_test

import (
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

func storeOf(objects map[string]cloud.Object) store { return storeAt(0, store{Objects: objects}) }

func TestClassOfAFailure(t *testing.T) {
	disk := values{"id": "d", "name": "old", "owner": "ann", "size": "60"}
	user := values{"id": "u", "name": "ann"}
	before := storeOf(map[string]cloud.Object{"u": {Kind: "user", Fields: user}, "d": {Kind: "disk", Fields: disk}})
	newDisk := func(address, name, size string) change {
		return change{address: address, kind: "disk", after: values{"name": name, "owner": "ann", "size": size}}
	}
	oldDisk := func(address string, after values) change {
		return change{address: address, kind: "disk", before: disk, after: after}
	}
	aliased := func(c change) change { c.aliased = true; return c }
	tainted := func(c change) change { c.tainted = true; return c }
	createsFirst := func(c change) change { c.createsFirst = true; return c }
	unknown := func(name string, c change) change { c.unknown = []string{name}; delete(c.after, name); return c }
	deleteUser := change{address: "user", kind: "user", before: user}

	takenOld := refusal{Reason: "taken", Kind: "disk", Key: "old", OtherID: "d"}
	takenNew := refusal{Reason: "taken", Kind: "disk", Key: "new", OtherID: "created"}
	missing := refusal{Reason: "missing", Kind: "user", Key: "bob", Field: "owner"}
	inUse := refusal{Reason: "in use", Kind: "user", Key: "u", OtherID: "d", Field: "owner"}
	invalid := refusal{Reason: "invalid", Kind: "disk", Key: "new"}
	overQuota := refusal{Reason: "over quota", Kind: "disk"}

	// The API refuses a. If b is new, it has been created.
	for name, test := range map[string]struct {
		refusal refusal
		plan    plan
		want    class
	}{
		"duplicate":                      {takenNew, plan{newDisk("a", "new", "1"), newDisk("b", "new", "1")}, foreseeable},
		"duplicate across aliases":       {takenNew, plan{newDisk("a", "new", "1"), aliased(newDisk("b", "new", "1"))}, listed},
		"duplicate of an unknown name":   {takenNew, plan{newDisk("a", "new", "1"), unknown("name", newDisk("b", "", "1"))}, listed},
		"name that another alias keeps":  {takenOld, plan{newDisk("a", "old", "1"), aliased(oldDisk("b", disk))}, foreseeable},
		"name that is given up":          {takenOld, plan{newDisk("a", "old", "1"), oldDisk("b", nil)}, foreseeable},
		"name of a tainted resource":     {takenOld, plan{newDisk("a", "old", "1"), tainted(oldDisk("b", values{"name": "new"}))}, listed},
		"create_before_destroy, a name":  {takenOld, plan{createsFirst(oldDisk("a", disk))}, listed},
		"typo":                           {missing, plan{newDisk("a", "new", "1")}, foreseeable},
		"unknown typo":                   {missing, plan{unknown("owner", newDisk("a", "new", "1"))}, listed},
		"no dependency":                  {missing, plan{newDisk("a", "new", "1"), {kind: "user", after: values{"name": "bob"}}}, listed},
		"dangling name":                  {inUse, plan{deleteUser, oldDisk("b", disk)}, foreseeable},
		"dangling name across aliases":   {inUse, plan{deleteUser, aliased(oldDisk("b", disk))}, listed},
		"user that goes too":             {inUse, plan{deleteUser, oldDisk("b", nil)}, listed},
		"invalid":                        {invalid, plan{newDisk("a", "new", "1"), {kind: "user", before: user, after: user}}, foreseeable},
		"invalid, with a new owner":      {invalid, plan{newDisk("a", "new", "1"), {kind: "user", after: values{"name": "ann"}}}, listed},
		"quota":                          {overQuota, plan{newDisk("a", "x", "30"), newDisk("b", "y", "30")}, foreseeable},
		"quota across aliases":           {overQuota, plan{newDisk("a", "x", "30"), aliased(newDisk("b", "y", "30"))}, listed},
		"quota with an unknown size":     {overQuota, plan{newDisk("a", "x", "30"), unknown("size", newDisk("b", "y", ""))}, listed},
		"quota without the unknown size": {overQuota, plan{newDisk("a", "x", "50"), unknown("size", newDisk("b", "y", ""))}, foreseeable},
		"create_before_destroy, a quota": {overQuota, plan{createsFirst(oldDisk("a", disk))}, listed},
		"room that comes later":          {overQuota, plan{newDisk("a", "x", "50"), oldDisk("b", nil)}, listed},
	} {
		f := failure{refusal: test.refusal, address: "a", plan: test.plan, before: before, ids: map[string]string{"b": "created"}}
		if got := f.cause(); got.class != test.want {
			t.Errorf("%s: foreseeable = %q (%s); want %q", name, got.class, got.detail, test.want)
		}
	}
}

func TestAFindingCountsOnlyIfItIsAboutTheFailure(t *testing.T) {
	failures := []failure{{refusal: refusal{Reason: "taken", Key: "a"}}}
	for summary, want := range map[string]int{
		`net "a" already exists`: 1, `net "ab" already exists`: 0, `net "a" does not exist`: 0, "this plan exceeds the quota": 0,
	} {
		for severity, want := range map[string]flagged{"error": {1, want, 0}, "warning": {1, 0, want}} {
			plan := outcome{Result: tfcli.Result{ExitCode: 1, Diagnostics: []tfcli.Diagnostic{{Severity: severity, Summary: summary}}}}
			if got := flagsOf(failures, plan); got != want {
				t.Errorf("%s: %s: got %+v, want %+v", severity, summary, got, want)
			}
		}
	}
}
