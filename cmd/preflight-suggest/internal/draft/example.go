package draft

import (
	"regexp"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/evidence"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

var (
	// A piece of an import id is a placeholder in brackets, or what stands between separators.
	piece = regexp.MustCompile(`\$?\{+[^{}]*\}+|<[^<>]*>|\[[^\[\]]*\]|[^/.:@,|#;]+`)
	// Docs put these words around the name of an attribute.
	filler   = regexp.MustCompile(`^(my|your|the|example|test|sample)_|_(example|test|here)$`)
	notWords = regexp.MustCompile(`[^a-z0-9]+`)
)

// partsOfExample reads a documented import id, such as my_database.my_schema. It returns nil
// unless each piece stands for another attribute.
func (d *Draft) partsOfExample(t *provider.Type, id string) (parts []evidence.Part) {
	if a := d.attributeSetTo(t, id); a != nil {
		return []evidence.Part{{Attribute: a}}
	}
	end := 0
	for _, span := range piece.FindAllStringIndex(id, -1) {
		text := id[span[0]:span[1]]
		a := attributeCalled(t, text)
		if a == nil {
			a = d.attributeSetTo(t, text)
		}
		if a == nil || slices.Contains(parts, evidence.Part{Attribute: a}) {
			return nil
		}
		if span[0] > end {
			parts = append(parts, evidence.Part{Text: id[end:span[0]]})
		}
		parts, end = append(parts, evidence.Part{Attribute: a}), span[1]
	}
	if end < len(id) {
		return nil
	}
	return parts
}

// attributeSetTo returns the attribute to which an example gives that value: the resource's name,
// or else the only one.
func (d *Draft) attributeSetTo(t *provider.Type, value string) *provider.Attribute {
	var all []*provider.Attribute
	for _, a := range t.Sorted() {
		if !a.Scalar() || !slices.Contains(d.evidence.Literals[a], value) {
			continue
		}
		if d.namesItsOwner(a) {
			return a
		}
		all = append(all, a)
	}
	if len(all) != 1 {
		return nil
	}
	return all[0]
}

// attributeCalled returns the attribute that a placeholder such as {{database_name}} is called after.
func attributeCalled(t *provider.Type, placeholder string) *provider.Attribute {
	name := filler.ReplaceAllString(strings.Trim(notWords.ReplaceAllString(strings.ToLower(placeholder), "_"), "_"), "")
	noun := strings.TrimSuffix(strings.TrimSuffix(name, "_name"), "_id")
	candidates := []string{name, noun, noun + "_name", noun + "_id"}
	if strings.HasSuffix("_"+t.Noun(), "_"+noun) {
		if strings.HasSuffix(name, "_id") {
			candidates = []string{name, "id"}
		} else {
			candidates = []string{name, noun + "_name", "name"}
		}
	}
	for _, candidate := range candidates {
		if a := t.Attributes[candidate]; a != nil && a.Scalar() {
			return a
		}
	}
	return nil
}
