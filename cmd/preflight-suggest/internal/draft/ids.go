package draft

import (
	"regexp"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/gocode"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

var (
	// A piece of an import id is a placeholder in brackets, or what stands between separators.
	piece = regexp.MustCompile(`\$?\{+[^{}]*\}+|<[^<>]*>|\[[^\[\]]*\]|[^/.:@,|#;]+`)
	// Docs put these words around the name of an attribute.
	filler = regexp.MustCompile(`^(my|your|the|example|test|sample)_|_(example|test|here)$`)
)

// idParts returns what a resource's id is made of, or nil. A documented import id stands in for code
// that is not found, or that is not understood and takes the import id as it is.
func (d *Draft) idParts(t *provider.Type) []gocode.Part {
	if code := d.evidence.Code.Types[t]; code != nil && (code.ID != nil || !code.ImportsByID) {
		return code.ID
	}
	if parts := d.importParts(t); !slices.Contains(attributesIn(parts), t.Attributes["id"]) {
		return parts
	}
	return nil
}

// importParts returns the parts of the first documented import id that can be read, or nil.
func (d *Draft) importParts(t *provider.Type) []gocode.Part {
	for _, id := range d.evidence.Imports[t] {
		if parts := partsOfExample(t, id); parts != nil {
			return parts
		}
	}
	return nil
}

func attributesIn(parts []gocode.Part) (all []*attribute) {
	for _, part := range parts {
		if part.Attribute != nil {
			all = append(all, part.Attribute)
		}
	}
	return all
}

// partsOfExample reads a documented import id, such as my_database.my_schema. It returns nil
// unless each piece stands for another attribute.
func partsOfExample(t *provider.Type, id string) (parts []gocode.Part) {
	end := 0
	for _, span := range piece.FindAllStringIndex(id, -1) {
		a := attributeCalled(t, id[span[0]:span[1]])
		if a == nil || slices.Contains(parts, gocode.Part{Attribute: a}) {
			return nil
		}
		if span[0] > end {
			parts = append(parts, gocode.Part{Text: id[end:span[0]]})
		}
		parts, end = append(parts, gocode.Part{Attribute: a}), span[1]
	}
	if end < len(id) {
		return nil
	}
	return parts
}

// attributeCalled returns the attribute that a placeholder such as {{database_name}} is called after.
func attributeCalled(t *provider.Type, placeholder string) *attribute {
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
