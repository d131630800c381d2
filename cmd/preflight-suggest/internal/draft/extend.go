package draft

import (
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// vague are names that say nothing of what an attribute refers to.
var vague = strings.Fields(`arn arns default description destination display_name id identifier ids key keys label
	link location member members name names parent parent_id path prefix resource resource_arn resource_id resources
	scope self_link slug source source_id target target_id targets title type uid uri url uuid value values version`)

// nameIndex finds the kind that an attribute's name suggests.
type nameIndex struct {
	// links has the references in the evidence, by the name of their attribute.
	links map[string][]*link
	// kinds has each under the names that an attribute would get from it, such as acl_role_ids.
	kinds map[string][]*kind
}

func (d *Draft) indexNames() *nameIndex {
	index := &nameIndex{links: map[string][]*link{}, kinds: map[string][]*kind{}}
	for _, l := range d.allLinks() {
		if name := tellingName(l.from); name != "" {
			index.links[name] = append(index.links[name], l)
		}
	}
	for _, k := range d.allKinds() {
		noun := k.key.Owner.Noun()
		var names []string
		switch {
		case k.key.Path == "id" || isOwnNoun(k.key) && strings.HasSuffix(k.key.Path, "_id"):
			names = []string{noun + "_id", noun + "_ids"}
		case k.key.Path == "name" || isOwnNoun(k.key):
			names = []string{noun, plural(noun), noun + "_name", noun + "_names"}
		}
		for _, name := range names {
			index.kinds[name] = append(index.kinds[name], k)
		}
	}
	return index
}

// extendLinks links the attributes for which no configuration has a reference, if their names tell.
func (d *Draft) extendLinks() {
	names := d.indexNames()
	for _, t := range d.provider.Types() {
		for _, a := range t.Sorted() {
			if !a.Configurable || a.Holds == provider.Other || a.Sensitive || d.links[a] != nil || d.kinds[a] != nil || d.dropped[a] != "" {
				continue
			}
			k, why := d.kindReadBy(a)
			if k == nil {
				k, why = names.guess(a)
			}
			if k == nil || t.Mode == provider.Resource && isOwnNoun(a) {
				continue
			}
			if at, ok := d.evidence.NotNames[a]; ok {
				d.dropped[a] = fmt.Sprintf("%s, but is set to a document at %s", why, at)
				continue
			}
			d.links[a] = &link{from: a, kinds: []*kind{k}, guessed: true, found: "Guessed: " + why + ".", doubt: doubtOfSibling(a)}
		}
	}
}

// kindReadBy returns the kind whose key a is in the resource of the same name, as the name of
// data.acme_role is that of acme_role.
func (d *Draft) kindReadBy(a *provider.Attribute) (_ *kind, why string) {
	key := d.canonical(a)
	if a.Owner.Mode == provider.Resource || !a.Required || d.kinds[key] == nil {
		return nil, ""
	}
	return d.kinds[key], "it is required, and " + key.String() + " names the object"
}

// guess returns the one kind that a's name suggests, and why. The first rule that finds any
// kind decides, and finds none if it has several:
//
//  1. References of that name in types of the same family, such as acme_iam_*.
//  2. A kind of that name, without the words that both types start with: policies in acme_acl_token
//     for acme_acl_policy.
//  3. References of that name anywhere.
//  4. A kind of that name.
func (index *nameIndex) guess(a *provider.Attribute) (_ *kind, why string) {
	if index == nil {
		return nil, ""
	}
	name := tellingName(a)
	if name == "" {
		return nil, ""
	}
	words := strings.Split(a.Owner.Noun(), "_")
	related := slices.DeleteFunc(slices.Clone(index.links[name]), func(l *link) bool {
		return !strings.HasPrefix(l.from.Owner.Noun()+"_", words[0]+"_")
	})
	if len(related) > 0 {
		return agreedKind(related)
	}
	for n := len(words); n > 0; n-- {
		if kinds := index.kinds[strings.Join(words[:n], "_")+"_"+name]; kinds != nil {
			return onlyKind(kinds)
		}
	}
	if links := index.links[name]; links != nil {
		return agreedKind(links)
	}
	return onlyKind(index.kinds[name])
}

func agreedKind(links []*link) (_ *kind, why string) {
	k := links[0].kinds[0]
	for _, l := range links {
		if len(l.kinds) > 1 || l.kinds[0] != k || l.doubt != "" {
			return nil, ""
		}
	}
	return k, "it has the name of " + links[0].from.String()
}

func onlyKind(kinds []*kind) (_ *kind, why string) {
	if len(kinds) != 1 {
		return nil, ""
	}
	return kinds[0], "it is named after " + kinds[0].key.Owner.Name
}

// tellingName returns an attribute's name, with that of its block if it is vague alone, as
// policy_name for policy.name. It returns "" if that says nothing either.
func tellingName(a *provider.Attribute) string {
	steps := strings.Split(a.Path, ".")
	for n := 1; n <= min(2, len(steps)); n++ {
		if name := strings.Join(steps[len(steps)-n:], "_"); !slices.Contains(vague, name) && !slices.Contains(vague, steps[len(steps)-n]) {
			return name
		}
	}
	return ""
}

// isOwnNoun reports whether an attribute is called after its own type, as server_name is in
// acme_foreign_server.
func isOwnNoun(a *provider.Attribute) bool {
	noun := strings.TrimSuffix(strings.TrimSuffix(a.Path, "_name"), "_id")
	return strings.HasSuffix("_"+a.Owner.Noun(), "_"+noun) && (noun != a.Path || noun == a.Owner.Noun())
}

func plural(noun string) string {
	switch {
	case strings.HasSuffix(noun, "s") || strings.HasSuffix(noun, "x") || strings.HasSuffix(noun, "ch"):
		return noun + "es"
	case len(noun) > 1 && strings.HasSuffix(noun, "y") && !strings.Contains("aeiou", noun[len(noun)-2:len(noun)-1]):
		return noun[:len(noun)-1] + "ies"
	}
	return noun + "s"
}
