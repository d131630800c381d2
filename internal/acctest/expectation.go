package acctest

import (
	"context"
	"fmt"
	"iter"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// An expectation collects the warnings of one step that has ExpectWarning.
type expectation struct {
	step    int // counted from 1
	pattern *regexp.Regexp

	mu       sync.Mutex
	warnings []warning // each once
}

type warning struct{ summary, detail string }

// verdict returns nil if a warning matched. Otherwise its error lists the step's warnings.
func (e *expectation) verdict() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if len(e.warnings) == 0 {
		return fmt.Errorf("expected a warning matching `%s` but got none", e.pattern)
	}
	var heard []string
	for _, w := range e.warnings {
		both := w.summary + "\n" + w.detail
		if slices.ContainsFunc([]string{w.summary, w.detail, both}, e.pattern.MatchString) {
			return nil
		}
		heard = append(heard, "Warning: "+strings.TrimSpace(both))
	}
	slices.Sort(heard)
	return fmt.Errorf("expected a warning matching `%s` but got only:\n\n%s", e.pattern, strings.Join(heard, "\n\n"))
}

// record records the warnings in a message of either protocol. The messages have no method in common,
// only a field named Diagnostics.
func (e *expectation) record(message any) {
	v := reflect.Indirect(reflect.ValueOf(message))
	if v.Kind() != reflect.Struct {
		return
	}
	field := v.FieldByName("Diagnostics")
	if !field.IsValid() {
		return
	}
	switch diagnostics := field.Interface().(type) {
	case []*tfprotov5.Diagnostic:
		for _, d := range diagnostics {
			if d != nil && d.Severity == tfprotov5.DiagnosticSeverityWarning {
				e.add(warning{d.Summary, d.Detail})
			}
		}
	case []*tfprotov6.Diagnostic:
		for _, d := range diagnostics {
			if d != nil && d.Severity == tfprotov6.DiagnosticSeverityWarning {
				e.add(warning{d.Summary, d.Detail})
			}
		}
	}
}

func (e *expectation) add(w warning) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !slices.Contains(e.warnings, w) {
		e.warnings = append(e.warnings, w)
	}
}

// relay makes a call, and records the response's warnings in e.
func relay[Req, Resp any](ctx context.Context, e *expectation, call func(context.Context, Req) (Resp, error), req Req) (Resp, error) {
	resp, err := call(ctx, req)
	e.record(resp)
	return resp, err
}

// tap calls record with each item of a stream as it passes.
func tap[T any](items iter.Seq[T], record func(T)) iter.Seq[T] {
	if items == nil {
		return nil
	}
	return func(yield func(T) bool) {
		items(func(item T) bool {
			record(item)
			return yield(item)
		})
	}
}
