package draft

import (
	"cmp"
	"fmt"
	"strings"
)

// Counts sums up a draft.
type Counts struct {
	// References and Names count the live checks, and Errors those of them that are errors.
	References, Names, Errors int
	LeftOut                   int
}

// Counts returns the sums.
func (d *Draft) Counts() (n Counts) {
	for _, c := range d.checks {
		switch {
		case !c.live():
			n.LeftOut++
			continue
		case c.unique:
			n.Names++
		default:
			n.References++
		}
		if c.isError {
			n.Errors++
		}
	}
	return n
}

// A Section is a list for people to read.
type Section struct {
	Heading string
	Items   []Item
}

// An Item says what is so, and gives the reasons.
type Item struct {
	What    string
	Reasons []string
}

// Explain lists the evidence for each check, and all that is left out.
func (d *Draft) Explain() []Section {
	var live, doubted, blocked, declined, kinds []Item
	for _, c := range d.sortedChecks() {
		item := Item{c.attribute.String() + " " + c.claim(), []string{c.evidence}}
		switch {
		case c.live():
			live = append(live, item)
		case c.problem == leftOutByAuthor:
			declined = append(declined, item)
		case c.problem == "":
			doubted = append(doubted, Item{item.What, append(item.Reasons, "but "+c.doubt)})
		default:
			blocked = append(blocked, Item{item.What, append(item.Reasons, "but "+c.problem)})
		}
	}
	for _, k := range d.kindsInUse() {
		name := k.address()
		if k.variable == "" && d.kinds[k.key] != k { // a decision about that address is not about this one
			name = "for the duplicates of " + name
		}
		kinds = append(kinds, Item{name, d.explainKind(k)})
	}
	return []Section{
		{"Checks", live},
		{"Kinds", kinds},
		{"Left out, unless you accept them", doubted},
		{"Left out, unless you mend them", blocked},
		{"Left out by you", declined},
	}
}

func (c *check) claim() string {
	if c.unique {
		if parents := pathsOf(c.kinds()[0].parents); parents != nil {
			return "is unique within " + strings.Join(parents, ", ")
		}
		return "is unique"
	}
	var choices []string
	for _, choice := range c.choices {
		var keys []string
		for _, k := range choice.kinds {
			keys = append(keys, k.address())
		}
		text := strings.Join(keys, " or ")
		if c.sibling != nil {
			text += fmt.Sprintf(" if %s is %q", c.sibling.Name(), choice.value)
		}
		choices = append(choices, text)
	}
	return "names " + cmp.Or(strings.Join(choices, ", and "), "an object")
}

func (d *Draft) explainKind(k *kind) []string {
	switch {
	case k.decision.HandWritten():
		return []string{"you wrote it"}
	case k.lookup == nil:
		return []string{"it finds only duplicates in the plan, since " + k.problem}
	}
	how := "it is looked up through " + k.lookup.read.String()
	if code := d.evidence.Code.Types[k.lookup.read]; code != nil {
		return []string{how + ", by " + code.Read}
	}
	return []string{how, "the code of that Read was not found, so see for yourself that it does not write"}
}

// kindsInUse returns those of the live checks.
func (d *Draft) kindsInUse() (all []*kind) {
	for _, c := range d.checks {
		if c.live() {
			all = append(all, c.kinds()...)
		}
	}
	return sortedKinds(all)
}
