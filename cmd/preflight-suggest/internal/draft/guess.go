package draft

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// nameIndex tells what the name of an attribute suggests.
type nameIndex struct {
	d *Draft
	// peers has the checks that examples support, by the name of their attribute.
	peers map[string][]*check
	// types has the resources and the catalogues by the last word of their name.
	types map[string][]*provider.Type
}

func (d *Draft) indexNames() *nameIndex {
	x := &nameIndex{d, map[string][]*check{}, map[string][]*provider.Type{}}
	for _, c := range d.sortedChecks() {
		if c.live() && c.sibling == nil && (namesItsOwner(c.kinds()[0].key) || isListed(c.kinds()[0].key)) {
			x.peers[c.attribute.Name()] = append(x.peers[c.attribute.Name()], c)
		}
	}
	for _, t := range d.provider.Types() {
		if t.Mode == provider.Resource || mainKey(t) != nil && d.provider.Resources[singular(t.Name)] == nil {
			x.types[lastNoun(t)] = append(x.types[lastNoun(t)], t)
		}
	}
	return x
}

// draftFromName drafts a check for an attribute that no example sets to a reference. It is live
// only if the attribute's description says the same as its name, or examples do in several other types.
func (d *Draft) draftFromName(a *attribute, names *nameIndex) {
	stem, keyWord := splitName(a)
	if len(stem) == 0 || isVague(a) || isLoginElsewhere(a) {
		return
	}
	c := &check{attribute: a}
	var kinds []*kind
	peer, namesake := names.peerOf(a), names.kindCalledLike(a)
	switch {
	case peer != nil && (namesake == nil || sharedWords(namesake.key.Owner, a.Owner) <= sharedWords(peer.kinds()[0].key.Owner, a.Owner)):
		kinds, c.evidence = peer.kinds(), "it has the name of "+peer.attribute.String()
	case namesake != nil:
		kinds, c.evidence = []*kind{namesake}, "it is called after "+namesake.key.Owner.String()
	default:
		return
	}
	if d.isOwnName(a) && !isCalledAfter(a, kinds[0].key.Owner) || namesItsOwner(a) && kinds[0].key.Owner == a.Owner || slices.Contains(kinds, d.kinds[a]) {
		return
	}
	c.choices = []choice{{kinds: kinds}}
	switch sibling := d.siblingThatChooses(a, []target{{kind: kinds[0]}}); {
	case sibling != nil:
		c.doubt = "what it names may depend on " + sibling.Name()
	case kinds[0].key.Owner == a.Owner && (a.Nested() || len(stem) == 1):
		c.doubt = "no example shows it naming another object of its own type"
	case keyWord == "name" && a.Owner.Attributes[strings.Join(stem, "_")+"s.name"] != nil:
		c.doubt = "it may name one of the resource's own blocks"
	case d.otherSystemOf(a, kinds[0]) != "":
		c.doubt = fmt.Sprintf("the word %q suggests an object of another system", d.otherSystemOf(a, kinds[0]))
	case slices.Contains(idWords, keyWord) && names.isConvention(a, kinds):
		c.evidence += ", which examples show in several types"
	case d.isOwnName(a) || !slices.ContainsFunc(kinds, func(k *kind) bool { return d.isDescribedAs(a, k) }):
		c.doubt = "it is a guess from the name alone"
	case peer != nil && namesake == nil && isOutsider(a, kinds[0].key.Owner, peer.attribute.Owner):
		c.doubt = "only types that are related to " + kinds[0].key.Owner.String() + " are shown to use that name"
	default:
		c.evidence += ", and its description agrees"
		c.doubt = d.doubtOfRelatives(a, kinds)
	}
	d.checks[a] = c
}

// isOutsider reports whether an attribute's type is not of the family that a target and its user are of,
// as acme_mail_rule is not of that of acme_pager_route and acme_pager_integration.
func isOutsider(a *attribute, target, user *provider.Type) bool {
	noun := nounOf(target)
	if len(noun) < 2 || sharedWords(target, user) == 0 {
		return false
	}
	return sharedWords(target, a.Owner) == 0 && !mentions(wordsOf(a.Path), noun[:1]) && a.Owner.Attributes[noun[0]] == nil
}

// isConvention reports whether examples set an attribute of this name, at the top of three other resources
// or more, to these kinds, and none to others.
func (x *nameIndex) isConvention(a *attribute, kinds []*kind) bool {
	shown := 0
	for _, other := range x.peers[a.Name()] {
		if !slices.Equal(other.kinds(), kinds) {
			return false
		}
		if b := other.attribute; b != a && !b.Nested() && b.Owner.Mode == provider.Resource && x.d.references(b) != nil {
			shown++
		}
	}
	return shown >= 3 && !a.Nested() && !x.d.isOwnName(a)
}

// Providers often have settings for these, with ids and names that are theirs.
var otherSystems = []string{
	"aws", "azure", "gcp", "google", "github", "gitlab", "bitbucket", "slack", "jira", "okta", "datadog", "opsgenie", "pagerduty",
	"snowflake", "ldap", "saml", "oauth", "oauth2", "oidc", "sso", "smtp", "external", "remote", "upstream",
}

// properNoun matches a capitalised word within a sentence, before one that is not.
var properNoun = regexp.MustCompile(`[a-z] ([A-Z]\w+) [a-z]`)

// otherSystemOf returns the other system that an attribute such as gitlab_project_id is about, or "". That
// is a well-known one in its path or just before the kind's noun, or a proper noun that its name has too.
func (d *Draft) otherSystemOf(a *attribute, k *kind) string {
	path, description := wordsOf(a.Path), d.descriptionOf(a)
	for _, system := range otherSystems {
		word := singular(system)
		isMentioned := slices.Contains(path, word) || mentions(description, []string{word, lastNoun(k.key.Owner)})
		if isMentioned && !strings.Contains(k.key.Owner.Name, system) {
			return system
		}
	}
	for _, m := range properNoun.FindAllStringSubmatch(d.textAbout(a), -1) {
		word := singular(strings.ToLower(m[1]))
		if stem, _ := splitName(a); slices.Contains(stem[:len(stem)-1], word) && !strings.Contains(a.Owner.Name+" "+k.key.Owner.Name, word) {
			return m[1]
		}
	}
	return ""
}

// isOwnName is namesItsOwner, except for the network_id of an acme_server_network if there is an acme_network.
func (d *Draft) isOwnName(a *attribute) bool {
	stem, key := splitName(a)
	other := d.provider.Resources[d.provider.Name+"_"+strings.Join(stem, "_")]
	return namesItsOwner(a) && (other == nil || other == a.Owner || !slices.Contains(idWords, key))
}

// peerOf returns the check of another attribute with that name, if those in the most closely
// related types all agree.
func (x *nameIndex) peerOf(a *attribute) *check {
	var closest []*check
	most := 0
	for _, peer := range x.peers[a.Name()] {
		switch shared := sharedWords(peer.attribute.Owner, a.Owner); {
		case peer.attribute.Holds != a.Holds || shared < most:
		case shared > most:
			closest, most = []*check{peer}, shared
		default:
			closest = append(closest, peer)
		}
	}
	if closest == nil {
		return nil
	}
	widest := slices.MaxFunc(closest, func(a, b *check) int { return len(a.kinds()) - len(b.kinds()) })
	for _, peer := range closest {
		if !containsAll(widest.kinds(), peer.kinds()) {
			return nil
		}
	}
	return widest
}

// kindCalledLike returns the kind that an attribute such as vpc_id is called after, or nil. The
// start of the type's name may also come from the attribute's own type, or from its description.
func (x *nameIndex) kindCalledLike(a *attribute) *kind {
	stem, keyWord := splitName(a)
	if len(stem) == 0 || a.Name() == "type" {
		return nil
	}
	description := x.d.descriptionOf(a)
	candidates := x.types[stem[len(stem)-1]]
	if len(stem) > 1 { // as load_balancer is called after acme_loadbalancer
		candidates = slices.Concat(candidates, x.types[stem[len(stem)-2]+stem[len(stem)-1]])
	}
	var best *provider.Type
	for _, t := range candidates { // resources come first
		noun := nounOf(t)
		own := noun[min(sharedWords(t, a.Owner), len(noun)-1):]
		switch {
		case !endsWith(stem, own) && !mentions(description, noun), t == a.Owner && namesItsOwner(a):
		case best == nil, t.Mode == best.Mode && len(noun) > len(nounOf(best)):
			best = t
		}
	}
	if best == nil {
		return nil
	}
	key := keyCalled(best, cmp.Or(keyWord, firstKeyWord(description)))
	if key == nil || x.d.canonical(key) == a || a.Holds == provider.Number && key.Holds == provider.Text && key.Path != "id" {
		return nil
	}
	return x.d.kindOf(x.d.canonical(key))
}

func firstKeyWord(words []string) string {
	for _, word := range words {
		if slices.Contains(idWords, word) || slices.Contains(nameWords, word) {
			return word
		}
	}
	return ""
}

// keyCalled returns the attribute of a resource or listing that a word such as "id" means, or nil.
func keyCalled(t *provider.Type, word string) *attribute {
	isID := slices.Contains(idWords, word)
	switch {
	case t.Mode != provider.Resource && isID:
		return listedKey(t, append([]string{word}, idWords...))
	case t.Mode != provider.Resource:
		return mainKey(t)
	case isID:
		return cmp.Or(t.Attributes["uuid"], t.Attributes["id"])
	}
	return cmp.Or(t.Attributes[word], t.Attributes["username"], t.Attributes["login"], t.Attributes["name"], t.Attributes["alias"])
}

// flags matches the "(Optional)" before a description.
var flags = regexp.MustCompile(`^\W*\([^)]*\)`)

// descriptionOf returns the words in the first sentence about an attribute.
func (d *Draft) descriptionOf(a *attribute) []string {
	text := flags.ReplaceAllString(d.textAbout(a), "")
	sentence, _, _ := strings.Cut(text, ". ")
	return wordsOf(sentence)
}

// isDescribedAs reports whether an attribute's description has a kind's noun. A word for a key must
// come first, unless the attribute's name has one, or is that of a parent or a closely related type.
// "The id of the network" agrees with the name network. "The tag of the record" does not with tag.
func (d *Draft) isDescribedAs(a *attribute, k *kind) bool {
	description := d.descriptionOf(a)
	isRelated := !k.isCatalogue() && k.key.Owner != a.Owner && sharedWords(k.key.Owner, a.Owner) > 0 && len(wordsOf(a.Name())) == 1
	if _, key := splitName(a); key == "" && !isRelated && !slices.Contains(scopes, a.Name()) && !d.locates(a) {
		start := slices.IndexFunc(description, func(word string) bool {
			return slices.Contains(idWords, word) || slices.Contains(nameWords, word)
		})
		if start < 0 {
			return false
		}
		description = description[start:]
		for i, word := range description { // "the id of a step in the job" is no job's
			if i > 2 && slices.Contains([]string{"from", "in", "within", "to", "that", "which"}, word) {
				description = description[:i]
				break
			}
		}
	}
	return mentions(description, []string{lastNoun(k.key.Owner)})
}

// locates reports whether the code finds a resource by an attribute, among others.
func (d *Draft) locates(a *attribute) bool {
	among := func(all []*attribute) bool { return len(all) > 1 && slices.Contains(all, a) }
	return !namesItsOwner(a) && (among(d.asksOf(a.Owner)) || among(attributesIn(d.idParts(a.Owner))))
}

// addDescribedKeys gives a check both keys of a type if its description says "id or name", or the like.
// So does an attribute that is called an id, and that examples set to a name.
func (d *Draft) addDescribedKeys() {
	for _, c := range d.sortedChecks() {
		if c.sibling != nil || c.choices == nil || c.attribute.Holds != provider.Text {
			continue
		}
		kinds, words := c.kinds(), d.descriptionOf(c.attribute)
		if _, key := splitName(c.attribute); key == "id" && kinds[0].key.Path == "name" {
			words = append(words, "id", "or", "name")
		}
		if !slices.Contains(words, "or") {
			continue
		}
		words = slices.DeleteFunc(words, func(word string) bool { return !slices.Contains(keyWords, word) || word == "key" })
		if words = slices.Compact(words); len(words) < 2 {
			continue
		}
		last := kinds[len(kinds)-1].key // that of a catalogue, if there is one
		for _, word := range words {
			key := last.Owner.Attributes[word]
			if isListed(last) {
				key = listedKey(last.Owner, []string{word})
			}
			if key != nil {
				kinds = append(kinds, d.kindOf(d.canonical(key)))
			}
		}
		c.choices[0].kinds = sortedKinds(kinds)
	}
}
