package server

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// This file has the events that an audit adds to the report file, so that preflight-report can compare
// each verdict with the apply.

func (s *session) audits() bool { return s.Settings.Mode == settings.Audit && s.Settings.Report != "" }

// A test suite starts a server for each command. These keep it from doing the same for each.
var (
	declaredTypes sync.Map // of [2]string: a report file and a place
	wrongKinds    sync.Map // of [3]string: a report file, a kind and an action
)

// auditDeclared lists the checks of each type.
func (h *Host) auditDeclared(s *session) []report.Diagnostic {
	var lines []reportfile.Line
	for _, front := range h.fronts() {
		for place, tree := range front.Trees() {
			if _, again := declaredTypes.LoadOrStore([2]string{s.Settings.Report, place + fmt.Sprint(front.ByPath())}, true); again || tree == nil || place == ProviderPlace {
				continue
			}
			line, key := reportfile.Line{Event: reportfile.Declared}, typeAt(place)
			setType(&line, key)
			if t, _ := front.Type(key.name, key.class); t.Program != nil && !writtenInHCL(tree) {
				line.Checks = t.Program.Judging
				lines = append(lines, line)
			}
		}
	}
	return s.write(lines...)
}

// writtenInHCL reports whether the configuration says what is checked, as in the validation resource.
func writtenInHCL(tree *check.Check) bool {
	for c := range tree.All() {
		if c.Op == check.OpExpand {
			return true
		}
	}
	return false
}

// auditChange records that a change has been planned or applied.
func (c *Call) auditChange(t *trackedType, r *model.Record, event reportfile.Event, action model.Action, config, prior *Encoded, failed bool) []report.Diagnostic {
	line := reportfile.Line{Event: event, Action: actionName(action), Failed: failed}
	if name := c.nameOf(r); !name.IsSecret() && !c.session().Secrets.Has(name.Reveal()) && failed {
		line.Name = name.Reveal()
	}
	switch {
	case t.known() == nil:
	case line.Action != "create":
		line.Traits = []string{digest(identityOf(prior))}
	default:
		// Both walks get a new resource's configuration as it is written. What is known at plan stays as it is.
		secret := t.known()[0].Shape.SecretFields()
		for name, v := range config.Object(nil) {
			if v != nil && whollyKnown(v) && !slices.Contains(secret, name) {
				line.Traits = append(line.Traits, digest(name, fmt.Sprint(v))[:12])
			}
		}
		slices.Sort(line.Traits)
	}
	return c.write(line)
}

func actionName(action model.Action) string {
	switch action {
	case model.Update:
		return "update"
	case model.Delete:
		return "delete"
	}
	return "create"
}

// auditKinds asks the Kind of each provided object whether it finds one that has just been created, or
// no longer finds one that has just been deleted.
func (c *Call) auditKinds(ctx context.Context, action model.Action, objects []model.Object) []report.Diagnostic {
	s := c.session()
	var lines []reportfile.Line
	for _, o := range objects {
		for _, asker := range s.kindChecks()[o.Kind.Name] {
			if !o.Provided || o.Names == nil || len(asker.Parents) != len(o.Names[0].Parents) {
				continue
			}
			if line, ok := c.probe(ctx, asker, o, action); ok {
				lines = append(lines, line)
			}
		}
	}
	return c.write(lines...)
}

// probe allows an API that lags one time-out. Once a kind has been wrong, it allows a second.
func (c *Call) probe(ctx context.Context, asker kindCheck, o model.Object, action model.Action) (line reportfile.Line, ok bool) {
	s, name := c.session(), o.Names[0]
	line = reportfile.Line{Event: reportfile.Probed, Action: actionName(action), Kind: o.Kind.Name, Check: o.Check}
	if !name.Own.IsSecret() && !s.Secrets.Has(name.Own.Reveal()) {
		line.Name = name.Own.Reveal()
	}
	key, patience := [3]string{s.Settings.Report, line.Kind, line.Action}, s.Settings.Timeout
	if _, wrong := wrongKinds.Load(key); wrong {
		patience = min(patience, time.Second)
	}
	meta, _ := c.host.meta(ctx, s, asker.front)
	for waited, pause := time.Duration(0), 50*time.Millisecond; ; waited, pause = waited+pause, min(2*pause, time.Second) {
		found, findings := s.Probe(ctx, meta, asker.Check, name)
		switch {
		case outcome.Worst(findings) == outcome.Pending: // the kind cannot be asked about this name
			return line, false
		case findings != nil:
			failure := report.Verdict{Finding: findings[0]}
			failure.At = value.Of("", nil)
			line.Outcome, line.Code = reportfile.Unanswered, string(outcome.NoAnswer)
			line.Reason = c.report().Lines([]report.Verdict{failure}, words.Value{})[0].Reason
			return line, true
		case found == (action == model.Create):
			return line, true
		case found && s.Model.Standing(o, nil).Fate != model.GivenUp: // another resource has the name now
			return line, false
		case waited >= patience:
			wrongKinds.Store(key, true)
			line.Failed = true
			return line, true
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return line, false
		}
	}
}

// kindCheck is an Exists or an Available, and the front whose meta it gets.
type kindCheck struct {
	*check.Check
	front Front
}

// kindChecks returns, by kind, one check for each way in which the provider asks about that kind.
func (h *Host) kindChecks() map[string][]kindCheck {
	all := map[string][]kindCheck{}
	for _, front := range h.fronts() {
		for _, tree := range front.Trees() {
			for c := range cmp.Or(tree, &check.Check{}).All() {
				same := func(other kindCheck) bool {
					return other.Names.FindID == c.Names.FindID && other.Names.ListID == c.Names.ListID
				}
				if c.Names != nil && !slices.ContainsFunc(all[c.Name], same) {
					all[c.Name] = append(all[c.Name], kindCheck{c, front})
				}
			}
		}
	}
	return all
}
