package audit

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// Probes asks kinds about keys whose answers are known, just after the API has accepted a change.
type Probes struct {
	call   *call.Call
	action string
	lines  []reportfile.Line
}

// AfterChange returns the probes that follow a change to a resource.
func AfterChange(c *call.Call, action model.Action) *Probes {
	return &Probes{call: c, action: actionName(action)}
}

// AfterUse returns the probes that follow what [NoteUse] records.
func AfterUse(c *call.Call) *Probes { return &Probes{call: c, action: reportfile.Use} }

// Write records the answers.
func (p *Probes) Write() []report.Diagnostic { return p.call.Write(p.lines...) }

// Objects probes the names that a resource has taken and given up. Either facts may be empty.
func (p *Probes) Objects(ctx context.Context, kinds Kinds, before, after model.Facts) {
	for _, o := range withoutNamesakes(after.Objects, before.Objects) {
		askers := kinds.askersOf(o)
		for _, asker := range askers {
			p.await(ctx, asker, o, reportfile.NewKey)
		}
		p.madeUp(ctx, askers, o)
	}
	for _, o := range withoutNamesakes(before.Objects, after.Objects) {
		for _, asker := range kinds.askersOf(o) {
			p.await(ctx, asker, o, reportfile.OldKey)
		}
	}
}

// withoutNamesakes leaves out the objects whose own name one of the others has. A state may only have
// filled in a parent, or spelt it in another way.
func withoutNamesakes(objects, others []model.Object) []model.Object {
	taken := map[[2]string]bool{}
	for _, o := range others {
		for _, name := range o.Names {
			taken[[2]string{o.Kind.Name, name.Own.Reveal()}] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(objects), func(o model.Object) bool {
		return slices.ContainsFunc(o.Names, func(name model.Name) bool { return taken[[2]string{o.Kind.Name, name.Own.Reveal()}] })
	})
}

// References asks each Exists of a program for the values that it has been given, until it has found one.
// The check itself asks nothing about an object that the run provides.
func (p *Probes) References(ctx context.Context, program *check.Program, meta func(context.Context) any, references []model.Object) {
	for name, uses := range usesOf(program) {
		for _, o := range references {
			for _, u := range uses {
				fits := u.Op == check.OpExists && u.Name == o.Kind.Name && len(u.Parents) == len(o.Names[0].Parents)
				if fits && !u.isCondition && settings.Covers(strings.ToLower(name), o.Check) {
					p.reference(ctx, kindCheck{u.Check, meta}, name, o)
				}
			}
		}
	}
}

// reference records no miss, since the value may be one for another branch of the check.
func (p *Probes) reference(ctx context.Context, asker kindCheck, checkName string, o model.Object) {
	o.Check = checkName
	h := p.historyOf(o, reportfile.NamedKey)
	if h.settled.Load() {
		return
	}
	if line, found, ok := p.ask(ctx, asker, o, o.Names[0], reportfile.NamedKey); ok && (found || line.Outcome != "") {
		p.lines = append(p.lines, line)
		if found {
			h.settled.Store(true)
			p.madeUp(ctx, []kindCheck{asker}, o)
		}
	}
}

// await retries for one time-out, since an API may lag. After a first wrong answer about such a key, it
// retries for only 1 s.
func (p *Probes) await(ctx context.Context, asker kindCheck, o model.Object, key reportfile.Key) {
	s, h := p.call.Session(), p.historyOf(o, key)
	patience := s.Settings.Timeout
	if h.wasWrong.Load() {
		patience = min(patience, time.Second)
	}
	for waited, pause := time.Duration(0), 50*time.Millisecond; ; waited, pause = waited+pause, min(2*pause, time.Second) {
		line, found, ok := p.ask(ctx, asker, o, o.Names[0], key)
		switch {
		case !ok:
			return
		case line.Outcome != "" || found == (key == reportfile.NewKey):
			p.lines = append(p.lines, line)
			return
		case !o.Provided: // Available alone does not promise that the object comes and goes with the resource
			return
		case found && s.Model.Standing(o, nil).Fate != model.GivenUp: // another resource has the name now
			return
		case waited >= patience:
			h.wasWrong.Store(true)
			line.Failed = true
			p.lines = append(p.lines, line)
			return
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
	}
}

// madeUp asks for a key like the object's, in the same parents, until it has had an answer. A short key
// may exist by chance, so a kind is wrong only if it finds each of several.
func (p *Probes) madeUp(ctx context.Context, askers []kindCheck, o model.Object) {
	h := p.historyOf(o, reportfile.MadeUpKey)
	if len(askers) == 0 || h.settled.Load() {
		return
	}
	name, isSecret := o.Names[0], p.shown(o.Names[0].Own) == ""
	for _, asker := range askers {
		var last reportfile.Line
		for _, key := range madeUpKeys(o.Names[0].Own.Reveal(), isSecret) {
			if key == o.Names[0].Own.Reveal() {
				continue
			}
			name.Own = words.Public(key)
			if isSecret { // its shape is the secret's
				name.Own = words.Secret(key, o.Check)
				p.call.AddSecrets(secret.Set{key: o.Check})
			}
			line, found, ok := p.ask(ctx, asker, o, name, reportfile.MadeUpKey)
			line.Failed = found
			if ok {
				last = line
			}
			if ok && !found {
				break
			}
		}
		if last.Event != "" {
			p.lines = append(p.lines, last)
			h.settled.Store(last.Outcome == "")
		}
	}
}

// ask makes one request. The line has an outcome if that got no answer, or if the kind does not look the
// name up. ok is false if there is nothing to record.
func (p *Probes) ask(ctx context.Context, asker kindCheck, o model.Object, name model.Name, key reportfile.Key) (line reportfile.Line, found, ok bool) {
	h := p.historyOf(o, key)
	_, notNumber := strconv.Atoi(name.Own.Reveal())
	if asker.Names.Integer && notNumber != nil || h.failures.Load() >= maxFailures {
		return line, false, false
	}
	found, findings := p.call.Session().Probe(ctx, asker.meta(ctx), asker.Check, name)
	line = reportfile.Line{Event: reportfile.Probed, Action: p.action, Kind: o.Kind.Name, Key: key, Check: o.Check, Name: p.shown(name.Own)}
	switch {
	case ctx.Err() != nil:
		return line, false, false
	case outcome.Worst(findings) == outcome.Pending:
		line.Outcome, line.Code = reportfile.Skipped, string(findings[0].Code)
		return line, false, key == reportfile.NewKey
	case findings == nil:
		h.failures.Store(0)
		return line, found, true
	}
	h.failures.Add(1)
	line.Outcome, line.Code = reportfile.Unanswered, string(outcome.NoAnswer)
	line.Reason = p.redacted(findings[0], name.Own).Reason
	return line, false, true
}

// shown returns a name, or "" if it has any secret in it.
func (p *Probes) shown(name words.Value) string {
	return p.redacted(outcome.Finding{Kind: outcome.Unanswered}, name).Name
}

func (p *Probes) redacted(f outcome.Finding, name words.Value) reportfile.Line {
	f.At = value.Of("", nil)
	return p.call.Report().Lines([]report.Verdict{{Finding: f}}, name)[0]
}

// maxFailures in a row end the probes of one sort, since each may be retried for seconds.
const maxFailures = 3

// history is what this process has learnt from the probes of one sort. It keeps a suite of thousands of
// changes from repeating them.
type history struct {
	settled, wasWrong atomic.Bool
	failures          atomic.Int32
}

type probeSort struct {
	report, typeName, check, kind string
	class                         settings.Class
	key                           reportfile.Key
}

var histories sync.Map // of probeSort to *history

func (p *Probes) historyOf(o model.Object, key reportfile.Key) *history {
	stored, _ := histories.LoadOrStore(probeSort{p.call.Session().Settings.Report, p.call.Type, o.Check, o.Kind.Name, p.call.Class, key}, &history{})
	h, _ := stored.(*history)
	return h
}
