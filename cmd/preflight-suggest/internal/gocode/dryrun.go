package gocode

import (
	"go/ast"
	"go/types"
	"regexp"
)

var dryRunName = regexp.MustCompile(`^Validate|Validate$|DryRun`)

// DryRuns returns the methods in a file that are called like Validate or DryRun and seem to make a
// request, and the structs that have a field DryRun.
func DryRuns(syntax *ast.File) (names []string) {
	prefix := syntax.Name.Name + "."
	for n := range ast.Preorder(syntax) {
		switch n := n.(type) {
		case *ast.FuncDecl:
			receiver := (&function{decl: n}).receiver()
			if receiver != "" && n.Name.IsExported() && dryRunName.MatchString(n.Name.Name) && makesRequest(n.Type) {
				names = append(names, prefix+receiver+"."+n.Name.Name)
			}
		case *ast.TypeSpec:
			if fields, ok := n.Type.(*ast.StructType); ok && hasDryRunField(fields) {
				names = append(names, prefix+n.Name.Name+".DryRun")
			}
		}
	}
	return names
}

// makesRequest tells a client's method from one that checks a struct's own fields: it returns an
// error, and either an answer too or takes a context first and more.
func makesRequest(signature *ast.FuncType) bool {
	results, parameters := signature.Results, signature.Params
	if results.NumFields() == 0 || types.ExprString(results.List[len(results.List)-1].Type) != "error" {
		return false
	}
	if results.NumFields() > 1 {
		return parameters.NumFields() > 0
	}
	return parameters.NumFields() > 1 && types.ExprString(parameters.List[0].Type) == "context.Context" &&
		types.ExprString(parameters.List[len(parameters.List)-1].Type) != "strfmt.Registry"
}

func hasDryRunField(fields *ast.StructType) bool {
	for _, field := range fields.Fields.List {
		if len(field.Names) == 1 && field.Names[0].Name == "DryRun" {
			return true
		}
	}
	return false
}
