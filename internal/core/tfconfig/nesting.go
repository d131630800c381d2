package tfconfig

import (
	"bytes"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// maxNesting limits the recursion of HCL's parser. A stack overflow would end the process, since no
// recover catches it.
const maxNesting = 1000

var closers = map[hclsyntax.TokenType]hclsyntax.TokenType{
	hclsyntax.TokenOBrace:          hclsyntax.TokenCBrace,
	hclsyntax.TokenOBrack:          hclsyntax.TokenCBrack,
	hclsyntax.TokenOParen:          hclsyntax.TokenCParen,
	hclsyntax.TokenOQuote:          hclsyntax.TokenCQuote,
	hclsyntax.TokenOHeredoc:        hclsyntax.TokenCHeredoc,
	hclsyntax.TokenTemplateInterp:  hclsyntax.TokenTemplateSeqEnd,
	hclsyntax.TokenTemplateControl: hclsyntax.TokenTemplateSeqEnd,
}

type lexer func(text []byte, name string, start hcl.Pos) (hclsyntax.Tokens, hcl.Diagnostics)

// checkNesting returns an error if the parser could recurse too deeply on the text. The parser recurses
// for each bracket. Until the end of an item, it also does for each unary operator, conditional, splat
// and template directive.
func checkNesting(text []byte, lex lexer) error {
	most := 0
	for _, c := range []byte("{[(!-?*") {
		most += bytes.Count(text, []byte{c})
	}
	if most <= maxNesting/2 { // most files need not be scanned twice
		return nil
	}

	type bracket struct {
		closer hclsyntax.TokenType
		depth  int // just outside it
	}
	open, depth := []bracket{{closer: hclsyntax.TokenEOF, depth: -1}}, 0
	tokens, _ := lex(text, "", hcl.InitialPos) // the parser reports the same errors
	var previous hclsyntax.TokenType
	for _, token := range tokens {
		innermost := open[len(open)-1]
		switch token.Type {
		case hclsyntax.TokenNewline, hclsyntax.TokenComment:
			continue
		case hclsyntax.TokenStar:
			if previous == hclsyntax.TokenOBrack { // a splat, which lasts beyond its bracket
				open[len(open)-1].depth++
			}
			depth++
		case hclsyntax.TokenBang, hclsyntax.TokenMinus, hclsyntax.TokenQuestion, hclsyntax.TokenTemplateControl:
			depth++
		case hclsyntax.TokenComma, hclsyntax.TokenEqual:
			depth = innermost.depth + 1
		case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen, hclsyntax.TokenCQuote, hclsyntax.TokenCHeredoc, hclsyntax.TokenTemplateSeqEnd:
			if token.Type != innermost.closer {
				return errSyntax
			}
			open, depth = open[:len(open)-1], innermost.depth
		}
		if closer, opens := closers[token.Type]; opens {
			open = append(open, bracket{closer, depth})
			depth++
		}
		if depth > maxNesting {
			return errTooDeep
		}
		previous = token.Type
	}
	return nil
}
