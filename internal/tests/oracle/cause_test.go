package oracle_test

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

// A cause says why an apply fails without checks.
type cause struct {
	class  class
	reason string // the API's
	detail string
}

// A class says whether a provider can foresee a failure.
type class int

const (
	// foreseeable: the requests that one alias gets for the plan, and the API's names and quota, show the mistake.
	foreseeable class = iota
	// unlisted: they do not, but docs/limits.md does not say so.
	unlisted
	// listed: docs/limits.md has it under "Ways that a mistake gets through", or docs/rules.md says that a rule waits.
	listed
)

func (c class) String() string {
	return [...]string{"yes", "no, unlisted", "no, a listed limit"}[c]
}

func (c cause) compare(other cause) int {
	return cmp.Or(cmp.Compare(c.class, other.class), cmp.Compare(c.reason, other.reason), cmp.Compare(c.detail, other.detail))
}

// A failure is a refusal, and the apply around it. It holds nothing that a check has said.
type failure struct {
	refusal
	address       string // of the resource whose create or update was refused
	plan          plan
	before, after store
	ids           map[string]string // by address, after the apply
}

// refusalIn returns the API's refusal that a diagnostic reports.
func refusalIn(d tfcli.Diagnostic) (r refusal, ok bool) {
	text, ok := strings.CutPrefix(d.Summary, refusalPrefix)
	return r, ok && json.Unmarshal([]byte(text), &r) == nil
}

func isRefusal(d tfcli.Diagnostic) bool {
	_, ok := refusalIn(d)
	return ok
}

// failuresOf returns those failures of an unchecked apply that are of its most foreseeable class, by cause.
func failuresOf(tr trial, p plan, o outcome) (failures []failure) {
	for _, d := range o.Errors() {
		if r, ok := refusalIn(d); ok {
			failures = append(failures, failure{r, d.Address, p, tr.store, o.store, o.state.ids()})
		}
	}
	slices.SortFunc(failures, func(x, y failure) int { return x.cause().compare(y.cause()) })
	return slices.DeleteFunc(slices.Clone(failures), func(f failure) bool { return f.cause().class != failures[0].cause().class })
}

func (f failure) cause() cause {
	class, detail := f.explain()
	return cause{class, string(f.Reason), detail}
}

// phrases has, for each reason of the API, what a finding about it says.
var phrases = map[cloud.Reason][]string{
	cloud.Taken:     {"already exists", "is also claimed", "changes hands", "may be taken"},
	cloud.Missing:   {"does not exist", "is still named", "is missing"},
	cloud.InUse:     {"is still named"},
	cloud.OverQuota: {"exceeds the quota"},
	cloud.Invalid:   {"is invalid"},
}

// isSubjectOf reports whether a diagnostic gives the refusal's reason, for the same name, id or quota.
func (f failure) isSubjectOf(d tfcli.Diagnostic) bool {
	if !slices.ContainsFunc(phrases[f.Reason], func(phrase string) bool { return strings.Contains(d.Summary, phrase) }) {
		return false
	}
	if f.Reason == cloud.OverQuota {
		return true
	}
	keys := []string{f.Key}
	if o, ok := f.before.Objects[f.Key]; ok {
		keys = append(keys, o.Fields["name"])
	}
	return slices.ContainsFunc(keys, func(key string) bool { return strings.Contains(d.Summary, strconv.Quote(key)) })
}
