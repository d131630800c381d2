package acctest

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	testing "github.com/mitchellh/go-testing-interface"
)

// A Marker is an extra step, which is appended if the last step expects a warning. Warnings from the
// final destroy must not count, but upstream has no hook before that destroy. The marker serves as that
// hook: it ends the last step, and is then skipped.
type Marker struct {
	Config    string
	V5        map[string]func() (tfprotov5.ProviderServer, error)
	PreConfig func()
	SkipFunc  func() (bool, error)

	// T is the test to give upstream. It keeps the marker out of messages.
	T testing.T
}

// Marker returns the marker for the case, which must have been translated.
func (r *Run) Marker() Marker {
	m := Marker{
		Config:    "# never run",
		PreConfig: r.PreConfig(len(r.stepLevel), nil, nil),
		SkipFunc:  func() (bool, error) { return true, nil },
		T:         markedT{r.t, len(r.stepLevel)},
	}
	// Upstream wants providers on the case or else on every step.
	if !r.external && len(r.caseLevel.V5)+len(r.caseLevel.V6) == 0 {
		m.V5 = map[string]func() (tfprotov5.ProviderServer, error){"unused": nil}
	}
	return m
}

type markedT struct {
	testing.T
	steps int // without the marker
}

var stepCount = regexp.MustCompile(`(?s)^(.*?[Ss]tep )(\d+)/(\d+)(.*)$`)

// recount corrects the first "step i/n" in a message, and reports whether the
// message is about the marker.
func (t markedT) recount(format string, args []any) (message string, marker bool) {
	message = fmt.Sprintf(format, args...)
	m := stepCount.FindStringSubmatch(message)
	if m == nil || m[3] != strconv.Itoa(t.steps+1) {
		return message, false
	}
	return fmt.Sprintf("%s%s/%d%s", m[1], m[2], t.steps, m[4]), m[2] == m[3]
}

func (t markedT) Fatalf(format string, args ...any) {
	t.Helper()
	message, _ := t.recount(format, args)
	t.T.Fatalf("%s", message)
}

func (t markedT) Logf(format string, args ...any) {
	t.Helper()
	if message, marker := t.recount(format, args); !marker {
		t.T.Logf("%s", message)
	}
}
