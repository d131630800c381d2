package tfconfig

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// parseNative parses a .tf or .tofu file.
func parseNative(text []byte) ([]declaration, error) {
	if err := checkNesting(text, hclsyntax.LexConfig); err != nil {
		return nil, err
	}
	parsed, diags := hclsyntax.ParseConfig(text, "", hcl.InitialPos)
	root, ok := parsed.Body.(*hclsyntax.Body)
	if diags.HasErrors() || !ok {
		return nil, errSyntax
	}
	return nativeDeclarations(root), nil
}

func nativeDeclarations(parent *hclsyntax.Body) (declarations []declaration) {
	for _, block := range parent.Blocks {
		count, matters := labelCounts[block.Type]
		switch {
		case !matters || count != len(block.Labels):
		case block.Type == "check": // it may have a data source
			declarations = append(declarations, nativeDeclarations(block.Body)...)
		default:
			declarations = append(declarations, declaration{block.Type, block.Labels, nativeBody(block.Body)})
		}
	}
	return declarations
}

func nativeBody(native *hclsyntax.Body) body {
	b := make(body, len(native.Attributes))
	for name, attribute := range native.Attributes {
		b[name] = attribute.Expr
	}
	static := map[string][]expression{}
	for _, block := range native.Blocks {
		nested := nativeBody(block.Body)
		switch {
		case len(block.Labels) == 0:
			static[block.Type] = append(static[block.Type], nested.object())
		case block.Type == "dynamic":
			b.addDynamic(block.Labels[0], nested)
		default:
			b.addBlocks(block.Type, body{block.Labels[0]: nested.object()}.object())
		}
	}
	for name, blocks := range static {
		b.addBlocks(name, &hclsyntax.TupleConsExpr{Exprs: blocks})
	}
	return b
}
