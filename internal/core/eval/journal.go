package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
)

// Announcement is why another process should know of a name.
type Announcement string

// The announcements. To alter an object is to change it through Changes, without owning it.
const (
	WillCreate      Announcement = "planned"
	HasCreated      Announcement = "created"
	WillChange      Announcement = "changing" // or replace
	HasChanged      Announcement = "changed"
	WillGiveUp      Announcement = "released" // by a delete or a rename
	HasGivenUp      Announcement = "given up"
	WillAlter       Announcement = "altering"
	HasAltered      Announcement = "altered"
	LiteralInConfig Announcement = "literal" // the configuration gives a resource that name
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

func parentsKey(name model.Name, ifUnknown string) string {
	if slices.Contains(name.ParentTexts(), "") {
		return ifUnknown
	}
	return fmt.Sprintf("%q", name.ParentTexts())
}

// Announce writes objects to the journal. id may be empty.
func (s *Shared) Announce(why Announcement, objects []model.Object, id string) {
	if s.Journal == nil {
		return
	}
	var keys []string
	for _, o := range objects {
		if !o.Provided && why != WillGiveUp && why != HasGivenUp {
			continue
		}
		for _, name := range s.Model.WithNormalForms(o) {
			keys = append(keys, journalKey(why, o.Kind.Name, name.Own.Reveal(), parentsKey(name, unknownParents)))
			if len(name.Parents) > 0 {
				keys = append(keys, journalKey(why, o.Kind.Name, name.Own.Reveal(), anyParents))
			}
		}
		if o.Names == nil || why == HasChanged || why == HasAltered {
			keys = append(keys, journalKey(why, o.Kind.Name, "", anyParents))
		}
		if id != "" {
			keys = append(keys, journalKey(why, o.Kind.Name, id, unknownParents))
		}
	}
	s.Journal.Add(append(keys, s.accountKeys(why, objects, id)...)...)
}

// AnnounceChanges writes to the journal the objects that a resource alters, before and after its own change.
func (s *Shared) AnnounceChanges(why Announcement, prior, next model.Facts) {
	objects := slices.Concat(prior.Changes, next.Changes)
	for i := range objects {
		objects[i].Provided = true // Announce leaves out any other
	}
	if len(objects) > 0 {
		s.Announce(why, objects, "")
	}
}

// accountKey returns a key that only the aliases with the same Settings.Account look for. Such a key can
// let a name pass, so it keeps the letter case, unlike a journalKey.
func (s *Shared) accountKey(why Announcement, kind, text, parents string) string {
	return fmt.Sprintf("%q %s %q %q %s", s.Settings.Account, why, kind, text, parents)
}

func (s *Shared) accountKeys(why Announcement, objects []model.Object, id string) (keys []string) {
	for _, o := range objects {
		if !o.Provided || s.Settings.Account == "" {
			continue
		}
		for _, name := range s.Model.WithNormalForms(o) {
			keys = append(keys,
				s.accountKey(why, o.Kind.Name, name.Own.Reveal(), parentsKey(name, unknownParents)),
				s.accountKey(why, o.Kind.Name, name.Own.Reveal(), anyParents),
			)
		}
		if id != "" {
			keys = append(keys, s.accountKey(why, o.Kind.Name, id, unknownParents))
		}
	}
	return keys
}

func (s *Shared) announcedInAccount(why Announcement, o model.Object) bool {
	if s.Settings.Account == "" {
		return false
	}
	var keys []string
	for _, name := range s.Model.WithNormalForms(o) {
		keys = append(keys,
			s.accountKey(why, o.Kind.Name, name.Own.Reveal(), parentsKey(name, anyParents)),
			s.accountKey(why, o.Kind.Name, name.Own.Reveal(), unknownParents),
		)
	}
	return s.Journal.Has(keys...)
}

// newInAccount reports whether an alias of the same account plans or has created the object.
func (s *Shared) newInAccount(o model.Object) bool {
	return s.announcedInAccount(WillCreate, o) || s.announcedInAccount(HasCreated, o)
}

// plannedInAccount reports whether such an alias has yet to create it.
func (s *Shared) plannedInAccount(o model.Object) bool {
	return s.announcedInAccount(WillCreate, o) && !s.announcedInAccount(HasChanged, o)
}

// announced reports whether the journal has the name.
func (s *Shared) announced(why Announcement, o model.Object) bool {
	var keys []string
	for _, name := range s.Model.WithNormalForms(o) {
		keys = append(keys, journalKey(why, o.Kind.Name, name.Own.Reveal(), parentsKey(name, anyParents)))
		// Validation sees no parent that is a reference. If this process has planned the
		// name by now, it knows better.
		if why != LiteralInConfig || !s.Model.Mentions(model.Object{Kind: o.Kind, Names: []model.Name{{Own: name.Own}}}) {
			keys = append(keys, journalKey(why, o.Kind.Name, name.Own.Reveal(), unknownParents))
		}
	}
	return s.Journal.Has(keys...)
}

// unnamedInOtherAlias reports whether another alias plans a change to an object of the kind whose name
// is unknown. Once such changes are being applied, those that are depended on are done.
func (s *Shared) unnamedInOtherAlias(planned, applied Announcement, kind string) bool {
	return s.Journal.HasFromOtherAlias(journalKey(planned, kind, "", anyParents)) && !s.Journal.Has(journalKey(applied, kind, "", anyParents))
}

func returnKey(why Announcement, pool model.Pool) string {
	return fmt.Sprintf("%s quota %q %q", why, pool.Quota, pool.Scope)
}

// AnnounceReturns writes to the journal that this alias gives something back to the pools. why is
// WillGiveUp or HasGivenUp.
func (s *Shared) AnnounceReturns(why Announcement, pools []model.Pool) {
	for _, pool := range pools {
		s.Journal.Add(returnKey(why, pool))
	}
}

// returnedInOtherAlias reports whether another alias gives something back to the pool. At the gate, that
// must have been done: an apply takes its own plan for another alias.
func (sc scope) returnedInOtherAlias(pool model.Pool) bool {
	why := WillGiveUp
	if sc.subject.Final {
		why = HasGivenUp
	}
	return sc.shared.Journal.HasFromOtherAlias(returnKey(why, pool))
}

// contentKey says that the objects of a kind change, within a parent that has this position and name. An
// empty name is an unknown or unset parent.
func contentKey(kind string, position int, parent string) string {
	return fmt.Sprintf("content %q %d %q", kind, position, parent)
}

// The positions in a contentKey that are no parent's.
const (
	inSomeParents    = -1 // it comes with the keys for the parents
	inUnknownParents = -2 // a resource with Changes gives no parents
)

// AnnounceContent writes to the journal where a planned change creates, changes or deletes objects, for
// the rules that list those.
func (s *Shared) AnnounceContent(prior, next model.Facts) {
	if s.Journal == nil {
		return
	}
	var keys []string
	for _, o := range slices.Concat(prior.Objects, next.Objects) {
		if !o.Provided {
			continue
		}
		keys = append(keys, contentKey(o.Kind.Name, inSomeParents, ""))
		for position, spellings := range s.Model.ParentSpellings(o) {
			for _, parent := range spellings {
				keys = append(keys, contentKey(o.Kind.Name, position, parent))
			}
		}
	}
	for _, o := range slices.Concat(prior.Changes, next.Changes) {
		keys = append(keys, contentKey(o.Kind.Name, inUnknownParents, ""))
	}
	s.Journal.Add(keys...)
}

// contentChangesInOtherAlias reports whether another alias may change the objects of o's kind within the
// parents of its name.
func (s *Shared) contentChangesInOtherAlias(o model.Object) bool {
	kind := o.Kind.Name
	if s.Journal.HasFromOtherAlias(contentKey(kind, inUnknownParents, "")) {
		return true
	}
	if !s.Journal.HasFromOtherAlias(contentKey(kind, inSomeParents, "")) {
		return false
	}
	for position, spellings := range s.Model.ParentSpellings(o) {
		keys := []string{contentKey(kind, position, "")}
		for _, parent := range spellings {
			keys = append(keys, contentKey(kind, position, parent))
		}
		if !s.Journal.HasFromOtherAlias(keys...) {
			return false
		}
	}
	return true
}
