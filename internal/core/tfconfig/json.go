package tfconfig

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// parseJSON parses a .tf.json or .tofu.json file. HCL's own JSON parser needs a schema to tell blocks
// from arguments, and hides the expressions in strings.
func parseJSON(text []byte) ([]declaration, error) {
	root, err := decodeJSON(json.NewDecoder(bytes.NewReader(text)), 0)
	if err != nil {
		return nil, err
	}
	return jsonDeclarations(root), nil
}

// decodeJSON returns the next value as an expression. It keeps repeated keys, which are several blocks.
func decodeJSON(d *json.Decoder, depth int) (expression, error) {
	if depth > maxNesting {
		return nil, errTooDeep
	}
	token, err := d.Token()
	if err != nil {
		return nil, errSyntax
	}
	switch token := token.(type) {
	case nil:
		return &hclsyntax.LiteralValueExpr{Val: cty.NullVal(cty.DynamicPseudoType)}, nil
	case bool:
		return &hclsyntax.LiteralValueExpr{Val: cty.BoolVal(token)}, nil
	case float64:
		return &hclsyntax.LiteralValueExpr{Val: cty.NumberFloatVal(token)}, nil
	case string:
		return template(token), nil
	}

	var parts []expression
	for d.More() {
		part, err := decodeJSON(d, depth+1)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	if _, err := d.Token(); err != nil {
		return nil, errSyntax
	}
	if token == json.Delim('[') {
		return &hclsyntax.TupleConsExpr{Exprs: parts}, nil
	}
	return jsonObject(parts), nil
}

// template parses a JSON string. One that does not parse may be a description, so it spoils only itself.
func template(text string) expression {
	if !strings.Contains(text, "${") && !strings.Contains(text, "%{") {
		return literalString(text)
	}
	if checkNesting([]byte(text), hclsyntax.LexTemplate) == nil {
		if parsed, diags := hclsyntax.ParseTemplate([]byte(text), "", hcl.InitialPos); !diags.HasErrors() {
			return parsed
		}
	}
	return &unparsed{}
}

// unparsed is an expression that nothing can follow. HCL's own ExprSyntaxError is too new: Nomad's provider
// replaces HCL by version 2.9.
type unparsed struct{ hclsyntax.LiteralValueExpr }

// jsonObject makes an object of alternating keys and values, and expands the dynamic blocks in it.
func jsonObject(parts []expression) expression {
	object, dynamic := &hclsyntax.ObjectConsExpr{}, body{}
	for pair := range slices.Chunk(parts, 2) {
		if key, _ := literal(pair[0]); key != "dynamic" || !addJSONDynamic(dynamic, pair[1]) {
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: pair[0], ValueExpr: pair[1]})
		}
	}
	object.Items = append(object.Items, dynamic.object().Items...)
	return object
}

// addJSONDynamic adds the dynamic blocks in e to b. It reports false if e is something else of that name.
func addJSONDynamic(b body, e expression) (added bool) {
	for name, blocks := range members(e) {
		for _, block := range items(blocks) {
			if dynamic := bodyOf(block); dynamic["for_each"] != nil && dynamic["content"] != nil {
				b.addDynamic(name, dynamic)
				added = true
			}
		}
	}
	return added
}

func jsonDeclarations(parent expression) (declarations []declaration) {
	var descend func(keyword string, labels []string, e expression)
	descend = func(keyword string, labels []string, e expression) {
		switch {
		case len(labels) < labelCounts[keyword]:
			for label, inner := range members(e) {
				descend(keyword, append(slices.Clip(labels), label), inner)
			}
		case keyword == "check": // it may have a data source
			declarations = append(declarations, jsonDeclarations(e)...)
		default:
			for _, block := range items(e) {
				declarations = append(declarations, declaration{keyword, labels, jsonBody(block)})
			}
		}
	}
	for keyword, e := range members(parent) {
		if _, matters := labelCounts[keyword]; matters {
			descend(keyword, nil, e)
		}
	}
	return declarations
}

func jsonBody(e expression) body {
	b := body{}
	for name, argument := range members(e) {
		if name != "//" { // a comment
			b.addBlocks(name, argument)
		}
	}
	return b
}
