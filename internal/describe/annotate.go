package describe

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
)

// annotator words the checks of one type for its descriptions.
type annotator struct {
	typeName string
	check.Sentences
}

// annotators returns one for each place that has checks.
func annotators(trees iter.Seq2[string, *check.Check]) map[string]*annotator {
	all := map[string]*annotator{}
	for place, tree := range trees {
		if tree == nil {
			continue
		}
		if all[place] == nil {
			all[place] = &annotator{typeName: KeyAt(place).Name}
		}
		all[place].Add(tree, "")
	}
	return all
}

// describe returns a description with sentences on the checks at an address. For a leaf of
// the schema, that includes those of its parts.
func (a *annotator) describe(description, address string, leaf bool) string {
	var sentences, added []string
	for _, other := range addressesAt(a.Values, address, leaf) {
		sentences = append(sentences, a.Values[other]...)
	}
	if sentences != nil {
		added = append(append([]string{"Checked during plan."}, slices.Compact(sentences)...), a.skipName(address))
	}
	for _, derived := range a.Derived[address] {
		added = append(added, fmt.Sprintf("The `%s` in it is checked during plan.", derived.Name))
		added = append(append(added, derived.Sentences...), a.skipName(derived.Name))
	}
	for _, other := range addressesAt(a.Rules, address, leaf) {
		for _, rule := range a.Rules[other] {
			added = append(added, fmt.Sprintf("The rule `%s` is checked during plan.", rule.Name), rule.Sentence(), a.skipName(rule.Name))
		}
	}
	text := strings.Join(slices.DeleteFunc(added, func(s string) bool { return s == "" }), " ")
	if description = strings.TrimRightFunc(description, func(r rune) bool { return text != "" && unicode.IsSpace(r) }); strings.Contains(description, text) {
		return description // the inner server may give the same schema again
	}
	if last, _ := utf8.DecodeLastRuneInString(description); unicode.IsLetter(last) || unicode.IsDigit(last) {
		description += "."
	}
	if strings.Contains(description, "\n") { // it may end in a list or a code block
		return description + "\n\n" + text
	}
	return strings.TrimSpace(description + " " + text)
}

// addressesAt returns the address and, for a leaf, the keys inside it, sorted.
func addressesAt[V any](byAddress map[string]V, address string, leaf bool) []string {
	found := []string{address}
	for other := range byAddress {
		if rest, ok := strings.CutPrefix(other, address); leaf && ok && strings.HasPrefix(rest, ".") {
			found = append(found, other)
		}
	}
	slices.Sort(found)
	return found
}

func (a *annotator) skipName(check string) string {
	return fmt.Sprintf("Skip it as `%s.%s`.", a.typeName, check)
}

func nested5(*tfprotov5.SchemaAttribute) []*tfprotov5.SchemaAttribute { return nil }

func nested6(a *tfprotov6.SchemaAttribute) []*tfprotov6.SchemaAttribute {
	return cmp.Or(a.NestedType, &tfprotov6.SchemaObject{}).Attributes
}
