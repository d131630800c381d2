package eval

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// planReader is the check.Plan of one call of a rule, and notes what that reads. It is safe for
// concurrent use.
type planReader struct {
	shared *Shared
	asker  *model.Record
	sees   []string
	view   model.View

	mu sync.Mutex // guards the rest
	// named are the objects that the rule has asked for by name. lists have the kinds and parents of its
	// calls of Objects.
	named, lists []model.Object
	// mayChange means that a later request could change one of the answers.
	mayChange bool
	// listed says when the rule first asked for all objects of a kind.
	listed map[string]flight.Tick
}

func (p *planReader) Object(kind, name string, parents []string) (*model.Shown, bool) {
	o := p.object(kind, name, parents)
	shown, ok := p.shared.Model.Lookup(o, p.asker, p.view)
	outdated := ok && p.outdatedIn(kind)(shown)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.named, p.mayChange = append(p.named, o), p.mayChange || !ok || !shown.Final
	// A rule judges the objects that it has listed, and then those of the API that the plan lacks. One
	// that has come in between must not escape both.
	if at, listed := p.listed[kind]; !ok || outdated || listed && shown.Since > at {
		return nil, false
	}
	return shown, true
}

func (p *planReader) Objects(kind string, parents []string) []*model.Shown {
	o := p.object(kind, "", parents)
	p.mu.Lock()
	p.listed[kind], p.mayChange = cmp.Or(p.listed[kind], flight.Now()), true
	p.lists = append(p.lists, o)
	p.mu.Unlock()
	return slices.DeleteFunc(p.shared.Model.Within(o, p.asker, p.view), p.outdatedIn(kind))
}

// outdatedIn returns a test for whether the API knows better than an object's exposed values, so that the
// rule must ask it. That is so for a state that Terraform has not refreshed, and once a resource with
// Changes has been applied.
func (p *planReader) outdatedIn(kind string) func(*model.Shown) bool {
	s := p.shared
	// Each question to the journal reads its file, so a list asks once whether it has any such change.
	anyAltered := sync.OnceValue(func() bool {
		return s.Model.AnyAltered(kind) || s.Journal.Has(journalKey(HasAltered, kind, "", anyParents))
	})
	return func(shown *model.Shown) bool {
		if !shown.Applied {
			return shown.Unread && s.ServesTerraform
		}
		if !anyAltered() {
			return false
		}
		o := model.Object{Kind: model.Kind{Name: kind}, Names: []model.Name{shown.Name}}
		return s.Model.Altered(o) || s.announced(HasAltered, s.asChangersName(o))
	}
}

func (p *planReader) object(kind, own string, parents []string) model.Object {
	if !slices.Contains(p.sees, kind) {
		panic(fmt.Sprintf("the rule reads the kind %q from the plan, which is not in its Sees", kind))
	}
	name := model.Name{Own: words.Public(own)}
	for _, parent := range parents {
		name.Parents = append(name.Parents, words.Public(parent))
	}
	return model.Object{Kind: model.Kind{Name: kind}, Names: []model.Name{name}}
}

func (p *planReader) read() (named, lists []model.Object, mayChange bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.named), slices.Clone(p.lists), p.mayChange
}
