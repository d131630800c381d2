package main

import (
	"context"
	"go/parser"
	"go/token"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/evidence"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/gocode"
)

// dryRuns returns the candidates for dry runs in the checkout, and in the packages that it imports
// from other modules, since the client is usually one of those.
func dryRuns(ctx context.Context, checkout string, found *evidence.Evidence, stderr io.Writer) []string {
	names := slices.Clone(found.Code.DryRuns)
	files, err := importedFiles(ctx, checkout)
	if err != nil {
		printLines(stderr, "The provider's imports were not searched for dry runs: "+err.Error())
	}
	for _, name := range files {
		if syntax, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution); err == nil {
			names = append(names, gocode.DryRuns(syntax)...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func importedFiles(ctx context.Context, checkout string) ([]string, error) {
	if _, err := os.Stat(filepath.Join(checkout, "go.mod")); err != nil {
		return nil, nil
	}
	list := func(template string, patterns ...string) ([]string, error) {
		cmd := exec.CommandContext(ctx, "go", append([]string{"list", "-e", "-f", template}, patterns...)...)
		cmd.Dir = checkout
		text, err := outputOf(cmd)
		return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' }), err
	}
	imports, err := list(`{{join .Imports "\n"}}`, "./...")
	slices.Sort(imports)
	imports = slices.DeleteFunc(slices.Compact(imports), func(path string) bool { return strings.Contains(path, "/terraform-plugin-") })
	if len(imports) == 0 {
		return nil, err
	}
	return list(`{{if and .Module (not .Module.Main)}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`, imports...)
}
