package gocode

import (
	"go/ast"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"
)

// index finds the declarations of a checkout by name.
type index struct {
	files    []*file // by path
	packages map[string]*pkg
	methods  map[string][]*function // of all packages
}

type pkg struct {
	functions map[string]*function
	methods   map[string][]*function
	constants map[string]string
	structs   map[string]*ast.StructType
}

type file struct {
	path   string
	syntax *ast.File
	pkg    *pkg
	// imports has the checkout's own packages, by the names that the file uses.
	imports   map[string]*pkg
	functions []*function
	locals    map[*ast.FuncDecl]map[string]variable // filled on demand
}

// function is a declared function or method, or a function literal within one.
type function struct {
	*file
	decl *ast.FuncDecl
	body *ast.BlockStmt
}

func (f *function) String() string { return f.decl.Name.Name + " in " + f.path }

// receiver returns the name of a method's type, or "".
func (f *function) receiver() string {
	if f.decl.Recv == nil || len(f.decl.Recv.List) == 0 {
		return ""
	}
	_, name := nameOf(f.decl.Recv.List[0].Type)
	return name
}

func newIndex(files map[string]*ast.File) *index {
	x := &index{packages: map[string]*pkg{}, methods: map[string][]*function{}}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		folder := path.Dir(name)
		if x.packages[folder] == nil {
			x.packages[folder] = &pkg{map[string]*function{}, map[string][]*function{}, map[string]string{}, map[string]*ast.StructType{}}
		}
		f := &file{path: name, syntax: files[name], pkg: x.packages[folder], imports: map[string]*pkg{}, locals: map[*ast.FuncDecl]map[string]variable{}}
		f.declare()
		x.files = append(x.files, f)
		for _, fn := range f.functions {
			if name := fn.decl.Name.Name; fn.decl.Recv != nil {
				x.methods[name] = append(x.methods[name], fn)
			}
		}
	}
	for _, f := range x.files {
		for _, spec := range f.syntax.Imports {
			importPath, _ := stringOf(spec.Path)
			name := path.Base(importPath)
			if spec.Name != nil {
				name = spec.Name.Name
			}
			if imported := x.packageAt(importPath); imported != nil {
				f.imports[name] = imported
			}
		}
	}
	return x
}

// packageAt returns the package in the longest folder with which an import path ends, or nil.
func (x *index) packageAt(importPath string) *pkg {
	if strings.Contains(importPath, "/terraform-plugin-") {
		return nil
	}
	for {
		_, rest, ok := strings.Cut(importPath, "/")
		if !ok || x.packages[rest] != nil {
			return x.packages[rest]
		}
		importPath = rest
	}
}

func (f *file) declare() {
	for _, decl := range f.syntax.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Body == nil {
				continue
			}
			fn, name := &function{f, decl, decl.Body}, decl.Name.Name
			f.functions = append(f.functions, fn)
			if decl.Recv == nil {
				f.pkg.functions[name] = fn
			} else {
				f.pkg.methods[name] = append(f.pkg.methods[name], fn)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				f.declareSpec(spec)
			}
		}
	}
}

func (f *file) declareSpec(spec ast.Spec) {
	switch spec := spec.(type) {
	case *ast.ValueSpec:
		for i, value := range spec.Values {
			if text, ok := stringOf(value); ok && i < len(spec.Names) {
				f.pkg.constants[spec.Names[i].Name] = text
			}
		}
	case *ast.TypeSpec:
		if fields, ok := spec.Type.(*ast.StructType); ok {
			f.pkg.structs[spec.Name.Name] = fields
		}
	}
}

// packageOf returns the package that a qualifier names. With none, that is the file's own.
func (f *file) packageOf(qualifier string) *pkg {
	if qualifier == "" {
		return f.pkg
	}
	return f.imports[qualifier]
}

// text returns the value of a string literal or constant, or of a sum of them, or "".
func (f *file) text(expr ast.Expr) string {
	if text, ok := stringOf(expr); ok {
		return text
	}
	if sum, ok := expr.(*ast.BinaryExpr); ok {
		if first, second := f.text(sum.X), f.text(sum.Y); sum.Op == token.ADD && first != "" && second != "" {
			return first + second
		}
	}
	qualifier, name := nameOf(expr)
	if p := f.packageOf(qualifier); p != nil {
		return p.constants[name]
	}
	return ""
}

// functionCalled returns the function, not a method, that an expression names or calls, or nil.
func (f *file) functionCalled(expr ast.Expr) *function {
	qualifier, name := nameOf(expr)
	if p := f.packageOf(qualifier); p != nil {
		return p.functions[name]
	}
	return nil
}

// callee returns the function or method that a call goes to, or nil. If the receiver's type is not
// declared in f, only one method in f's package and those that it imports may have the name.
func (f *function) callee(call *ast.CallExpr) *function {
	if called := f.functionCalled(call); called != nil {
		return called
	}
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return nil
	}
	methods := slices.Clone(f.pkg.methods[selector.Sel.Name])
	for _, imported := range f.imports {
		methods = append(methods, imported.methods[selector.Sel.Name]...)
	}
	if len(methods) == 0 {
		return nil
	}
	if _, receiver := nameOf(f.typeOf(selector.X)); receiver != "" {
		methods = slices.DeleteFunc(methods, func(m *function) bool { return m.receiver() != receiver })
	}
	if len(methods) != 1 {
		return nil
	}
	return methods[0]
}
