// Package acctest holds what Preflight's two acceptance harnesses share. It serves Preflight's
// providers through protocol 5 factories, and checks ExpectWarning. In this package, upstream means the
// harness that is wrapped: the SDK's, or terraform-plugin-testing.
//
// It imports neither upstream harness, since both register the -sweep flag and
// a test binary can hold only one.
package acctest

import (
	"maps"
	"regexp"
	"sync"

	testing "github.com/mitchellh/go-testing-interface"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// A Run follows one test case. Its methods belong to the test's goroutine.
type Run struct {
	t         testing.T
	providers map[string]*schema.Provider
	caseLevel Served
	stepLevel []Served
	external  bool // the case has external providers
	reload    func()

	mu       sync.Mutex // guards the rest: upstream may run two commands at once
	running  map[string]*schema.GRPCProviderServer
	expected *expectation // of the current step, or nil
}

// New starts a Run of a case with that many steps and those Providers. The
// caller must defer Stop.
func New(t testing.T, steps int, providers map[string]*schema.Provider) *Run {
	return &Run{
		t:         t,
		providers: maps.Clone(providers), // as upstream, before PreCheck
		stepLevel: make([]Served, steps),
		running:   make(map[string]*schema.GRPCProviderServer),
	}
}

// Translate calls f, which converts the case to upstream's types. It calls f again after each of the
// test's callbacks. Upstream would see a callback's edits to the case's maps and steps, and tests may
// rely on that.
func (r *Run) Translate(f func()) {
	r.reload = f
	f()
}

// PreCheck wraps the case's PreCheck, which may be nil.
func (r *Run) PreCheck(f func()) func() {
	return func() {
		r.t.Helper()
		if f != nil {
			f()
		}
		r.reload()
	}
}

// Check wraps a function that examines the state. It returns nil for nil.
func Check[F ~func(S) error, S any](r *Run, f F) F {
	if f == nil {
		return nil
	}
	return func(state S) error {
		r.t.Helper()
		r.Stop()
		defer r.reload()
		return f(state)
	}
}

// PreConfig wraps the PreConfig of step i, which may be nil. Upstream calls it
// first, so this is where the previous step ends and is judged.
func (r *Run) PreConfig(i int, f func(), expectWarning *regexp.Regexp) func() {
	return func() {
		r.t.Helper()
		r.EndStep()
		if expectWarning != nil {
			r.expect(&expectation{step: i + 1, pattern: expectWarning})
		}
		r.PreCheck(f)()
	}
}

// SkipFunc wraps a step's SkipFunc, so that a skipped step expects nothing. It
// returns nil for nil.
func (r *Run) SkipFunc(f func() (bool, error)) func() (bool, error) {
	if f == nil {
		return nil
	}
	return func() (bool, error) {
		r.t.Helper()
		skip, err := f()
		if skip {
			r.expect(nil)
		}
		return skip, err
	}
}

// EndStep fails the test if the current step did not get the warning it expects.
func (r *Run) EndStep() {
	r.t.Helper()
	r.Stop()
	if e := r.expect(nil); e != nil {
		if err := e.verdict(); err != nil {
			r.t.Fatalf("Step %d/%d, %s", e.step, len(r.stepLevel), err)
		}
	}
}

// expect makes e the current expectation and returns the one before.
func (r *Run) expect(e *expectation) *expectation {
	r.mu.Lock()
	defer r.mu.Unlock()
	e, r.expected = r.expected, e
	return e
}
