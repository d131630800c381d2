package doccheck

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestGoCompiles(t *testing.T) { eachPage(t, exceptTutorial(checkGo)) }

func checkGo(t *testing.T, p page) error {
	if len(p.in("go")) == 0 {
		return nil
	}
	files, err := sources(p)
	if err != nil {
		return err
	}
	// Files named on the command line form a package that can import what the module can.
	dir := t.TempDir()
	vet := exec.CommandContext(t.Context(), "go", "vet")
	for name, text := range files {
		vet.Args = append(vet.Args, filepath.Join(dir, name))
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return err
		}
	}
	if out, err := vet.CombinedOutput(); err != nil {
		temporary := regexp.MustCompile(`\S*` + regexp.QuoteMeta(filepath.Base(dir)+string(filepath.Separator)))
		return fmt.Errorf("go vet: %w\n%s", err, temporary.ReplaceAll(out, nil))
	}
	return nil
}

const clause = "package page\n"

var (
	attribute = regexp.MustCompile(`^\s*"[^"]+":`)
	testFunc  = regexp.MustCompile(`(?m)^func (Test|Benchmark|Example)`)
)

// sources returns the page's package, with a file for each block, by file name.
func sources(p page) (map[string]string, error) {
	packages, err := importable()
	if err != nil {
		return nil, fmt.Errorf("listing the standard library: %w", err)
	}
	if p.name == frameworkPage {
		packages = maps.Clone(packages)
		maps.Copy(packages, frameworkImports)
	}
	blocks := p.in("go")
	parsed := make([]*ast.File, len(blocks))
	declared := map[string]bool{}
	for i, b := range blocks {
		if parsed[i], err = parser.ParseFile(token.NewFileSet(), "", clause+declarations(p, b), 0); err != nil {
			return nil, err
		}
		for name := range parsed[i].Scope.Objects {
			declared[name] = true
		}
	}

	files := map[string]string{}
	for i, b := range blocks {
		var head strings.Builder
		for _, name := range qualifiers(parsed[i]) {
			if path, ok := packages[name]; ok && !declared[name] {
				fmt.Fprintf(&head, "import %s %q\n", name, path)
			}
		}
		name := fmt.Sprintf("line%05d", b.line)
		if testFunc.MatchString(b.text()) {
			name += "_test"
		}
		files[name+".go"] = clause + head.String() + declarations(p, b)
	}
	if declared["Client"] {
		return files, nil
	}
	stub, err := os.ReadFile("testdata/client.go")
	files["client.go"] = string(stub)
	return files, err
}

// declarations returns the block as top-level Go, whose positions are the page's.
func declarations(p page, b block) string {
	text := fmt.Sprintf("//line %s:%d:1\n%s", p.name, b.line, b.text())
	if attribute.MatchString(b.text()) {
		return "var _ = map[string]*schema.Schema{\n" + text + "}\n"
	}
	return text
}

func TestGoSamples(t *testing.T) {
	fenced := func(blocks ...string) string {
		return "'''go\n" + strings.Join(blocks, "\n'''\n'''go\n") + "\n'''"
	}
	eachSample(t, checkGo, map[string]sample{
		"sound": {fenced(
			`var log struct{ n int }`,
			`func has(path *Client) bool { return path.HasImage(strings.ToLower("A")) && log.n > 0 }`,
			`"image": {Type: schema.TypeString, Required: has(nil)},`,
			`func TestHas(t *testing.T) { t.Log(has(nil)) }`,
		), ""},
		"own Client":    {fenced(`type Client int`, `var _ = Client.HasImage`), `docs/a.md:5:.*HasImage undefined`},
		"a statement":   {fenced(`x := 1`), `^docs/a.md:2:1: expected declaration`},
		"no such field": {fenced("\"a\": {\n\tRequird: true,\n},"), `(?m)(^| )docs/a.md:3:2: unknown field Requird`},
		"vet":           {fenced(`var a int`, `var _ = fmt.Sprintf("%s", a)`), `docs/a.md:5:.*wrong type int`},
		"in a test":     {fenced(`func TestA(t *testing.T) { t.Eror() }`), `docs/a.md:2:.*Eror undefined`},
	})
}
