package call

import (
	"sync"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/tfconfig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// This file softens the errors that something out of our sight may put right before the resource is
// applied. The gate does not come here, so what still stands then is an error.

// inDoubt returns an objection as a provisional warning if it rests on an opaque resource. ok is false if
// it does not. question is the one that the objection has come of, or nil.
func (c *Call) inDoubt(f outcome.Finding, question outcome.Question) (_ outcome.Finding, ok bool) {
	s := c.Session()
	isResource := c.Class == settings.Resource && c.Type != settings.ProviderType
	if s.Files == nil || !isResource || f.Kind != outcome.Rejected || !mayBePutRight(f) || f.Origin == nil || f.Origin.Protects() {
		return f, false
	}
	doubt := c.doubtAbout(f.Origin)
	if doubt.Name == "" && question != nil {
		doubt = s.askers.doubtAbout(question.Topic())
	}
	if doubt.Name == "" {
		return f, false
	}
	return eval.InDoubt(f, doubt.Name, doubt.Unread), true
}

// mayBePutRight is false for a conflict over a name, which could overwrite an object.
func mayBePutRight(f outcome.Finding) bool {
	return f.Code == outcome.Missing || f.Code == outcome.Invalid || f.Code == outcome.ByRule || f.Code == outcome.OverQuota
}

// noteReplacement tells what a doubt risks. The checks may have run before that was known.
func (c *Call) noteReplacement() {
	for i, v := range c.verdicts {
		if v.Kind == outcome.Unsure && v.Provisional && mayBePutRight(v.Finding) {
			c.verdicts[i].Detail = words.Join("\n", v.Detail, eval.DestroyedFirst)
		}
	}
}

func (c *Call) doubtAbout(origin outcome.Origin) tfconfig.Doubt {
	return c.Candidates().Doubt(origin.Reads(), c.Session().IsOpaque)
}

// askers has the resources that have asked about each total. A total is in doubt if one of them is,
// whichever resource reports it.
type askers struct {
	mu sync.Mutex
	// unasked are those whose blocks have not been looked at, since most questions end in no finding.
	unasked map[string][]asker
	doubts  map[string]tfconfig.Doubt
}

type asker struct {
	call   *Call
	origin outcome.Origin
}

func (a *askers) add(c *Call, f outcome.Finding) {
	topic := f.Question.Topic()
	if topic == "" || f.Origin == nil {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.unasked == nil {
		a.unasked, a.doubts = map[string][]asker{}, map[string]tfconfig.Doubt{}
	}
	a.unasked[topic] = append(a.unasked[topic], asker{c, f.Origin})
}

func (a *askers) doubtAbout(topic string) tfconfig.Doubt {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, next := range a.unasked[topic] {
		if a.doubts[topic].Name == "" {
			a.doubts[topic] = next.call.doubtAbout(next.origin)
		}
	}
	delete(a.unasked, topic)
	return a.doubts[topic]
}
