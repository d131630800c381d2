package apicheck

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"
)

const (
	root   = "../../.."
	module = "github.com/terraformpluginpreflight/terraform-plugin-preflight/"
	sdk    = "github.com/hashicorp/terraform-plugin-sdk/v2/"
)

var loadModule = sync.OnceValues(func() ([]*packages.Package, error) {
	all, err := packages.Load(&packages.Config{Dir: root, Mode: packages.NeedName}, "./...")
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, pkg := range all {
		if pkg.Name != "main" && !isInternal(pkg.PkgPath) && !strings.HasPrefix(pkg.PkgPath, module+"examples/") {
			paths = append(paths, pkg.PkgPath)
		}
	}
	return load(paths...)
})

func load(paths ...string) ([]*packages.Package, error) {
	return packages.Load(&packages.Config{Dir: root, Mode: packages.NeedName | packages.NeedTypes}, paths...)
}

// public returns the packages that a provider may import. Those in the folder examples are left out,
// since they may change.
func public(t *testing.T) []*packages.Package {
	t.Helper()
	pkgs, err := loadModule()
	if err != nil || len(pkgs) == 0 || packages.PrintErrors(pkgs) > 0 {
		t.Fatalf("the packages did not load: %v", err)
	}
	// Go's test cache does not see the files that the go command reads. Listing the folders here makes
	// it notice a change to them.
	err = filepath.WalkDir(root, func(_ string, d fs.DirEntry, err error) error {
		if err == nil && d.Name() == ".git" && d.IsDir() {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return pkgs
}

func isInternal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }
