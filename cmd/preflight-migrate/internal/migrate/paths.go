package migrate

import (
	"go/ast"
	"strconv"
	"strings"
)

const (
	ourModule     = "github.com/terraformpluginpreflight/terraform-plugin-preflight"
	sdkV1Module   = "github.com/hashicorp/terraform-plugin-sdk"
	sdkModule     = sdkV1Module + "/v2"
	testingModule = "github.com/hashicorp/terraform-plugin-testing"
	coreModule    = "github.com/hashicorp/terraform"

	ourSchema = ourModule + "/helper/schema"
	sdkSchema = sdkModule + "/helper/schema"

	// ourVersion is the release that a migrated go.mod requires.
	ourVersion = "v0.4.0"
)

// mirrored holds the version that Preflight requires of each module for which Preflight has drop-ins.
var mirrored = map[string]string{
	sdkModule:     "v2.40.1",
	testingModule: "v1.16.0",
}

// dropIns maps each package to its drop-in. Both have the same package name,
// so nothing outside the import declaration has to change.
var dropIns = map[string]string{
	sdkSchema:                          ourSchema,
	sdkModule + "/plugin":              ourModule + "/helper/plugin",
	sdkModule + "/helper/resource":     ourModule + "/helper/resource",
	sdkModule + "/helper/customdiff":   ourModule + "/customdiff",
	sdkModule + "/helper/validation":   ourModule + "/validation",
	testingModule + "/helper/resource": ourModule + "/helper/plugintesting/resource",
}

// originals is dropIns the other way round.
var originals = func() map[string]string {
	m := make(map[string]string, len(dropIns))
	for original, dropIn := range dropIns {
		m[dropIn] = original
	}
	return m
}()

func isOurs(path string) bool {
	return path == ourModule || strings.HasPrefix(path, ourModule+"/")
}

// predatesV2 reports whether a provider that imports path is on SDK v1. It is false for v1 packages
// that also work with v2, such as helper/hashcode.
func predatesV2(path string) bool {
	switch path {
	case sdkV1Module + "/helper/schema", sdkV1Module + "/plugin", coreModule + "/helper/schema":
		return true
	}
	return false
}

func importPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value) // "" only in a file that does not parse
	return path
}
