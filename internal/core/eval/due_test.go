package eval

import (
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

func TestWhenARuleIsDue(t *testing.T) {
	on := func(actions model.Action, inputs ...string) *check.Program {
		return resourceType(field("peer", named(check.OpExists)), objecting(check.Rule{On: actions}, inputs...))
	}
	needing := func(need check.Need) *check.Program {
		return resourceType(objecting(check.Rule{Inputs: []check.Input{{Path: "size", Need: need}}}, "name"))
	}
	always := objecting(check.Rule{}, "name")
	always.Always = true
	a, unnamed, unsized, typo := sizedNet("a", 1), sizedNet(unknown, 1), attributes{"name": "a", "size": unknown}, attributes{"name": "a", "peer": "typo"}
	replacing, deleting := Subject{Action: model.Replace}, Subject{Final: true, AtStake: outcome.ByRule}
	const runs, guard = "rejected rule", model.Delete | model.Replace

	runTable(t, needing(check.NeedValue), "rule", map[string]row{
		"its inputs are new":             {next: a, want: runs},
		"one input has changed":          {prior: a, next: sizedNet("a", 2), want: runs},
		"no input has changed":           {prior: a, next: attributes{"name": "a", "size": 1, "net": "n"}, want: "pending unchanged"},
		"it runs always":                 {of: resourceType(always), prior: a, next: a, want: runs},
		"unchanged values are asked for": {prior: a, next: a, subject: Subject{Unchanged: true}, want: runs},
		"it is listed to be skipped":     {next: a, subject: Subject{Skips: settings.Skips{"type.rule"}}, want: "pending listed"},
		"there is no client":             {next: a, subject: Subject{NoClient: "not configured"}, want: "pending no_client"},
		"it is left for the gate":        {next: a, subject: Subject{Later: true}, want: "pending planned (provisional)", gate: runs},
		"an input is unset":              {next: net("a"), want: "pending unset"},
		"an input is unknown":            {next: unsized, want: "pending unknown"},
		"an optional input is unset":     {of: needing(check.NeedOptional), next: net("a"), want: runs},
		"an optional input is unknown":   {of: needing(check.NeedOptional), next: unsized, want: "pending unknown"},
		"only its presence is needed":    {of: needing(check.NeedPresence), next: unsized, want: runs},
		"it is partial":                  {of: resourceType(objecting(check.Rule{Partial: true}, "name")), next: unnamed, want: runs},
		"an input is rejected":           {of: on(0, "peer"), next: typo, want: "pending faulted (provisional)"},
		"another value is rejected":      {of: on(0, "name"), next: typo, want: runs},

		"it is about this action":                  {of: on(model.Update, "name"), prior: a, next: sizedNet("a", 2), want: runs},
		"it is about another action":               {of: on(model.Update), next: a, want: "pending other_action"},
		"it is about all, and a value is unknown":  {of: on(model.Create), next: unnamed, want: "pending unknown"},
		"it is about all, and a value is rejected": {of: on(model.Create), next: typo, want: "pending faulted (provisional)"},
		"a guard never waits":                      {of: on(guard), prior: a, next: unnamed, subject: replacing, want: runs},
		"a guard with inputs waits":                {of: on(guard, "name"), prior: a, next: unnamed, subject: replacing, want: "pending unknown"},
		"a guard with inputs runs before a delete": {of: on(guard, "name"), prior: a, subject: deleting, want: runs},
		"a guard with an unset input does not":     {of: on(guard, "net"), prior: a, subject: deleting, want: "pending unset"},
		"a rule about replacing runs before the delete": {
			of: on(model.Replace), prior: a, subject: Subject{Final: true, Action: model.Replace}, want: runs,
		},
		"with inputs, it does not": {
			of: on(model.Replace, "name"), prior: a, subject: Subject{Final: true, Action: model.Replace}, want: "pending other_action",
		},
	})
}
