package draft

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/evidence"
)

// scopeOf returns all the attributes within which a name may be unique. The schema does not say which
// references force a replacement, so each counts: one too many only hides a duplicate.
func (d *Draft) scopeOf(key *attribute) (parents []*attribute) {
	t := key.Owner
	identity := slices.Concat(attributesIn(d.importParts(t)), attributesIn(d.idParts(t)))
	for _, a := range t.Sorted() {
		if a == key || !a.Scalar() || !a.Configurable || a.Nested() || a.Sensitive {
			continue
		}
		stem, keyWord := splitName(a)
		refers := slices.Contains(idWords, keyWord) || slices.ContainsFunc(d.kindsOf(a), func(k *kind) bool {
			return !k.isCatalogue() && (d.checks[a].doubt == "" || a.Required && k.key.Owner != t)
		})
		isPlace := len(stem) > 0 && slices.Contains(scopes, stem[len(stem)-1])
		sorts := a.Required && (a.Path == "type" || a.Path == "kind" || slices.Contains(d.asksOf(t), a))
		if refers || isPlace || sorts || slices.Contains(identity, a) {
			parents = append(parents, a)
		}
	}
	return parents
}

// scopeName gives a check for duplicates a kind of its own, which asks the API nothing, unless the
// look-up of its kind will do. For a name that is only assumed to be unique, that must keep within the
// whole scope, or it would find a namesake in another parent.
func (d *Draft) scopeName(c *check) {
	shared := c.kinds()[0]
	if shared.decision.HandWritten() || shared.problem == leftOutByAuthor {
		return
	}
	own := &kind{key: c.attribute, parents: d.scopeOf(c.attribute), problem: shared.problem}
	own.name = nameOf(own)
	if shared.lookup != nil {
		i := slices.IndexFunc(own.parents, func(a *attribute) bool { return !slices.Contains(pathsOf(shared.parents), a.Path) })
		if i < 0 || !c.assumed {
			return
		}
		own.name += " name"
		own.problem = fmt.Sprintf("%s does not take its %s", shared.lookup.read, own.parents[i].Path)
	}
	d.sortParents(own)
	c.choices[0].kinds = []*kind{own}
}

var saysNotUnique = regexp.MustCompile(`(?i)(\bnot|n't|\bnon)[ -]((have|need|required|guaranteed) to |necessarily )?(be )?unique`)

// doubtOfUniqueness returns the evidence that two objects may share a name, or "".
func (d *Draft) doubtOfUniqueness(c *check) string {
	name := c.attribute
	if saysNotUnique.MatchString(d.evidence.Descriptions[name] + " " + name.Description) {
		return "its description says that it need not be unique"
	}
	for _, objects := range d.evidence.Objects[name.Owner] {
		// Docs often show variants of one object side by side, so only a test outweighs other evidence.
		if !c.assumed && !strings.HasSuffix(objects[0].At.File, "_test.go") {
			continue
		}
		seen := map[string]evidence.Object{}
		for _, o := range objects {
			identity := o.Source["provider"] + "\n" + o.Source[name.Path]
			for _, parent := range c.kinds()[0].parents {
				identity += "\n" + o.Source[parent.Path]
			}
			// A count that is no number is often 0 or 1, to choose between two blocks.
			count, _ := strconv.Atoi(cmp.Or(o.Source["count"], "1"))
			if o.Source[name.Path] == "" || count == 0 || o.Source["for_each"] != "" || variesByInstance.MatchString(identity) {
				continue
			}
			if other, ok := seen[identity]; count > 1 || ok && other.Label != o.Label {
				return fmt.Sprintf("two objects in one scope have the same name at %s", o.At)
			}
			seen[identity] = o
		}
	}
	return ""
}

var variesByInstance = regexp.MustCompile(`\bcount\.index\b|\b(uuid|timestamp)\(`)
