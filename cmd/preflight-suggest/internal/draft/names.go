package draft

import (
	"regexp"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

var (
	idWords   = []string{"id", "uuid"}
	nameWords = []string{"slug", "name", "alias"}
	// An attribute whose name ends so identifies an object.
	keyWords = slices.Concat(idWords, nameWords, []string{"key", "login", "username", "fingerprint", "arn", "urn"})
	// An attribute whose name ends so may hold any text.
	freeText = []string{"value", "description", "comment", "title", "text", "content", "body", "data", "message", "prefix", "pattern"}
	// An attribute of such a name may refer to objects of any type.
	vagueNouns = []string{"entity", "resource", "target", "source", "destination", "object", "item", "subject", "principal", "parent"}
	// An optional attribute of such a name says where an object is.
	scopes = []string{"region", "zone", "location", "project", "namespace"}
	// Such a value stands for something other than an object.
	keywords = []string{"*", "all", "any", "auto", "default", "latest", "none", "public", "self"}

	// The name of a type may end with that of its API, as in acme_network_v2.
	version  = regexp.MustCompile(`_v\d[a-z0-9]*$`)
	notWords = regexp.MustCompile(`[^a-z0-9]+`)
)

// wordsOf returns the words of a name or a sentence, each in the singular.
func wordsOf(text string) []string {
	words := strings.Fields(notWords.ReplaceAllString(strings.ToLower(text), " "))
	for i, word := range words {
		words[i] = singular(word)
	}
	return words
}

func singular(word string) string {
	for _, end := range [][2]string{
		{"aliases", "alias"}, {"alias", "alias"}, {"sses", "ss"}, {"ss", "ss"}, {"us", "us"}, {"ies", "y"}, {"xes", "x"}, {"ches", "ch"}, {"s", ""},
	} {
		if stem, ok := strings.CutSuffix(word, end[0]); ok {
			return stem + end[1]
		}
	}
	return word
}

func lastWord(name string) string {
	return singular(name[strings.LastIndex(name, "_")+1:])
}

// splitName returns what an attribute is about, and the word for its key if it has one: "vpc" and
// "id" for vpc_ids.
func splitName(a *attribute) (stem []string, key string) {
	stem = wordsOf(a.Name())
	last := len(stem) - 1
	switch {
	case last < 0:
		return nil, ""
	case stem[last] == "username":
		return append(stem[:last], "user"), "name"
	case slices.Contains(idWords, stem[last]) || slices.Contains(nameWords, stem[last]):
		return stem[:last], stem[last]
	}
	return stem, ""
}

func isFreeText(a *attribute) bool {
	return slices.Contains(freeText, lastWord(a.Name())) || a.Name() == "display_name"
}

// isPlace reports whether an attribute is called as one that says where an object is.
func isPlace(a *attribute) bool {
	stem, _ := splitName(a)
	return len(stem) > 0 && slices.Contains(scopes, stem[len(stem)-1]) && !strings.HasSuffix(a.Name(), "time_zone")
}

// isLoginElsewhere reports whether an attribute such as client_id has a client_secret beside it.
func isLoginElsewhere(a *attribute) bool {
	stem, _ := splitName(a)
	return a.Sibling(strings.Join(stem, "_")+"_secret") != nil
}

func isVague(a *attribute) bool {
	stem, _ := splitName(a)
	return len(stem) > 0 && slices.Contains(vagueNouns, stem[len(stem)-1])
}

// endsWith reports whether the words end with the noun, however either is split into words.
func endsWith(words, noun []string) bool {
	for i := range words {
		if strings.Join(words[i:], "") == strings.Join(noun, "") {
			return true
		}
	}
	return false
}

// mentions reports whether the words have the noun, however either is split into words.
func mentions(words, noun []string) bool {
	for end := range words {
		if endsWith(words[max(end-len(noun), 0):end+1], noun) {
			return true
		}
	}
	return false
}

// nounOf returns what the objects of a type are called, such as "acl" and "role".
func nounOf(t *provider.Type) []string { return wordsOf(version.ReplaceAllString(t.Noun(), "")) }

// lastNoun returns the last of those words.
func lastNoun(t *provider.Type) string { return lastWord(version.ReplaceAllString(t.Name, "")) }

// isCalledAfter reports whether an attribute's path has the last word of a type's name.
func isCalledAfter(a *attribute, t *provider.Type) bool {
	return mentions(wordsOf(strings.ReplaceAll(a.Path, "username", "user")), []string{lastNoun(t)})
}

// sharesWord reports whether an attribute's path has any word of a type's name.
func sharesWord(a *attribute, t *provider.Type) bool {
	return isCalledAfter(a, t) || slices.ContainsFunc(wordsOf(a.Path), func(word string) bool { return slices.Contains(nounOf(t), word) })
}

// namesItsOwner reports whether an attribute is called as its own object's key would be: name, or
// role_name in acme_role.
func namesItsOwner(a *attribute) bool {
	if !a.Scalar() || a.Nested() {
		return false
	}
	stem, _ := splitName(a)
	return slices.Contains(keyWords, a.Path) || len(stem) > 0 && endsWith(nounOf(a.Owner), stem)
}
