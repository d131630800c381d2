package draft

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

var goTypes = map[provider.Value]string{provider.Text: "string", provider.Number: "int"}

// kindFor returns the expression for a kind that fits an attribute's type and siblings.
func (r *renderer) kindFor(a *attribute, k *kind) string {
	var parents, siblings []*attribute
	wish := k.name
	for _, parent := range k.parents {
		if sibling := r.holderOf(a, parent); sibling != nil {
			parents, siblings = append(parents, parent), append(siblings, sibling)
		} else {
			wish += " without " + parent.Path
		}
	}
	variable := k.handWritten(a.Holds)
	if variable == "" {
		variable = r.declare(fmt.Sprint(k.key, a.Holds, parents), variableFor(wish, a.Holds), func(name string) string {
			return r.kindDeclaration(name, k, parents, a.Holds)
		})
	}
	if slices.Equal(pathsOf(siblings), pathsOf(parents)) {
		return variable
	}
	return fmt.Sprintf("%s(%s, %s)", r.helper("within"), variable, quoteAll(pathsOf(siblings)))
}

func variableFor(kindName string, holds provider.Value) string {
	words := strings.Fields(notWords.ReplaceAllString(strings.ToLower(kindName), " "))
	name := "kind"
	for _, word := range words {
		if word == "id" {
			word = "ID"
		}
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	if holds == provider.Number {
		name += "Int"
	}
	return name
}

// kindName returns the expression for a kind's name, which no other kind has.
func (r *renderer) kindName(k *kind) string {
	if k.decision.HandWritten() {
		return cmp.Or(k.decision.String, k.decision.Int) + ".Name"
	}
	if r.kindNames[k] == "" {
		name := k.name
		if r.spellings[plain(name)] != "" {
			name = k.key.String()
		}
		r.kindNames[k], r.spellings[plain(name)] = name, name
	}
	return strconv.Quote(r.kindNames[k])
}

// plain returns the form in which Preflight takes two names for spellings of one kind.
func plain(name string) string { return strings.TrimSuffix(notWords.ReplaceAllString(name, ""), "s") }

// kindOfParent returns the one kind that a parent refers to, or nil.
func (d *Draft) kindOfParent(parent *attribute) *kind {
	if kinds := d.kindsOf(parent); len(kinds) == 1 && d.checks[parent].doubt == "" {
		return kinds[0]
	}
	return nil
}

func (r *renderer) parentLiteral(parent *attribute) string {
	if k := r.kindOfParent(parent); k != nil {
		return fmt.Sprintf("{Kind: %s, Attribute: %q}", r.kindName(k), parent.Path)
	}
	name := strings.ReplaceAll(parent.Path, "_", " ")
	r.spellings[plain(name)] = cmp.Or(r.spellings[plain(name)], name)
	return fmt.Sprintf("{Kind: %q, Attribute: %q}", r.spellings[plain(name)], parent.Path)
}

func (r *renderer) kindDeclaration(variable string, k *kind, parents []*attribute, holds provider.Value) string {
	var b strings.Builder
	field := func(name, value string) { fmt.Fprintf(&b, "%s: %s,\n", name, value) }
	signature := "func(parents []string, key " + goTypes[holds] + ") map[string]any"

	field("Name", r.kindName(k))
	if parents != nil {
		var literals []string
		for _, parent := range parents {
			literals = append(literals, r.parentLiteral(parent))
		}
		field("Parents", "[]validation.Parent{"+strings.Join(literals, ", ")+"}")
	}
	l := k.lookup
	switch {
	case l == nil: // it is never looked up, and finds only duplicates in the plan
		field("Resource", strconv.Quote(k.key.Owner.Name))
		field("Arguments", signature+" { return nil }")
	case l.read.Mode == provider.Resource:
		field("Resource", strconv.Quote(l.read.Name))
	default:
		field("DataSource", strconv.Quote(l.read.Name))
	}
	if l != nil {
		if l.keys != "" {
			field("Keys", strconv.Quote(l.keys))
		}
		if l.keys != "" && k.isCatalogue() && holds == provider.Text { // providers often change the case before they send one
			field("Normalize", "strings.ToLower")
		}
		if body := argumentsOf(k, parents, holds); body != "" {
			field("Arguments", signature+" {\n"+body+"\n}")
		}
		if patterns, needed := r.missingPatterns(l, holds); needed {
			field("NotFound", r.helper("notFound")+"("+strings.Join(patterns, ", ")+")")
		}
	}
	return fmt.Sprintf("var %s = &validation.Kind[%s]{\n%s}", variable, goTypes[holds], &b)
}

// missingPatterns returns the Go strings that match the errors which mean "missing", and whether
// the read has any such error.
func (r *renderer) missingPatterns(l *lookup, holds provider.Value) (patterns []string, needed bool) {
	code := r.codeOf(l.read)
	if l.keys != "" { // only the listing of a parent can be missing
		return nil, l.parents != nil
	}
	if !code.Forgets {
		patterns = slices.DeleteFunc(slices.Clone(code.Missing), func(pattern string) bool { return r.isAboutAnother(pattern, l) })
	}
	if code.NumericID && holds == provider.Text { // no object has a key that is no number
		patterns = append(patterns, `strconv\.\w+: parsing`)
	}
	for i, pattern := range patterns {
		patterns[i] = strconv.Quote(pattern)
		if strconv.CanBackquote(pattern) {
			patterns[i] = "`" + pattern + "`"
		}
	}
	return patterns, !code.Forgets || patterns != nil
}

// isAboutAnother reports whether an error of a look-up names another type's object, but neither its own
// nor a parent. The object itself may then exist.
func (d *Draft) isAboutAnother(message string, l *lookup) bool {
	said, own := wordsOf(message), nounOf(l.read)
	for _, parent := range l.parents {
		own = append(own, wordsOf(parent.Path)...)
	}
	if slices.ContainsFunc(own, func(word string) bool { return word != "id" && slices.Contains(said, word) }) {
		return false
	}
	return slices.ContainsFunc(said, func(word string) bool { return d.provider.Resources[d.provider.Name+"_"+word] != nil })
}

// argumentsOf returns the body of a kind's Arguments, or "" if the default will do.
func argumentsOf(k *kind, parents []*attribute, holds provider.Value) string {
	var unset, entries []string
	for i, parent := range parents {
		// Only Read can tell the default of an unset parent, so it cannot be part of an id.
		if id := k.lookup.arguments["id"]; parent.Required || slices.Contains(attributesIn(id), parent) {
			unset = append(unset, fmt.Sprintf(`parents[%d] == ""`, i))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(k.lookup.arguments)) {
		parts := k.lookup.arguments[name]
		if slices.ContainsFunc(attributesIn(parts), func(a *attribute) bool { return a != k.key && !slices.Contains(parents, a) }) {
			continue
		}
		var terms []string
		for _, part := range parts {
			switch {
			case part.Attribute == nil:
				terms = append(terms, strconv.Quote(part.Text))
			case part.Attribute != k.key:
				terms = append(terms, fmt.Sprintf("parents[%d]", slices.Index(parents, part.Attribute)))
			case holds == provider.Number && len(parts) > 1:
				terms = append(terms, "strconv.Itoa(key)")
			default:
				terms = append(terms, "key")
			}
		}
		entries = append(entries, fmt.Sprintf("%q: %s", name, strings.Join(terms, " + ")))
	}
	if entries == nil || slices.Equal(entries, []string{`"id": key`}) {
		return ""
	}
	body := "return map[string]any{" + strings.Join(entries, ", ") + "}"
	if unset != nil {
		body = "if " + strings.Join(unset, " || ") + " {\nreturn nil\n}\n" + body
	}
	return body
}
