package audit

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// Kinds has, by kind, one check for each way in which the provider asks about that kind.
type Kinds map[string][]kindCheck

// kindCheck is an Exists or an Available, and the client that it gets.
type kindCheck struct {
	*check.Check
	meta func(context.Context) any
}

// KindsOf returns the kinds that the types ask about.
func KindsOf(types []Type) Kinds {
	all := Kinds{}
	for _, t := range types {
		for c := range t.Tree.All() {
			same := func(other kindCheck) bool {
				return other.Names.FindID == c.Names.FindID && other.Names.ListID == c.Names.ListID
			}
			if c.Names != nil && !slices.ContainsFunc(all[c.Name], same) {
				all[c.Name] = append(all[c.Name], kindCheck{c, t.Meta})
			}
		}
	}
	return all
}

// wrongKinds has the kinds that have failed a probe in this process.
var wrongKinds sync.Map // of [3]string: a report file, a kind and an action

// Probe asks the Kind of each provided object whether it finds one that has just been created, or
// no longer finds one that has just been deleted.
func (k Kinds) Probe(ctx context.Context, c *call.Call, action model.Action, objects []model.Object) []report.Diagnostic {
	var lines []reportfile.Line
	for _, o := range objects {
		for _, asker := range k[o.Kind.Name] {
			if !o.Provided || o.Names == nil || len(asker.Parents) != len(o.Names[0].Parents) {
				continue
			}
			if line, ok := probe(ctx, c, asker, o, action); ok {
				lines = append(lines, line)
			}
		}
	}
	return c.Write(lines...)
}

// probe retries for one time-out, since an API may lag. After a kind's first failure, it retries for
// only 1 s.
func probe(ctx context.Context, c *call.Call, asker kindCheck, o model.Object, action model.Action) (line reportfile.Line, ok bool) {
	s, name := c.Session(), o.Names[0]
	line = reportfile.Line{Event: reportfile.Probed, Action: actionName(action), Kind: o.Kind.Name, Check: o.Check}
	if !name.Own.IsSecret() && !s.Secrets.Has(name.Own.Reveal()) {
		line.Name = name.Own.Reveal()
	}
	key, patience := [3]string{s.Settings.Report, line.Kind, line.Action}, s.Settings.Timeout
	if _, wrong := wrongKinds.Load(key); wrong {
		patience = min(patience, time.Second)
	}
	meta := asker.meta(ctx)
	for waited, pause := time.Duration(0), 50*time.Millisecond; ; waited, pause = waited+pause, min(2*pause, time.Second) {
		found, findings := s.Probe(ctx, meta, asker.Check, name)
		switch {
		case outcome.Worst(findings) == outcome.Pending: // the kind cannot be asked about this name
			return line, false
		case findings != nil:
			failure := report.Verdict{Finding: findings[0]}
			failure.At = value.Of("", nil)
			line.Outcome, line.Code = reportfile.Unanswered, string(outcome.NoAnswer)
			line.Reason = c.Report().Lines([]report.Verdict{failure}, words.Value{})[0].Reason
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
