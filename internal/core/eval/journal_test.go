package eval

import (
	"testing"
	"testing/synctest"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
)

func TestWhatAnotherAliasHearsOf(t *testing.T) {
	onlyWanted := resourceType(field("name", named(check.OpAvailable)))
	object := func(of *check.Program, a attributes) model.Object { return change{of: of}.facts(a).Objects[0] }
	a, inN := object(nets, net("a")), object(subnets, subnet("n", "a"))
	inUnknown := object(subnets, subnet(unknown, "a"))
	for name, test := range map[string]struct {
		why              Announcement
		said, asked      model.Object
		id               string
		heard, inAccount bool
	}{
		"the same name":              {why: WillCreate, said: a, asked: a, heard: true, inAccount: true},
		"another name":               {why: WillCreate, said: a, asked: object(nets, net("b"))},
		"another letter case":        {why: WillCreate, said: a, asked: object(nets, net("A")), heard: true},
		"its id":                     {why: HasCreated, said: a, id: "id", asked: object(nets, net("id")), heard: true, inAccount: true},
		"the same parent":            {why: WillCreate, said: inN, asked: inN, heard: true, inAccount: true},
		"another parent":             {why: WillCreate, said: inN, asked: object(subnets, subnet("m", "a"))},
		"its parent is unknown":      {why: WillCreate, said: inUnknown, asked: inN, heard: true, inAccount: true},
		"the asker's is unknown":     {why: WillCreate, said: inN, asked: inUnknown, heard: true, inAccount: true},
		"planned, without Provides":  {why: WillCreate, said: object(onlyWanted, net("a")), asked: a},
		"released, without Provides": {why: WillGiveUp, said: object(onlyWanted, net("a")), asked: a, heard: true},
		"given up, without Provides": {why: HasGivenUp, said: object(onlyWanted, net("a")), asked: a, heard: true},
	} {
		synctest.Test(t, func(t *testing.T) {
			r := newRun(t)
			r.Announce(test.why, []model.Object{test.said}, test.id)
			heard, inAccount := r.announced(test.why, test.asked), r.announcedInAccount(test.why, test.asked)
			if heard != test.heard || inAccount != test.inAccount {
				t.Errorf("%s: heard = %v, in the account = %v", name, heard, inAccount)
			}
		})
	}
}

func TestAnUnknownNameIsInDoubtUntilItsKindIsApplied(t *testing.T) {
	unnamed, a := change{of: nets}.facts(net(unknown)).Objects, change{of: nets}.facts(net("a")).Objects
	for begun, done := range map[Announcement]Announcement{WillCreate: HasChanged, WillAlter: HasAltered} {
		for name, test := range map[string]struct {
			planned, applied []model.Object
			inDoubt          bool
		}{
			"a known name":    {planned: a},
			"an unknown name": {planned: unnamed, inDoubt: true},
			"it is applied":   {planned: unnamed, applied: a},
		} {
			synctest.Test(t, func(t *testing.T) {
				r := newRun(t)
				r.Journal.Configured("another block")
				r.Announce(begun, test.planned, "")
				r.Announce(done, test.applied, "")
				r.Journal.Configured("own block")
				if got := r.unnamedInOtherAlias(begun, done, "net"); got != test.inDoubt {
					t.Errorf("%s, %s: in doubt = %v", begun, name, got)
				}
			})
		}
	}
}
