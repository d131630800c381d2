package evidence

import (
	"cmp"
	"go/ast"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// code is what a Go file shows of resources. It is read without types, and a resource may be
// spread over several files, so its parts refer to each other by name.
type code struct {
	registrations []registration
	// constructors are the functions that build an SDK resource, and structs the Framework's resources.
	constructors map[string]constructor
	structs      map[string]structure
	// setIDs has the id that each function sets.
	setIDs    map[string]idCode
	constants map[string]string
	dataUses  map[string]dataUse
}

// registration ties the name of a type to the function that builds it.
type registration struct {
	resource            *provider.Type
	qualifier, function string
}

type constructor struct {
	Source
	// creators and readers are the names in the values of its Create and Read fields.
	creators, readers []string
}

// structure is what one file shows of a struct. Each field may come from another file.
type structure struct {
	resource *provider.Type // from its Metadata method
	at       Place
	embeds   bool
	imports  *Source // from its ImportState method
}

func (g goFile) readCode(syntax *ast.File) {
	g.code = code{
		constructors: map[string]constructor{}, structs: map[string]structure{},
		setIDs: map[string]idCode{}, constants: map[string]string{}, dataUses: map[string]dataUse{},
	}
	for _, decl := range syntax.Decls {
		switch decl := decl.(type) {
		case *ast.GenDecl:
			g.readSpecs(decl.Specs)
		case *ast.FuncDecl:
			if decl.Body != nil && decl.Recv != nil && len(decl.Recv.List) == 1 {
				g.readMethod(decl)
			} else if decl.Body != nil {
				g.readConstructor(decl)
				g.readSetID(decl)
				g.readDataUse(decl)
			}
		}
		g.readRegistrations(decl)
	}
}

func (g goFile) readSpecs(specs []ast.Spec) {
	for _, spec := range specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			for i, value := range spec.Values {
				if text, ok := stringOf(value); ok && i < len(spec.Names) {
					g.code.constants[spec.Names[i].Name] = text
				}
			}
		case *ast.TypeSpec:
			fields, ok := spec.Type.(*ast.StructType)
			if ok && slices.ContainsFunc(fields.Fields.List, func(f *ast.Field) bool { return f.Names == nil }) {
				s := g.code.structs[spec.Name.Name]
				s.embeds = true
				g.code.structs[spec.Name.Name] = s
			}
		}
	}
}

// readRegistrations finds `"acme_role": resourceRole()` and `{TypeName: "acme_role", Factory: resourceRole}`.
func (g goFile) readRegistrations(decl ast.Decl) {
	note := func(typeName, builder ast.Expr) {
		text, _ := stringOf(typeName)
		if qualifier, function := nameOf(builder); function != "" && g.provider.Resources[text] != nil {
			g.code.registrations = append(g.code.registrations, registration{g.provider.Resources[text], qualifier, function})
		}
	}
	for n := range ast.Preorder(decl) {
		switch n := n.(type) {
		case *ast.KeyValueExpr:
			note(n.Key, n.Value)
		case *ast.CompositeLit:
			fields := fieldsOf(n)
			note(fields["TypeName"], fields["Factory"])
		}
	}
}

// readConstructor notes a function that has a literal with a Create field, as no data source does.
func (g goFile) readConstructor(function *ast.FuncDecl) {
	var create, read, importer ast.Expr
	for n := range ast.Preorder(function.Body) {
		switch n := n.(type) {
		case *ast.CompositeLit:
			if _, name := nameOf(n.Type); name == "Resource" && create == nil {
				fields := fieldsOf(n)
				create = cmp.Or(fields["Create"], fields["CreateContext"], fields["CreateWithoutTimeout"])
				read = cmp.Or(fields["Read"], fields["ReadContext"], fields["ReadWithoutTimeout"])
				importer = fields["Importer"]
			}
		case *ast.AssignStmt:
			if _, name := nameOf(n.Lhs[0]); name == "Importer" {
				importer = n.Rhs[0]
			}
		}
	}
	if create == nil {
		return
	}
	c := constructor{Source{At: g.placeOf(function)}, identifiersIn(create), identifiersIn(read)}
	if _, name := nameOf(importer); importer != nil && name != "nil" {
		c.Importer = Custom
	}
	// An importer with code of its own may change the id before it passes that through.
	if pointer, ok := importer.(*ast.UnaryExpr); ok {
		if literal, ok := pointer.X.(*ast.CompositeLit); ok {
			fields := fieldsOf(literal)
			if _, name := nameOf(cmp.Or(fields["State"], fields["StateContext"])); strings.HasPrefix(name, "ImportStatePassthrough") {
				c.Importer, c.ImportsInto = PassThrough, "id"
			}
		}
	}
	g.code.constructors[function.Name.Name] = c
}

// readMethod notes the Metadata and ImportState of a Framework resource.
func (g goFile) readMethod(method *ast.FuncDecl) {
	_, receiver := nameOf(method.Recv.List[0].Type)
	parameters := method.Type.Params.List
	if len(parameters) != 3 {
		return
	}
	s := g.code.structs[receiver]
	switch pkg, request := nameOf(parameters[1].Type); {
	case request == "MetadataRequest" && pkg == "resource":
		s.resource, s.at = g.typeNamedIn(method.Body), g.placeOf(method)
	case request == "ImportStateRequest" && method.Name.Name == "ImportState":
		s.imports = &Source{Importer: Custom}
		if into := passedThrough(method.Body); into != "" {
			s.imports = &Source{Importer: PassThrough, ImportsInto: into}
		}
	default:
		return
	}
	g.code.structs[receiver] = s
}

// typeNamedIn returns the resource whose name, or the end of that, is a string in the body.
func (g goFile) typeNamedIn(body *ast.BlockStmt) *provider.Type {
	for n := range ast.Preorder(body) {
		if literal, ok := n.(*ast.BasicLit); ok {
			text, _ := stringOf(literal)
			if t := cmp.Or(g.provider.Resources[text], g.provider.Resources[g.provider.Name+strings.TrimPrefix(text, "%s")]); t != nil {
				return t
			}
		}
	}
	return nil
}

// passedThrough returns the attribute in a body that only calls ImportStatePassthroughID, or "".
func passedThrough(body *ast.BlockStmt) string {
	if len(body.List) != 1 {
		return ""
	}
	statement, ok := body.List[0].(*ast.ExprStmt)
	if !ok {
		return ""
	}
	call, ok := statement.X.(*ast.CallExpr)
	if _, name := nameOf(statement.X); !ok || !strings.HasPrefix(name, "ImportStatePassthrough") || len(call.Args) < 2 {
		return ""
	}
	root, ok := call.Args[1].(*ast.CallExpr)
	if _, name := nameOf(call.Args[1]); !ok || name != "Root" || len(root.Args) != 1 {
		return ""
	}
	into, _ := stringOf(root.Args[0])
	return into
}
