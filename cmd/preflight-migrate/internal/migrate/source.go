package migrate

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"os"
	"slices"
)

// A source is one Go file. It does not keep its syntax tree, which is many
// times the size of the text.
type source struct {
	name    string  // for messages
	path    string  // absolute, links resolved
	dir     string  // absolute; for a link, the folder that holds the link
	given   bool    // an argument names the file itself
	module  *module // nil outside any module
	outside bool    // a link to a file that the arguments do not cover

	// Set by load.
	before, after []byte
	pkg           string // "" if the file does not parse or is excused
	imports       []importLine
	excused       error    // a problem that does not stop the migration, since Go ignores the file
	usesOurs      bool     // after the rewrite
	suspect       bool     // going back: may use one of Preflight's additions
	v1            string   // the place and path of an import from before SDK v2
	notes         []string // shown only if the plan moves something
}

func (f *source) changed() bool { return !bytes.Equal(f.before, f.after) }

// load reads the file and works out its new contents.
func (f *source) load(direction Direction) (err error) {
	if f.before, err = os.ReadFile(f.path); err != nil {
		return fileError(f.name, err)
	}
	tf, file, err := f.parse(token.NewFileSet())
	if err != nil {
		if f.excuse(err) {
			return nil
		}
		return err
	}
	f.imports = importLines(tf, file)
	if i := slices.IndexFunc(f.imports, func(i importLine) bool { return predatesV2(i.path) }); i >= 0 && direction == ToPreflight {
		v1 := f.imports[i].place + ": imports " + f.imports[i].path
		if f.excuse(errors.New(v1)) {
			return nil
		}
		f.v1 = v1
	}
	f.pkg = file.Name.Name

	moves := originals
	if direction == ToPreflight {
		moves = f.forwardMoves(tf, file)
		f.noteWrap(tf, file)
	} else {
		f.suspect = mentionsAddition(file)
	}
	for _, spec := range file.Imports {
		path := importPath(spec)
		if to, ok := moves[path]; ok {
			path = to
		}
		f.usesOurs = f.usesOurs || isOurs(path)
	}

	f.after = rewriteImports(f.before, tf, file, moves)
	if !f.changed() {
		return nil
	}
	if f.outside {
		return fmt.Errorf("%s: links to %s, which is outside the paths given; name that file too", f.name, f.path)
	}
	if ast.IsGenerated(file) {
		f.notes = append(f.notes, f.name+": generated; its generator needs the same change of imports")
	}
	return nil
}

// excuse reports whether a problem in the file can be ignored, and if so records it. That is so if Go
// ignores the file, unless an argument names it.
func (f *source) excuse(problem error) bool {
	if f.given || !f.ignoredByGo() {
		return false
	}
	f.after, f.excused = f.before, problem
	return true
}

// parse reports the first syntax error only, as the rest often follow from it.
func (f *source) parse(fset *token.FileSet) (*token.File, *ast.File, error) {
	file, err := parser.ParseFile(fset, f.name, f.before, parser.ParseComments|parser.SkipObjectResolution)
	tf := fset.File(file.FileStart)
	var list scanner.ErrorList
	if errors.As(err, &list) {
		err = fmt.Errorf("%s: does not parse: %s", place(tf, tf.Pos(list[0].Pos.Offset)), list[0].Msg)
	}
	return tf, file, err
}

// forwardMoves returns the imports to replace in a file. If the file imports both a package and its
// drop-in, both stay. If that package is helper/schema, the file's other imports stay too, because only
// the author knows which of the two Provider types they get.
func (f *source) forwardMoves(tf *token.File, file *ast.File) map[string]string {
	moves := map[string]string{}
	for _, spec := range file.Imports {
		path := importPath(spec)
		dropIn, ok := dropIns[path]
		switch {
		case !ok:
		case findImport(file, dropIn) == nil:
			moves[path] = dropIn
		case path == sdkSchema:
			f.notes = []string{place(tf, spec.Pos()) + ": file left as it is, since it imports both schema packages"}
			return nil
		default:
			f.notes = append(f.notes, place(tf, spec.Pos())+": import left as it is, since the file also imports "+dropIn)
		}
	}
	return moves
}

// noteWrap adds a note for a call of schema.Wrap. That call stops compiling if the file that declares
// the provider is migrated.
func (f *source) noteWrap(tf *token.File, file *ast.File) {
	spec := findImport(file, ourSchema)
	if spec == nil {
		return
	}
	name := "schema"
	if spec.Name != nil {
		name = spec.Name.Name
	}
	for n := range ast.Preorder(file) {
		if sel, ok := n.(*ast.SelectorExpr); ok && sel.Sel.Name == "Wrap" {
			if x, ok := sel.X.(*ast.Ident); ok && x.Name == name {
				f.notes = append(f.notes, place(tf, sel.Pos())+
					": Wrap takes the SDK's Provider; add .SDK() to each resource that moves, or move the provider too and drop Wrap")
			}
		}
	}
}

func findImport(file *ast.File, path string) *ast.ImportSpec {
	i := slices.IndexFunc(file.Imports, func(spec *ast.ImportSpec) bool { return importPath(spec) == path })
	if i < 0 {
		return nil
	}
	return file.Imports[i]
}

// place returns a position for messages. It ignores //line directives, since the author has to open
// this very file.
func place(tf *token.File, pos token.Pos) string {
	return tf.PositionFor(pos, false).String()
}
