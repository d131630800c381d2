package apicheck

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const sampleInternal = `package engine
type Server struct{ Port int; Peer *Server }
func (*Server) Stop(force bool) error { return nil }`

const samplePublic = `package p
import "engine"
type hidden = engine.Server
type secret int
const Limit = 3
var Done <-chan [2]struct{ N secret }
type Alias = map[string]Pair[int]
type Pair[T ~int | string] struct{ A, b T }
func (Pair[T]) First() (first T, ok bool) { return }
type Server struct{ *hidden; Tags []string }
func (*Server) Start(func(name string, rest ...int)) {}
func (*Server) wait() {}
type Stopper interface{ error; Stop() }
func Use(map[string]func(*hidden)) {}`

type importer struct{ pkg *types.Package }

func (i importer) Import(string) (*types.Package, error) { return i.pkg, nil }

func compile(t *testing.T, path, source string, imported *types.Package) *types.Package {
	t.Helper()
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, path, source, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := (&types.Config{Importer: importer{imported}}).Check(module+path, positions, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return pkg
}

func TestDescribe(t *testing.T) {
	d := describe(compile(t, "p", samplePublic, compile(t, "internal/engine", sampleInternal, nil)))
	const want = `p: type Alias = map[string]Pair[int]
p: var Done <-chan [2]struct{N secret}
p: const Limit untyped int = 3
p: type Pair[T ~int | string] struct
p: type Pair is comparable
p: field Pair.A T
p: method (Pair) First() (T, bool)
p: type Server struct
p: field Server.Peer *internal/engine.Server
p: field Server.Port int
p: field Server.Tags []string
p: method (*Server) Start(func(string, ...int))
p: method (Server) Stop(bool) error
p: type Stopper interface{Error() string; Stop()}
p: func Use(map[string]func(*internal/engine.Server))`
	lines := strings.Split(want, "\n")
	if diff := cmp.Diff(lines, d.lines); diff != "" {
		t.Errorf("lines (-want +got):\n%s", diff)
	}
	if diff := cmp.Diff([]string{lines[1], lines[8], lines[14]}, d.leaks); diff != "" {
		t.Errorf("leaks (-want +got):\n%s", diff)
	}
}
