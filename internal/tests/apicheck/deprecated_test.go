package apicheck

import (
	"os/exec"
	"strings"
	"testing"
)

func TestSupersededFunctionsAreDeprecated(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "doc", "-all", module+"validation").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range superseded {
		_, rest, _ := strings.Cut(string(out), "\nfunc "+name+"(")
		comment, _, _ := strings.Cut(rest, "\nfunc ")
		if _, notice, _ := strings.Cut(comment, "\n\n    Deprecated: "); !strings.Contains(notice, "Kind") {
			t.Errorf("validation.%s needs a Deprecated paragraph that points to Kind", name)
		}
	}
}
