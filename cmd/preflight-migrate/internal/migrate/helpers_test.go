package migrate_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-migrate/internal/migrate"
)

// expand spells out the module paths that the tests abbreviate.
var expand = strings.NewReplacer(
	"$SDK", "github.com/hashicorp/terraform-plugin-sdk/v2",
	"$TESTING", "github.com/hashicorp/terraform-plugin-testing",
	"$OURS", "github.com/terraformpluginpreflight/terraform-plugin-preflight",
	"$VERSION", migrate.OurVersion,
).Replace

const (
	onSDK       = "package p\n\nimport _ \"$SDK/helper/schema\"\n"
	onPreflight = "package p\n\nimport _ \"$OURS/helper/schema\"\n"
)

// failer is what testing.TB and rapid.T share.
type failer interface {
	Helper()
	Fatal(args ...any)
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// inTree makes a new folder with these files the working directory.
func inTree(tb testing.TB, files map[string]string) {
	tb.Helper()
	tb.Chdir(tb.TempDir())
	for name, text := range files {
		write(tb, name, text)
	}
}

func write(t failer, name, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(name), 0o750))
	must(t, os.WriteFile(name, []byte(expand(text)), 0o600))
}

func read(t failer, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	must(t, err)
	return string(text)
}

func wantFile(t *testing.T, name, want string) {
	t.Helper()
	if got := read(t, name); got != expand(want) {
		t.Errorf("%s:\n got %q\nwant %q", name, got, expand(want))
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}

func apply(t failer, direction migrate.Direction, args ...string) *migrate.Plan {
	t.Helper()
	plan, err := migrate.Prepare(args, direction)
	must(t, err)
	must(t, plan.Write())
	return plan
}

// spellings are the ways in which editors save the same text.
var spellings = map[string]func(string) string{
	"LF":       func(s string) string { return s },
	"CRLF":     func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"BOM":      func(s string) string { return "\ufeff" + s },
	"BOM+CRLF": func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
}
