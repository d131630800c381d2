package eval

import (
	"context"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
)

func TestQuota(t *testing.T) {
	room := &check.Quota{Name: "room", Attribute: "size", FreeID: "free", Free: func(_ context.Context, meta any, _ string) (int64, error) {
		if meta.(*api).down {
			return 0, errDown
		}
		return meta.(*api).free, nil
	}}
	byNet := *room
	byNet.Scope = "net"
	disks := resourceType(&check.Check{Op: check.OpQuota, Name: "rule", Quota: room})
	scoped := resourceType(field("net", named(check.OpExists)), &check.Check{Op: check.OpQuota, Name: "rule", Quota: &byNet})
	unchecked := resourceType(&check.Check{Op: check.OpQuota, Name: "rule", Quota: &byNet})
	byType := *room
	byType.Attribute, byType.AmountID = "peer", "amount"
	byType.Amount = func(_ context.Context, _, v any) (int64, error) {
		if size, ok := map[any]int64{"small": 1, "large": 9}[v]; ok {
			return size, nil
		}
		return 0, errDown
	}
	machines := resourceType(&check.Check{Op: check.OpQuota, Name: "rule", Quota: &byType})
	machine := func(size string) attributes { return attributes{"peer": size} }
	free := func(n int64) step { return func(r *run) { r.api.free = n } }
	disk := func(size any) attributes { return attributes{"size": size} }
	diskIn := func(parent string, size int) attributes { return attributes{"net": parent, "size": size} }
	anotherAliasMakesRoom := func(r *run) {
		other := NewShared(r.Settings, model.New())
		other.Journal = r.Journal
		r.Journal.Configured("another block")
		defer r.Journal.Configured("own block")
		other.AnnounceReturns(WillGiveUp, []model.Pool{{Quota: "room"}})
	}
	const open = "pending quota (open)"

	runTable(t, disks, "rule", map[string]row{
		"no amount":                                {next: net("a"), want: "pending unset"},
		"an amount of zero":                        {next: disk(0), want: "pending unset"},
		"an unknown amount":                        {next: disk(unknown), want: "pending unknown"},
		"the state lacks the amount":               {prior: net("a"), next: disk(9), want: "pending stored_only"},
		"no resource grows":                        {before: steps(apiIsDown), prior: disk(5), next: disk(4), want: "passes"},
		"no answer":                                {before: steps(apiIsDown), next: disk(1), want: "unavailable unanswered"},
		"no answer, and another grows":             {before: steps(apiIsDown, planned(disks, nil, disk(9))), prior: disk(5), next: disk(4), want: "passes"},
		"it just fits":                             {before: steps(free(5)), next: disk(5), want: "passes"},
		"only the growth counts":                   {before: steps(free(5)), prior: disk(20), next: disk(25), want: "passes"},
		"one too many":                             {before: steps(free(5)), next: disk(6), want: open, early: "open", last: "rejected quota", gate: "rejected quota (provisional)"},
		"too many together":                        {before: steps(free(5), planned(disks, nil, disk(3))), next: disk(3), want: open, last: "rejected quota"},
		"an earlier resource makes room":           {before: steps(planned(disks, disk(6), nil)), next: disk(6), want: "passes"},
		"a later resource makes room":              {next: disk(6), want: open, after: steps(planned(disks, disk(6), nil)), early: "passes"},
		"a state without a plan may make room":     {before: steps(inState(disks, disk(6))), next: disk(6), want: "passes"},
		"a state that is being read may make room": {before: steps(beingRead(disks, disk(6))), next: disk(6), want: open, early: "open", last: "passes"},
		"a state turns out to keep its share": {
			before: steps(inState(disks, disk(6)), planned(disks, nil, disk(5))), prior: disk(6), next: disk(6), want: open, last: "rejected quota", gate: "passes",
		},
		"a fresh answer has room":     {before: steps(free(1), planned(disks, nil, disk(1)), free(7)), next: disk(6), want: open, last: "passes", gate: "passes"},
		"another alias makes room":    {before: steps(anotherAliasMakesRoom), next: disk(6), want: open, last: "unsure quota", gate: "rejected quota (provisional)"},
		"the run has given some back": {before: steps(applied(disks, disk(1), nil)), next: disk(6), want: open, gate: "unsure quota (provisional)"},
		"the apply has used up a kept answer": {
			before: steps(free(9), applied(disks, nil, disk(6)), free(3)), next: disk(6), want: "passes", gate: "rejected quota (provisional)",
		},
		"a kept answer covers the whole apply": {before: steps(free(12), applied(disks, nil, disk(6)), free(6)), next: disk(6), want: "passes"},
		"no answer at the gate":                {next: disk(6), want: open, after: steps(apiIsDown), gate: "unavailable unanswered"},
		"an Amount fits":                       {before: steps(free(8)), of: machines, prior: machine("small"), next: machine("large"), want: "passes"},
		"an Amount is too large":               {before: steps(free(7)), of: machines, prior: machine("small"), next: machine("large"), want: open, last: "rejected quota"},
		"an Amount gets no answer":             {of: machines, next: machine("odd"), want: "unavailable unanswered"},
		"what is given back has no Amount":     {of: machines, prior: machine("odd"), next: machine("large"), want: open, last: "unavailable unanswered"},
		"each scope has its own":               {before: steps(apiHas("m", "n"), free(5), planned(scoped, nil, diskIn("m", 5))), of: scoped, next: diskIn("n", 5), want: "passes"},
		"the scope is missing":                 {of: scoped, next: diskIn("n", 5), want: "pending faulted (provisional)"},
		"another resource's scope is being changed": {
			before: steps(apiHas("n"), planned(nets, sizedNet("n", 1), sizedNet("n", 2)), planned(scoped, nil, diskIn("n", 5))),
			of:     unchecked, next: diskIn("n", 5), want: "passes",
		},
		"the scope is only planned": {
			before: steps(planned(nets, nil, net("n"))), of: scoped, next: diskIn("n", 5), want: "pending planned (provisional)", gate: "rejected quota (provisional)",
		},
	})
}
