package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
)

// Announcement is why another process should know of a name.
type Announcement string

const (
	Planned Announcement = "planned" // this process plans the object
	Created Announcement = "created"
	Spelt   Announcement = "spelt" // the configuration gives a resource that name
)

// An object is recorded within its parents, or within unknownParents if one is not
// known, and always within anyParents, for an asker that does not know its own.
const (
	unknownParents = "?"
	anyParents     = "*"
)

func journalKey(why Announcement, kind, text, parents string) string {
	return strings.ToLower(fmt.Sprintf("%s %q %q %s", why, kind, text, parents))
}

func parentsKey(name ledger.Name, ifUnknown string) string {
	if slices.Contains(name.Parents, "") {
		return ifUnknown
	}
	return fmt.Sprintf("%q", name.Parents)
}

// Announce writes provided objects to the journal. id may be empty.
func (s *Session) Announce(why Announcement, objects []ledger.Object, id string) {
	var keys []string
	for _, o := range objects {
		if !o.Provided {
			continue
		}
		for _, name := range o.Names {
			keys = append(keys, journalKey(why, o.Kind, name.Text, parentsKey(name, unknownParents)))
			if len(name.Parents) > 0 {
				keys = append(keys, journalKey(why, o.Kind, name.Text, anyParents))
			}
		}
		if id != "" {
			keys = append(keys, journalKey(why, o.Kind, id, unknownParents))
		}
	}
	s.Journal.Add(keys...)
}

// announced reports whether the journal has the name.
func (s *Session) announced(why Announcement, q ledger.Query) bool {
	var keys []string
	for _, name := range q.Names {
		keys = append(keys, journalKey(why, q.Kind, name.Text, parentsKey(name, anyParents)))
		// Validation sees no parent that is a reference. If this process has planned the
		// name by now, it knows better.
		if why != Spelt || s.Ledger.Find(ledger.Query{Kind: q.Kind, Names: []ledger.Name{{Text: name.Text}}}) == nil {
			keys = append(keys, journalKey(why, q.Kind, name.Text, unknownParents))
		}
	}
	return s.Journal.Has(keys...)
}

// plannedElsewhere returns a warning if only the journal knows of an object that the
// API does not have, or of its parent. Another alias may be another account, so that is
// never enough to pass.
func (sc scope) plannedElsewhere(c *check.Check, q ledger.Query, asked bool) []outcome.Finding {
	s, name := sc.session, q.Names[0]
	switch {
	case asked && s.announced(Created, q):
		f := notYet(c, name, fmt.Sprintf("Another alias of this provider has created such a %s. That is fine if both use the same account.", c.Name))
		f.Outdated = true
		return []outcome.Finding{f}
	case asked && s.announced(Planned, q):
		return []outcome.Finding{notYet(c, name, fmt.Sprintf("Another alias of this provider plans to create such a %s. That is fine if both use the same account.", c.Name))}
	case asked && s.announced(Spelt, q):
		return []outcome.Finding{notYet(c, name, fmt.Sprintf("This configuration has a %s of that name. Reference its resource instead of spelling out the name, so that it is created first.", c.Name))}
	}
	for i, kind := range q.ParentKinds {
		if parent := parentQuery(q, i); s.Ledger.Find(parent) == nil && s.announced(Planned, parent) {
			return []outcome.Finding{notYet(c, name, fmt.Sprintf("Another alias of this provider plans to create its %s.", kind))}
		}
	}
	return nil
}
