package migrate

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An importLine is one import of a file, as it is before the migration.
type importLine struct{ path, place string }

// A skippedPackage is in a folder that walk leaves out, but is compiled all the
// same because something imports it.
type skippedPackage struct {
	dir        string
	importedAt string // the first place
	imports    []importLine
}

// noteSkippedPackages adds a note for each skipped package that the migration would have changed.
func (p *Plan) noteSkippedPackages(files []*source, roots []string) {
	for _, pkg := range p.skippedPackages(files, roots) {
		if slices.ContainsFunc(pkg.imports, func(i importLine) bool {
			return p.direction == ToPreflight && dropIns[i.path] != "" || p.direction == ToSDK && isOurs(i.path)
		}) {
			p.notef("%s: skipped, but %s imports it; give it as a path to move its imports too", p.name(pkg.dir), pkg.importedAt)
		}
	}
}

// skippedPackages lists the packages below roots that files import, however
// indirectly, and that are not among files.
func (p *Plan) skippedPackages(files []*source, roots []string) []skippedPackage {
	seen := map[string]bool{}
	for _, f := range files {
		seen[f.dir] = true
	}
	var found []skippedPackage
	var follow func(modules map[string]string, imports []importLine)
	follow = func(modules map[string]string, imports []importLine) {
		for _, i := range imports {
			dir := packageDir(modules, i.path)
			if dir == "" || seen[dir] {
				continue
			}
			target, err := filepath.EvalSymlinks(dir)
			covered := seen[target]
			seen[dir] = true
			if err != nil || covered || !below(roots, dir) {
				continue
			}
			if owner, _ := p.moduleOf(target); owner.protected() {
				continue
			}
			pkg := skippedPackage{dir: dir, importedAt: i.place, imports: p.packageImports(dir)}
			found = append(found, pkg)
			follow(modules, pkg.imports)
		}
	}
	local := map[*module]map[string]string{}
	for _, f := range files {
		if f.module.path() == "" {
			continue
		}
		if local[f.module] == nil {
			local[f.module] = p.localModules(f.module)
		}
		follow(local[f.module], f.imports)
	}
	return found
}

// packageImports returns the imports of the package in dir, without those of its tests. The user did
// not name this folder, so a file that cannot be read is skipped.
func (p *Plan) packageImports(dir string) []importLine {
	var imports []importLine
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if hidden(entry.Name()) || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			continue
		}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			text, _ := os.ReadFile(path)
			lines, _ := parseImports(p.name(path), text)
			imports = append(imports, lines...)
		}
	}
	return imports
}

// parseImports returns the imports that it can make out, and whether that is all of them.
func parseImports(name string, text []byte) (imports []importLine, complete bool) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, name, text, parser.ImportsOnly)
	return importLines(fset.File(file.FileStart), file), err == nil
}

func importLines(tf *token.File, file *ast.File) []importLine {
	lines := make([]importLine, len(file.Imports))
	for i, spec := range file.Imports {
		lines[i] = importLine{importPath(spec), place(tf, spec.Path.Pos())}
	}
	return lines
}
