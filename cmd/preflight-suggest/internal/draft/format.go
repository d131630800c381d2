package draft

import (
	"fmt"
	"go/token"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/evidence"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// format is what is known of a resource's import id.
type format struct {
	// byID means that it is the id attribute, and sameAsID is another attribute with that value.
	byID     bool
	sameAsID *provider.Attribute
	// parts is nil unless it is known to be made of other attributes.
	parts []evidence.Part
	found []string
	// doubt is set if the resource may have no importer that works.
	doubt string
}

// formatOf weighs the evidence on a resource's import id. The code counts before the docs.
func (d *Draft) formatOf(t *provider.Type) *format {
	if d.formats[t] != nil {
		return d.formats[t]
	}
	f := &format{}
	d.formats[t] = f
	note := func(text string, args ...any) { f.found = append(f.found, fmt.Sprintf(text, args...)) }

	source, inCode := d.evidence.Sources[t]
	test, inTests := d.evidence.ImportTests[t]
	examples := d.evidence.ImportExamples[t]
	switch into := t.Attributes[source.ImportsInto]; {
	case inCode && source.Importer == evidence.NoImporter:
		f.doubt = fmt.Sprintf("the resource at %s has no importer", source.At)
	case source.Importer == evidence.PassThrough && into != nil:
		if source.ReadIgnoresID {
			f.doubt = "its importer sets only the id, which its Read never asks for"
		}
		note("The importer of the resource at %s takes its %s.", source.At, into.Path)
		if f.byID = into.Path == "id"; !f.byID {
			f.parts = []evidence.Part{{Attribute: into}}
		}
	case inTests:
		note("The test at %s imports it by its id.", test)
		f.byID = true
	case source.Importer == evidence.Custom:
		note("The resource at %s has an importer with code of its own.", source.At)
	case examples == nil:
		f.doubt = "no code, test or doc shows that it can be imported"
	}

	if id := source.ID; id != nil {
		if token.IsIdentifier(id.Code) {
			note("Its id is in the variable %s at %s.", id.Code, id.At)
		} else {
			note("Its id is %s at %s.", id.Code, id.At)
		}
		if len(id.Parts) == 1 {
			f.sameAsID = id.Parts[0].Attribute
		}
		if f.byID {
			f.parts = id.Parts
		}
	}

	if f.parts != nil || examples == nil {
		return f
	}
	for _, example := range examples {
		if f.parts = d.partsOfExample(t, example.ID); f.parts != nil {
			note("It is imported as %q at %s, which reads as %s.", example.ID, example.At, evidence.Spell(f.parts))
			if f.byID && len(f.parts) == 1 {
				f.sameAsID = f.parts[0].Attribute
			}
			return f
		}
	}
	note("It is imported as %q at %s.", examples[0].ID, examples[0].At)
	return f
}
