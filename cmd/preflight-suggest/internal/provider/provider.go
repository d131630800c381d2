// Package provider reads the output of `terraform providers schema -json`, and lists each
// type's attributes by the paths that a preflight.Config uses.
package provider

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"
)

// Provider has the types of one provider.
type Provider struct {
	// Name starts the names of its types, such as "acme".
	Name                                       string
	Resources, DataSources, EphemeralResources map[string]*Type
}

// Mode is the keyword of a type's blocks.
type Mode string

// The modes. Only a resource creates an object; the others read one.
const (
	Resource   Mode = "resource"
	DataSource Mode = "data"
	Ephemeral  Mode = "ephemeral"
)

// Modes has them in the order of [Provider.Types].
var Modes = []Mode{Resource, DataSource, Ephemeral}

// Type is a resource, a data source or an ephemeral resource.
type Type struct {
	Name string
	Mode Mode
	// Attributes are keyed by path, such as "disk.type". Blocks and objects have no entry.
	Attributes map[string]*Attribute
	// Repeated has the paths of the lists and sets of blocks or objects.
	Repeated map[string]bool
	sorted   []*Attribute
}

// Attribute is one attribute of a type. Its address identifies it.
type Attribute struct {
	Owner *Type
	Path  string
	// Holds is the type of the value or, for a list or set, of its elements.
	Holds        Value
	List         bool
	Configurable bool
	Required     bool
	Sensitive    bool
	Description  string
}

// Value is the type of a value, as far as a name cares.
type Value int

// The types of value.
const (
	Other Value = iota // cannot be a name
	Text
	Number
)

// Of returns the types of a mode by name, or nil for any other keyword.
func (p *Provider) Of(mode Mode) map[string]*Type {
	switch mode {
	case Resource:
		return p.Resources
	case DataSource:
		return p.DataSources
	case Ephemeral:
		return p.EphemeralResources
	}
	return nil
}

// Attribute returns the attribute that [Attribute.String] calls so, or nil.
func (p *Provider) Attribute(address string) *Attribute {
	types := p.Resources
	if mode, rest, _ := strings.Cut(address, "."); p.Of(Mode(mode)) != nil {
		types, address = p.Of(Mode(mode)), rest
	}
	name, path, _ := strings.Cut(address, ".")
	if types[name] == nil {
		return nil
	}
	return types[name].Attributes[path]
}

// Types returns all types, by mode and then by name.
func (p *Provider) Types() (all []*Type) {
	for _, mode := range Modes {
		all = slices.AppendSeq(all, maps.Values(p.Of(mode)))
	}
	slices.SortFunc(all, CompareTypes)
	return all
}

// CompareTypes gives the order of [Provider.Types].
func CompareTypes(a, b *Type) int {
	if a.Mode == b.Mode {
		return strings.Compare(a.Name, b.Name)
	}
	return slices.Index(Modes, a.Mode) - slices.Index(Modes, b.Mode)
}

// Compare orders attributes by their type, and then by their path.
func Compare(a, b *Attribute) int {
	return cmp.Or(CompareTypes(a.Owner, b.Owner), strings.Compare(a.Path, b.Path))
}

// Noun returns the type's name without the provider's, such as "acl_role".
func (t *Type) Noun() string {
	_, noun, _ := strings.Cut(t.Name, "_")
	return cmp.Or(noun, t.Name)
}

// Sorted returns the attributes by path. The caller must not change the slice.
func (t *Type) Sorted() []*Attribute { return t.sorted }

func (t *Type) String() string {
	if t.Mode != Resource {
		return string(t.Mode) + "." + t.Name
	}
	return t.Name
}

func (a *Attribute) String() string { return a.Owner.String() + "." + a.Path }

// Name returns the last part of the path.
func (a *Attribute) Name() string { return a.Path[strings.LastIndex(a.Path, ".")+1:] }

// Block returns the path of the block or object that has the attribute, or "" at the top.
func (a *Attribute) Block() string { return a.Path[:max(strings.LastIndex(a.Path, "."), 0)] }

// Sibling returns the attribute of that name in the same block, or nil.
func (a *Attribute) Sibling(name string) *Attribute {
	return a.Owner.Attributes[strings.TrimSuffix(a.Path, a.Name())+name]
}

// Nested reports whether the attribute is inside a block or an object.
func (a *Attribute) Nested() bool { return strings.Contains(a.Path, ".") }

// Scalar reports whether the attribute holds one string or number.
func (a *Attribute) Scalar() bool { return a.Holds != Other && !a.List }

func newProvider(s *tfjson.ProviderSchema) *Provider {
	// The address is no guide to the name, since users choose it.
	name, _, _ := strings.Cut(slices.Min(slices.Collect(maps.Keys(s.ResourceSchemas))), "_")
	return &Provider{
		Name:               name,
		Resources:          newTypes(s.ResourceSchemas, Resource),
		DataSources:        newTypes(s.DataSourceSchemas, DataSource),
		EphemeralResources: newTypes(s.EphemeralResourceSchemas, Ephemeral),
	}
}

func newTypes(schemas map[string]*tfjson.Schema, mode Mode) map[string]*Type {
	types := map[string]*Type{}
	for name, s := range schemas {
		t := &Type{Name: name, Mode: mode, Attributes: map[string]*Attribute{}, Repeated: map[string]bool{}}
		if s != nil {
			t.addBlock("", s.Block)
		}
		t.sorted = slices.SortedFunc(maps.Values(t.Attributes), Compare)
		types[name] = t
	}
	return types
}

func (t *Type) addBlock(prefix string, block *tfjson.SchemaBlock) {
	if block == nil {
		return
	}
	t.addAttributes(prefix, block.Attributes, Attribute{Configurable: true})
	for name, nested := range block.NestedBlocks {
		if nested != nil && nested.NestingMode != tfjson.SchemaNestingModeMap {
			t.Repeated[prefix+name] = repeats(nested.NestingMode)
			t.addBlock(prefix+name+".", nested.Block)
		}
	}
}

// addAttributes adds those of a block or nested attribute, which passes its flags on to them.
func (t *Type) addAttributes(prefix string, attributes map[string]*tfjson.SchemaAttribute, outer Attribute) {
	for name, s := range attributes {
		if s == nil {
			continue
		}
		a := Attribute{
			Owner: t, Path: prefix + name,
			Configurable: outer.Configurable && (s.Required || s.Optional),
			Required:     s.Required,
			Sensitive:    outer.Sensitive || s.Sensitive || s.WriteOnly,
			Description:  s.Description,
		}
		// The SDK marks every id as optional, although a resource's cannot be set.
		if a.Path == "id" && s.Computed && t.Mode == Resource {
			a.Configurable = false
		}
		if nested := s.AttributeNestedType; nested != nil && nested.NestingMode != tfjson.SchemaNestingModeMap {
			t.Repeated[a.Path] = repeats(nested.NestingMode)
			t.addAttributes(a.Path+".", nested.Attributes, a)
		} else {
			t.addValue(a, s.AttributeType)
		}
	}
}

func repeats(mode tfjson.SchemaNestingMode) bool {
	return mode == tfjson.SchemaNestingModeList || mode == tfjson.SchemaNestingModeSet
}

func (t *Type) addValue(a Attribute, of cty.Type) {
	if a.List = of.IsListType() || of.IsSetType(); a.List {
		of = of.ElementType()
	}
	switch {
	case of.IsObjectType():
		t.Repeated[a.Path] = a.List
		for name, fieldType := range of.AttributeTypes() {
			field := a
			field.Path, field.Description = a.Path+"."+name, ""
			t.addValue(field, fieldType)
		}
		return
	case of == cty.String:
		a.Holds = Text
	case of == cty.Number:
		a.Holds = Number
	}
	t.Attributes[a.Path] = &a
}
