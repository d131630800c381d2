package outcome

import (
	"errors"
	"strings"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// marked wraps an error, and changes the findings that Of returns for it.
type marked struct {
	error
	apply func(*Finding)
}

func (m *marked) Unwrap() error { return m.error }

func mark(err error, apply func(*Finding)) error {
	if err == nil {
		return nil
	}
	return &marked{err, apply}
}

// ErrInterrupted is the result of a request or a wait whose context was cancelled.
var ErrInterrupted = Unavailable(words.Errorf("the run was interrupted"))

// Postpone returns an error that leaves the verdict for the apply.
func Postpone(reason words.Text) error { return AsError(NotRun(Postponed, reason)[0]) }

// Deny marks err as a refusal to answer.
func Deny(err error) error {
	return mark(Unavailable(err), func(f *Finding) {
		if f.Kind == Unanswered {
			f.Code = Denied
		}
	})
}

// Warning marks err as something to report without blocking.
func Warning(err error) error {
	return mark(err, func(f *Finding) {
		switch f.Kind {
		case Rejected:
			f.Kind = Warned
		case Unanswered:
			f.Kind = Unsure
		}
	})
}

// Unavailable marks err as a failure to get an answer.
func Unavailable(err error) error {
	return mark(err, func(f *Finding) {
		if f.Kind != Bug && f.Kind != Pending {
			f.Kind = Unanswered
		}
	})
}

// RetryAfter is Unavailable for an API that has said when to ask again.
func RetryAfter(err error, pause time.Duration) error {
	return mark(Unavailable(err), func(f *Finding) { f.RetryAfter = pause })
}

// Final is Unavailable for a failure that is not known to pass, so that the request is not repeated.
func Final(err error) error {
	return mark(Unavailable(err), func(f *Finding) { f.Final = true })
}

// Mistake marks err as the provider's bug.
func Mistake(err error) error { return mark(err, func(f *Finding) { f.Kind = Bug }) }

// Verdict marks err as a rejection even if it looks like a transport error.
func Verdict(err error) error {
	var m *marked
	if errors.As(err, &m) {
		return err
	}
	return mark(err, func(f *Finding) { f.Kind = Rejected })
}

// Below points err at a part of the checked value, given as a flat key.
func Below(key string, err error) error {
	return mark(err, func(f *Finding) { f.Below = strings.Trim(key+"."+f.Below, ".") })
}

// AsError returns an error from which Of gets the finding back, without its place.
func AsError(f Finding) error {
	f.At, f.Check = nil, ""
	return mark(&words.Error{Text: f.Message}, func(to *Finding) { *to = f })
}

// Err is AsError for all the findings that are not Pending.
func Err(findings []Finding) error {
	var errs []error
	for _, f := range findings {
		if f.Kind != Pending {
			errs = append(errs, AsError(f))
		}
	}
	return Join(errs...)
}

// Join is errors.Join, but leaves a lone error as it is: only a bare
// cty.PathError keeps its path.
func Join(errs ...error) error {
	var kept []error
	for _, err := range errs {
		if err != nil {
			kept = append(kept, err)
		}
	}
	if len(kept) == 1 {
		return kept[0]
	}
	return errors.Join(kept...)
}

// Of returns the findings in err: one for each error that is joined in it.
func Of(err error) []Finding {
	if err == nil {
		return nil
	}
	if m, ok := err.(*marked); ok { //nolint:errorlint // this walks the tree
		findings := Of(m.error)
		for i := range findings {
			m.apply(&findings[i])
		}
		return findings
	}
	parts, joined := partsOf(err)
	var inside []Finding
	for _, part := range parts {
		inside = append(inside, Of(part)...)
	}
	if joined {
		return inside
	}
	// An error that wraps others has one text, so it is one finding: the most severe of those inside
	// it.
	f := Finding{Kind: Rejected}
	if len(inside) > 0 {
		f = Only(Worst(inside), inside)[0]
	}
	if f.Kind == Rejected && isTransport(err) {
		f.Kind = Unanswered
	}
	if told, ok := err.(interface{ RetryAfter() time.Duration }); ok && told.RetryAfter() > 0 && f.Kind != Bug {
		f.Kind, f.RetryAfter = Unanswered, told.RetryAfter()
	}
	if own, ok := err.(*words.Error); ok { //nolint:errorlint // a wrapper's text is from outside
		f.Message = own.Text
	} else {
		f.Message = words.Outside(err.Error())
	}
	return []Finding{f}
}

// partsOf returns the errors directly inside err, and whether err adds no text
// of its own to them.
func partsOf(err error) (parts []error, joined bool) {
	switch e := err.(type) { //nolint:errorlint // this walks the tree
	case interface{ WrappedErrors() []error }: // hashicorp/go-multierror
		parts = e.WrappedErrors()
		_, wrapper := err.(interface{ ErrorOrNil() error })
		return parts, wrapper
	case interface{ Unwrap() []error }:
		parts = e.Unwrap()
		joinedText := errors.Join(parts...)
		return parts, joinedText != nil && joinedText.Error() == err.Error()
	case interface{ Unwrap() error }:
		return []error{e.Unwrap()}, false
	case interface{ OrigErrs() []error }: // aws-sdk-go v1
		return e.OrigErrs(), false
	case awsError:
		return []error{e.OrigErr()}, false
	case interface{ Cause() error }: // old versions of pkg/errors
		if cause := e.Cause(); cause != nil && cause.Error() != err.Error() { // some return themselves
			return []error{cause}, false
		}
	}
	return nil, false
}
