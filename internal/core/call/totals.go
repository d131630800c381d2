package call

import (
	"sync"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/tfconfig"
)

// totals has the resources that count towards each total of a quota. A total is in doubt if one of them is,
// whichever resource reports it. It is safe for concurrent use, and the zero value is empty.
type totals struct {
	mu sync.Mutex
	// unasked has a function for each resource whose block has not been looked at, since most totals end
	// in no finding.
	unasked map[string][]func() tfconfig.Doubt
	doubts  map[string]tfconfig.Doubt
}

// NoteGrowth says that a resource needs more of a pool. config may lack the long attributes.
func (s *Session) NoteGrowth(pool model.Pool, typeName string, config Values) {
	s.totals.add(eval.TopicOf(pool), func() tfconfig.Doubt {
		return s.Files.Candidates(settings.Resource, typeName, config.Object(nil)).Doubt(nil, s.IsOpaque)
	})
}

// noteAsker adds the values of the call's resource to the total that its question is about, if any. The
// question is provisional only if the resource adds to that total.
func (c *Call) noteAsker(f outcome.Finding) {
	if topic, origin := f.Question.Topic(), f.Origin; topic != "" && origin != nil && f.Provisional {
		c.Session().totals.add(topic, func() tfconfig.Doubt { return c.doubtAbout(origin) })
	}
}

func (t *totals) add(topic string, doubt func() tfconfig.Doubt) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.unasked == nil {
		t.unasked, t.doubts = map[string][]func() tfconfig.Doubt{}, map[string]tfconfig.Doubt{}
	}
	t.unasked[topic] = append(t.unasked[topic], doubt)
}

func (t *totals) doubtAbout(topic string) tfconfig.Doubt {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, doubt := range t.unasked[topic] {
		if t.doubts[topic].Name == "" {
			t.doubts[topic] = doubt()
		}
	}
	delete(t.unasked, topic)
	return t.doubts[topic]
}
