package apicheck

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite api.txt")

const header = `# The exported API. docs/adopting.md says which of it stays stable.
# Written by: go test ./internal/tests/apicheck -update
# In paths, sdk is terraform-plugin-sdk/v2, and github.com/hashicorp/ is left out.
`

const howToRecord = "record the change with go test ./internal/tests/apicheck -update"

// TestRecord makes every change to the exported API a deliberate one, which shows in the commit.
func TestRecord(t *testing.T) {
	var sections []string
	for _, pkg := range public(t) {
		sections = append(sections, "\n"+strings.Join(describe(pkg.Types).lines, "\n")+"\n")
	}
	slices.Sort(sections)
	current := header + strings.Join(sections, "")

	file := filepath.Join(root, "api.txt")
	if *update {
		if err := os.WriteFile(file, []byte(current), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	recorded, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if gone := missing(string(recorded), current); gone != "" {
		t.Errorf("these lines of api.txt were removed or changed. If the docs show the name, users must gain by it, "+
			"and the changelog must give the upgrade step. Then %s:%s", howToRecord, gone)
	}
	if added := missing(current, string(recorded)); added != "" {
		t.Errorf("these names are new. If users need them, %s:%s", howToRecord, added)
	}
}

// missing lists the entries of one record that the other lacks.
func missing(record, other string) (list string) {
	others := strings.Split(other, "\n")
	for line := range strings.SplitSeq(record, "\n") {
		if line != "" && !strings.HasPrefix(line, "#") && !slices.Contains(others, line) {
			list += "\n" + line
		}
	}
	return list
}

func TestNoInternalTypeIsExposed(t *testing.T) {
	for _, pkg := range public(t) {
		for _, line := range describe(pkg.Types).leaks {
			t.Errorf("this mentions an internal or unexported type:\n%s", line)
		}
	}
}
