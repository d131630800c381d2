// Genalias writes sdk_gen.go in each drop-in package: an alias, a constant or a
// forwarding function for every exported upstream name that the package's other
// files do not declare.
//
// It only parses our packages, so it works while they do not compile. It refuses
// a name that forwarding would get wrong: a variable, or anything that mentions
// a type that we mirror or that is internal upstream. Declare those by hand.
//
// Run it with "go generate ./..." after an upgrade of the SDK.
package main

//go:generate go run . -root ../../..

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

const (
	module    = "github.com/terraformpluginpreflight/terraform-plugin-preflight"
	sdkModule = "github.com/hashicorp/terraform-plugin-sdk/v2"
	output    = "sdk_gen.go"
)

// dropIns maps the path of each upstream package to the folder that stands in for it.
var dropIns = map[string]string{
	sdkModule + "/helper/customdiff": "customdiff",
	sdkModule + "/helper/resource":   "helper/resource",
	sdkModule + "/helper/schema":     "helper/schema",
	sdkModule + "/helper/validation": "validation",
	sdkModule + "/plugin":            "helper/plugin",

	"github.com/hashicorp/terraform-plugin-testing/helper/resource": "helper/plugintesting/resource",
}

func main() {
	root := flag.String("root", ".", "the module's root `folder`")
	flag.Parse()
	if err := run(*root); err != nil {
		fmt.Fprintln(os.Stderr, "genalias:", err)
		os.Exit(1)
	}
}

// run writes nothing unless every package can be generated.
func run(root string) error {
	files, err := generate(root, dropIns)
	if err != nil {
		return err
	}
	for name, src := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(name, src, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// generate returns the generated source for each folder, by file name.
func generate(root string, folders map[string]string) (map[string][]byte, error) {
	pkgs, err := load(root, slices.Sorted(maps.Keys(folders)))
	if err != nil {
		return nil, err
	}
	own := make(mirrors)
	for path, folder := range folders {
		if own[path], err = declared(filepath.Join(root, folder)); err != nil {
			return nil, err
		}
	}
	files := make(map[string][]byte)
	var errs []error
	for _, pkg := range pkgs {
		src, err := render(pkg, own, folders)
		files[filepath.Join(root, folders[pkg.PkgPath], output)] = src
		errs = append(errs, err)
	}
	return files, errors.Join(errs...)
}
