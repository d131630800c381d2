package tfcli

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Result is the outcome of one command.
type Result struct {
	ExitCode       int // -1 if the CLI was killed
	Stdout, Stderr string

	// Diagnostics leaves out the CLI's notice about development overrides.
	Diagnostics []Diagnostic
	// Changes is the last summary that the command printed.
	Changes Changes
}

// Changes counts what a plan would do, or what an apply did.
type Changes struct{ Add, Change, Remove, Import int }

// Diagnostic is an error or a warning as the CLI reports it.
type Diagnostic struct {
	Severity string // "error" or "warning"
	Summary  string
	Detail   string
	Address  string // of the resource instance or provider, if any
	File     string
	Line     int    // the first line pointed at; 0 if none
	Snippet  string // the source lines that the CLI prints
	Marked   string // the part of Snippet that it underlines
}

func (d Diagnostic) String() string {
	return fmt.Sprintf("%s:%d: %s: %s: %s", d.File, d.Line, d.Severity, d.Summary, d.Detail)
}

// Errors returns the diagnostics that are errors.
func (r Result) Errors() []Diagnostic { return r.bySeverity("error") }

// Warnings returns the diagnostics that are warnings.
func (r Result) Warnings() []Diagnostic { return r.bySeverity("warning") }

func (r Result) bySeverity(severity string) []Diagnostic {
	return slices.DeleteFunc(slices.Clone(r.Diagnostics), func(d Diagnostic) bool { return d.Severity != severity })
}

// String describes the result for a failure message.
func (r Result) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "exit code %d\n", r.ExitCode)
	for _, d := range r.Diagnostics {
		fmt.Fprintln(&b, d)
	}
	if len(r.Diagnostics) == 0 {
		b.WriteString(r.Stdout)
	}
	return b.String() + r.Stderr
}

// message is a line of a plan's or apply's output, or the whole of validate's.
type message struct {
	Diagnostic  *jsonDiagnostic
	Diagnostics []jsonDiagnostic
	Changes     *Changes
}

type jsonDiagnostic struct {
	Severity, Summary, Detail, Address string

	Range struct {
		Filename string
		Start    struct{ Line int }
	}
	Snippet struct {
		Code  string
		Start int `json:"highlight_start_offset"`
		End   int `json:"highlight_end_offset"`
	}
}

func (r *Result) parse() error {
	for rest := r.Stdout; rest != ""; {
		// The CLI answers an interrupt in plain text, even under -json.
		if rest[0] != '{' {
			_, rest, _ = strings.Cut(rest, "\n")
			continue
		}
		var m message
		decoder := json.NewDecoder(strings.NewReader(rest))
		if err := decoder.Decode(&m); err != nil {
			return err
		}
		rest = rest[decoder.InputOffset():]

		if m.Changes != nil {
			r.Changes = *m.Changes
		}
		if m.Diagnostic != nil {
			r.add(*m.Diagnostic)
		}
		for _, d := range m.Diagnostics {
			r.add(d)
		}
	}
	return nil
}

func (r *Result) add(d jsonDiagnostic) {
	if d.Summary == "Provider development overrides are in effect" {
		return
	}
	code := d.Snippet.Code
	end := min(d.Snippet.End, len(code))
	r.Diagnostics = append(r.Diagnostics, Diagnostic{
		Severity: d.Severity,
		Summary:  d.Summary,
		Detail:   d.Detail,
		Address:  d.Address,
		File:     d.Range.Filename,
		Line:     d.Range.Start.Line,
		Snippet:  code,
		Marked:   code[min(d.Snippet.Start, end):end],
	})
}
