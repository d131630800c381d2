package migrate

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// localModules returns, by module path, the folders in which m's imports are
// found: its own, its workspace's and those of replacements.
func (p *Plan) localModules(m *module) map[string]string {
	dirs := replacedByFolders(m.dir, m.file.Replace)
	if w, _ := p.workspaceOf(m); w != nil { // touch reports a bad go.work
		maps.Copy(dirs, replacedByFolders(w.dir, w.file.Replace))
		for _, use := range w.file.Use {
			if used, _ := p.moduleOf(absolute(w.dir, use.Path)); used.path() != "" {
				dirs[used.path()] = used.dir
			}
		}
	}
	dirs[m.path()] = m.dir
	return dirs
}

func replacedByFolders(base string, replacements []*modfile.Replace) map[string]string {
	dirs := map[string]string{}
	for _, r := range replacements {
		if r.New.Version == "" {
			dirs[r.Old.Path] = absolute(base, r.New.Path)
		}
	}
	return dirs
}

// packageDir returns the package's folder in the module with the longest
// matching path, or "" if none matches.
func packageDir(modules map[string]string, importPath string) string {
	for end := len(importPath); end > 0; end = strings.LastIndexByte(importPath[:end], '/') {
		if dir, ok := modules[importPath[:end]]; ok {
			return filepath.Join(dir, filepath.FromSlash(importPath[end:]))
		}
	}
	return ""
}

// absolute resolves a path that may be relative to base.
func absolute(base, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}

// below reports whether path is one of roots or inside one.
func below(roots []string, path string) bool {
	return slices.ContainsFunc(roots, func(root string) bool {
		rel, err := filepath.Rel(root, path)
		return err == nil && filepath.IsLocal(rel)
	})
}
