package draft

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/evidence"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// scopeOf returns all the attributes within which a name may be unique. The schema does not say which
// references force a replacement, so each counts: one too many only hides a duplicate.
func (d *Draft) scopeOf(c *check) (parents []*attribute) {
	t := c.attribute.Owner
	identity := slices.Concat(attributesIn(d.importParts(t)), attributesIn(d.idParts(t)))
	asks := d.asksOf(t)
	for _, a := range t.Sorted() {
		if a == c.attribute || !a.Scalar() || !a.Configurable || a.Nested() || a.Sensitive || isFreeText(a) {
			continue
		}
		_, keyWord := splitName(a)
		refers := slices.Contains(idWords, keyWord) || slices.ContainsFunc(d.kindsOf(a), func(k *kind) bool {
			return !k.isCatalogue() && (d.checks[a].doubt == "" || a.Required && k.key.Owner != t)
		})
		mayLocate := asks == nil || slices.Contains(asks, a) && !d.codeOf(t).ImportsByID
		// The records of a DNS zone show that a type may be part of an identity.
		sorts := c.assumed && (a.Path == "type" || a.Path == "kind")
		if refers || isPlace(a) || a.Required && a.Holds == provider.Text && (mayLocate || sorts) || slices.Contains(identity, a) {
			parents = append(parents, a)
		}
	}
	return parents
}

// scopeName gives a check for duplicates a kind of its own, which asks the API nothing, unless the
// look-up of its kind will do. A data source must take each parent, or it would find a namesake in
// another. Only a login is taken to be unique whatever its optional attributes are.
func (d *Draft) scopeName(c *check) {
	shared, t := c.kinds()[0], c.attribute.Owner
	if shared.decision.HandWritten() || shared.problem == leftOutByAuthor {
		return
	}
	own := &kind{key: c.attribute, parents: d.scopeOf(c), problem: shared.problem}
	own.name = nameOf(own)
	if shared.lookup != nil {
		read := shared.lookup.read
		i := slices.IndexFunc(own.parents, func(a *attribute) bool {
			isParent := !isLogin(c.attribute) || a.Required || slices.Contains(d.asksOf(t), a)
			isAlternative := slices.Contains(d.codeOf(read).Alternatives, read.Attributes[a.Path]) // "by name, or else by zone"
			return isParent && !isAlternative && !slices.Contains(pathsOf(shared.parents), a.Path)
		})
		if i < 0 || read.Mode == provider.Resource {
			return
		}
		own.name += " name"
		own.problem = fmt.Sprintf("%s does not take its %s", read, own.parents[i].Path)
	}
	d.sortParents(own)
	c.choices[0].kinds = []*kind{own}
}

var saysNotUnique = regexp.MustCompile(`(?i)(\bnot|n't|\bnon)[ -]((have|need|required|guaranteed) to |necessarily )?(be )?unique`)

// doubtOfUniqueness says why a name that is in use may be no mistake, or returns "".
func (d *Draft) doubtOfUniqueness(c *check) string {
	name := c.attribute
	if saysNotUnique.MatchString(d.evidence.Descriptions[name] + " " + name.Description) {
		return "its description says that it need not be unique"
	}
	if d.codeOf(name.Owner).KeepsObject {
		return "Delete removes nothing, so the object may have to exist already"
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
	if c.assumed {
		return "nothing shows that two objects cannot share it"
	}
	return ""
}

var variesByInstance = regexp.MustCompile(`\bcount\.index\b|\b(uuid|timestamp)\(`)
