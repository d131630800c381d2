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

func TestAWarningCountsOnlyIfItIsAboutTheFailure(t *testing.T) {
	failures := []failure{{refusal: refusal{Reason: "taken", Key: "a"}}}
	for summary, want := range map[string]int{`the name of net "a" changes hands`: 1, `the name of net "ab" changes hands`: 0} {
		plan := outcome{Result: tfcli.Result{Diagnostics: []tfcli.Diagnostic{{Severity: "warning", Summary: summary}}}}
		if got := flagsOf(failures, plan).warnings; got != want {
			t.Errorf("%s counts %d times; want %d", summary, got, want)
		}
	}
}

func TestOnlyAHolderThatIsReadTooLateIsAnExcuse(t *testing.T) {
	const ids = `{"type": "walk_disk", "name": "taker", "instances": [{"attributes": {"id": "new"}}]}`
	const dependency = `{"type": "walk_disk", "name": "holder", "instances": [{"dependencies": ["walk_disk.taker"]}]}`
	disk := values{"id": "old", "name": "a", "size": "60"}
	for name, test := range map[string]struct {
		aliased   bool
		resources string
		way       way
		want      bool
	}{
		"same alias":           {false, ids, direct, false},
		"other alias":          {true, ids, direct, true},
		"depends on the taker": {false, ids + "," + dependency, direct, true},
		"at apply":             {true, ids, savedUncheckedPlan, false},
	} {
		p := plan{{address: "walk_disk.taker", after: disk}, {address: "walk_disk.holder", aliased: test.aliased, before: disk}}
		v := violation{way: test.way}
		v.store = storeOf(map[string]cloud.Object{"old": {Kind: "disk", Fields: disk}})
		v.unchecked.world = world{storeOf(map[string]cloud.Object{"new": {Kind: "disk", Fields: disk}}), state(`{"resources": [` + test.resources + `]}`)}
		for summary, excusable := range map[string]bool{`disk "a" already exists`: true, "this plan exceeds the quota": true, `user "u" does not exist`: false} {
			v.checked.Diagnostics = []tfcli.Diagnostic{{Severity: "error", Summary: summary, Address: "walk_disk.taker"}}
			if got := v.excuse(p); (got != "") != (test.want && excusable) {
				t.Errorf("%s: %s: excuse = %q", name, summary, got)
			}
		}
	}
}
