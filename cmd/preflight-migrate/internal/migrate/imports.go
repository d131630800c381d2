package migrate

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/token"
	"slices"
)

// rewriteImports returns src with its import paths replaced according to moves.
// It splices text instead of printing the tree, so every byte outside the
// import declarations survives, formatted or not.
func rewriteImports(src []byte, tf *token.File, file *ast.File, moves map[string]string) []byte {
	r := rewriter{src: src, tf: tf, comments: file.Comments, moves: moves}
	var out []byte
	done := 0
	for _, d := range file.Decls {
		decl, ok := d.(*ast.GenDecl)
		if !ok || decl.Tok != token.IMPORT {
			break
		}
		if !slices.ContainsFunc(decl.Specs, func(s ast.Spec) bool { return r.moved(s.(*ast.ImportSpec)) }) {
			continue
		}
		start, end := tf.Offset(decl.Pos()), tf.Offset(decl.End())
		out = append(out, src[done:start]...)
		out = append(out, realign(src[start:end], r.declaration(decl))...)
		done = end
	}
	if out == nil {
		return src
	}
	return append(out, src[done:]...)
}

type rewriter struct {
	src      []byte
	tf       *token.File
	comments []*ast.CommentGroup
	moves    map[string]string
}

func (r rewriter) moved(spec *ast.ImportSpec) bool {
	return r.moves[importPath(spec)] != ""
}

func (r rewriter) newPath(spec *ast.ImportSpec) string {
	if r.moved(spec) {
		return r.moves[importPath(spec)]
	}
	return importPath(spec)
}

// declaration returns decl's new text, with each group that changes sorted.
func (r rewriter) declaration(decl *ast.GenDecl) []byte {
	var out []byte
	done := r.tf.Offset(decl.Pos())
	for _, group := range r.groups(decl) {
		if !slices.ContainsFunc(group, func(e entry) bool { return r.moved(e.spec) }) {
			continue
		}
		out = append(out, r.text(decl, done, group[0].start)...)
		for _, e := range r.sorted(group) {
			out = append(out, r.text(decl, e.start, e.end)...)
		}
		done = group[len(group)-1].end
	}
	return append(out, r.text(decl, done, r.tf.Offset(decl.End()))...)
}

// text returns src[start:end] with the paths in it replaced.
func (r rewriter) text(decl *ast.GenDecl, start, end int) []byte {
	var out []byte
	for _, s := range decl.Specs {
		spec := s.(*ast.ImportSpec)
		if at := r.tf.Offset(spec.Path.Pos()); start <= at && at < end && r.moved(spec) {
			out = append(out, r.src[start:at+1]...) // keeps the kind of quote
			out = append(out, r.newPath(spec)...)
			start = r.tf.Offset(spec.Path.End()) - 1
		}
	}
	return append(out, r.src[start:end]...)
}

// realign lines up after's trailing comments, if before was as gofmt leaves it.
func realign(before, after []byte) []byte {
	if !bytes.Contains(before, []byte("//")) && !bytes.Contains(before, []byte("/*")) {
		return after
	}
	gofmt := func(decl []byte) []byte {
		out, err := format.Source(bytes.ReplaceAll(decl, []byte("\r\n"), []byte("\n")))
		if err != nil {
			return decl
		}
		return bytes.ReplaceAll(out, []byte("\n"), []byte(lineEnding(before)))
	}
	if !bytes.Equal(gofmt(before), before) {
		return after
	}
	return gofmt(after)
}

func lineEnding(text []byte) string {
	if bytes.Contains(text, []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}
