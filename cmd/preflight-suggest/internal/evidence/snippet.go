package evidence

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// blockStart matches the start of a type's block, or the address in an import block.
var blockStart = regexp.MustCompile(`^\s*(?:(?:resource|data|ephemeral)\s+"?(\w+)"?\s+["\w]|(?:import\s*\{\s*)?to\s*=\s*(\w+)\.)`)

// snippet is one configuration within a file.
type snippet struct {
	*file
	start int // its first line
	// exact means that its lines are those of the file. If not, every place is its start.
	exact bool
	// siblings are the literals in the block or object that is being read.
	siblings map[string]string
	// object is the block at the top that is being read, and resources has those by address.
	object    Object
	resources map[string]Object
}

// readSnippet reads a text if that has a block about one of the provider's types.
func (f *file) readSnippet(text string, start int, exact bool) {
	if !f.isConfiguration(text) {
		return
	}
	s := snippet{file: f, start: start, exact: exact, resources: map[string]Object{}}
	f.snippets++
	if nestsTooDeeply(text) {
		f.unparsed = append(f.unparsed, Problem{f.at(start), fmt.Sprintf("Brackets nest more than %d deep", maxNesting)})
		return
	}
	parsed, diags := hclsyntax.ParseConfig([]byte(text+"\n"), f.name, hcl.InitialPos)
	if diags.HasErrors() {
		problem := Problem{f.at(start), diags[0].Summary}
		if diags[0].Subject != nil {
			problem.At = s.placeOf(*diags[0].Subject)
		}
		f.unparsed = append(f.unparsed, problem)
		return
	}
	objects := map[*provider.Type][]Object{}
	blocks := parsed.Body.(*hclsyntax.Body).Blocks
	for _, block := range blocks {
		if block.Type == string(provider.Resource) && len(block.Labels) == 2 {
			s.resources[strings.Join(block.Labels, ".")] = s.objectOf(block, parsed.Bytes)
		}
	}
	for _, block := range blocks {
		switch {
		case block.Type == "import":
			s.readImport(block.Body)
		case len(block.Labels) > 0:
			t := f.provider.Of(provider.Mode(block.Type))[block.Labels[0]]
			s.object = s.objectOf(block, parsed.Bytes)
			objects[t] = append(objects[t], s.object)
			s.readBody(t, "", block.Body, loopVariables{}.withElementOf(block.Body, "each"))
		}
	}
	f.objects = append(f.objects, objects)
}

func (s snippet) objectOf(block *hclsyntax.Block, source []byte) Object {
	o := Object{Label: block.Labels[len(block.Labels)-1], Source: map[string]string{}, At: s.placeOf(block.TypeRange)}
	for name, attribute := range block.Body.Attributes {
		o.Source[name] = string(attribute.Expr.Range().SliceBytes(source))
	}
	return o
}

// maxNesting keeps HCL's parser, which is recursive, from exhausting the stack.
const maxNesting = 1000

func nestsTooDeeply(text string) bool {
	depth := 0
	for _, r := range text {
		if strings.ContainsRune(")]}", r) {
			depth = max(depth-1, 0)
		} else if strings.ContainsRune("([{", r) {
			depth++
		}
		if depth > maxNesting {
			return true
		}
	}
	return false
}

func (f *file) isConfiguration(text string) bool {
	for line := range strings.Lines(text) {
		m := blockStart.FindStringSubmatch(line)
		if m != nil && slices.ContainsFunc(provider.Modes, func(mode provider.Mode) bool { return f.provider.Of(mode)[m[1]+m[2]] != nil }) {
			return true
		}
	}
	return false
}

func (s snippet) placeOf(r hcl.Range) Place {
	if !s.exact {
		return s.at(s.start)
	}
	return s.at(s.start + r.Start.Line - 1)
}

func (s snippet) readImport(body *hclsyntax.Body) {
	to, id := body.Attributes["to"], body.Attributes["id"]
	if to == nil || id == nil {
		return
	}
	address := namesOf(to.Expr, nil)
	if text, ok := literalOf(id.Expr); ok && len(address) > 0 {
		s.addImport(address[0], text)
	}
}

// readBody reads a block of the type t, which is nil for that of another provider.
func (s snippet) readBody(t *provider.Type, prefix string, body *hclsyntax.Body, vars loopVariables) {
	if t == nil {
		return
	}
	s.siblings = map[string]string{}
	for name, attribute := range body.Attributes { // their order is of no account
		s.readValue(t, prefix+name, attribute.Expr, vars)
	}
	for _, block := range body.Blocks {
		if block.Type != "dynamic" || len(block.Labels) != 1 {
			s.readBody(t, prefix+block.Type+".", block.Body, vars)
			continue
		}
		for _, content := range block.Body.Blocks {
			s.readBody(t, prefix+block.Labels[0]+".", content.Body, vars.withElementOf(block.Body, block.Labels[0]))
		}
	}
}

// readValue reads an expression whose value, or whose elements, an attribute gets unchanged.
func (s snippet) readValue(t *provider.Type, path string, expr hclsyntax.Expression, vars loopVariables) {
	if parts, vars := partsOf(expr, vars); parts != nil {
		for _, part := range parts {
			s.readValue(t, path, part, vars)
		}
		return
	}
	a := t.Attributes[path]
	if object, ok := expr.(*hclsyntax.ObjectConsExpr); ok && a == nil {
		s.siblings = map[string]string{}
		for _, item := range object.Items {
			if key, ok := literalOf(item.KeyExpr); ok {
				s.readValue(t, path+"."+key, item.ValueExpr, vars)
			}
		}
	}
	if a == nil {
		return
	}

	names := namesOf(expr, vars)
	use := Use{Attribute: a, To: s.attributeAt(names), Siblings: s.siblings, In: s.object, At: s.placeOf(expr.Range())}
	text, _ := literalOf(expr)
	switch {
	case use.To != nil:
		use.Target = s.resources[names[0]+"."+names[1]]
	case isDocument(expr) || strings.Contains(text, "\n") || strings.Contains(text, `{"`):
		use.Document = true
	case text != "" && !strings.Contains(text, formatted):
		use.Literal, s.siblings[a.Name()] = text, text
	default:
		return
	}
	s.uses = append(s.uses, use)
}

// attributeAt returns the attribute that names such as acme_role, app, name lead to, or nil.
func (s snippet) attributeAt(names []string) *provider.Attribute {
	label := 1 // the place of the block's own name
	if len(names) > 0 && s.provider.Of(provider.Mode(names[0])) != nil {
		label = 2
	}
	if len(names) <= label+1 {
		return nil
	}
	return s.provider.Attribute(strings.Join(slices.Concat(names[:label], names[label+1:]), "."))
}

// literalOf returns a number, a string that has no interpolation, or an object's key.
func literalOf(expr hclsyntax.Expression) (string, bool) {
	switch e := expr.(type) {
	case *hclsyntax.ObjectConsKeyExpr:
		if name := hcl.ExprAsKeyword(e.Wrapped); name != "" {
			return name, true
		}
		return literalOf(e.Wrapped)
	case *hclsyntax.LiteralValueExpr:
		if e.Val.Type() == cty.Number {
			return e.Val.AsBigFloat().Text('g', 20), true
		}
	case *hclsyntax.TemplateExpr:
		var text strings.Builder
		for _, part := range e.Parts {
			literal, ok := part.(*hclsyntax.LiteralValueExpr)
			if !ok || literal.Val.Type() != cty.String {
				return "", false
			}
			text.WriteString(literal.Val.AsString())
		}
		return text.String(), true
	}
	return "", false
}
