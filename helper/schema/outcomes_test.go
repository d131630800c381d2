package schema_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

var errorf = fmt.Errorf

func returning(err error) validation.Check[string] {
	return func(context.Context, string, any) error { return err }
}

func asCheck(v schema.NetworkValidator) validation.Check[string] {
	return func(ctx context.Context, text string, meta any) error { return v.ValidateNetwork(ctx, text, meta) }
}

func severities(findings plantest.Findings) string {
	var out []string
	for _, f := range findings {
		out = append(out, f.Severity)
	}
	return strings.Join(out, " ")
}

func TestOutcomes(t *testing.T) {
	refused := &url.Error{Op: "Get", URL: "http://127.0.0.1:1", Err: &net.OpError{Op: "dial", Err: syscall.ECONNREFUSED}}
	_, badURL := url.Parse(strings.Repeat(":", 2))
	_, _, badCIDR := net.ParseCIDR("x")
	exit := func(any, string) ([]string, []error) { runtime.Goexit(); return nil, nil }
	const rejection, warning, noAnswer = "error warning error", "warning warning warning", "warning warning error"
	for name, tc := range map[string]struct {
		check         validation.Check[string]
		summary, want string // for the modes on, warn and strict
	}{
		"error":                       {returning(errorf("no")), "no", rejection},
		"error with no text":          {returning(errorf("")), "Invalid value", rejection},
		"Warning":                     {returning(schema.Warning(errorf("old"))), "old", warning},
		"wrapped Warning":             {returning(errorf("x: %w", schema.Warning(errorf("old")))), "x: old", warning},
		"Warning of no answer":        {returning(schema.Warning(refused)), "connection refused", warning},
		"Unavailable":                 {returning(schema.Unavailable(errorf("503"))), "Value was not checked", noAnswer},
		"transport error":             {returning(errorf("asking: %w", refused)), "Value was not checked", noAnswer},
		"client's own deadline":       {returning(context.DeadlineExceeded), "Value was not checked", noAnswer},
		"value is no URL":             {returning(badURL), "missing protocol scheme", rejection},
		"value is no CIDR":            {returning(badCIDR), "invalid CIDR", rejection},
		"value is no file":            {returning(&fs.PathError{Op: "open", Path: "x", Err: syscall.ENOENT}), "open x", rejection},
		"error beside a warning":      {returning(errorf("%w and %w", schema.Warning(errorf("old")), errorf("no"))), "old and no", rejection},
		"panic":                       {func(context.Context, string, any) error { panic("oops") }, "Provider bug in the check of x", rejection},
		"Goexit":                      {func(context.Context, string, any) error { runtime.Goexit(); return nil }, "Provider bug", rejection},
		"Goexit in a plain validator": {validation.Offline[string](exit), "Provider bug", rejection},
		"Goexit in a branch":          {validation.AnyOf(validation.Offline[string](exit), returning(nil)), "Provider bug", rejection},
		"RetryAfter":                  {returning(schema.RetryAfter(errorf("429"), time.Minute)), "Value was not checked", noAnswer},
		"time-out with lost cause": {func(ctx context.Context, _ string, _ any) error {
			<-ctx.Done()
			return errors.New("request failed: " + ctx.Err().Error())
		}, "Value was not checked", noAnswer},
	} {
		simulate(t, name, func(t *testing.T) {
			var all plantest.Findings
			for _, mode := range []string{"on", "warn", "strict", "off"} {
				p := rig.Provider(rig.Attributes{"x": rig.String(tc.check)})
				p.Preflight.Mode = mode
				if strings.HasPrefix(name, "time-out") {
					p.Preflight.Timeout = time.Millisecond
				}
				all = append(all, plan(t, p, object{"x": "v"}, nil)...)
			}
			if got := severities(all); got != tc.want || !strings.Contains(all[0].Summary, tc.summary) {
				t.Errorf("got %v; want %q with severities %s", all, tc.summary, tc.want)
			}
		})
	}
}

// simulate runs a subtest on a simulated clock, so that retries take no time.
func simulate(t *testing.T, name string, f func(*testing.T)) {
	t.Run(name, func(t *testing.T) { synctest.Test(t, f) })
}

func TestMarkingNilGivesNil(t *testing.T) {
	if schema.Warning(nil) != nil || schema.Unavailable(nil) != nil {
		t.Error("a marked nil is not nil")
	}
}

func TestAFunctionWithoutContextHasADeadline(t *testing.T) {
	p := rig.Provider(rig.Attributes{"x": {Type: schema.TypeString, Optional: true,
		NetworkValidateFunc: func(string, any, any) ([]string, []error) {
			<-t.Context().Done()
			return nil, nil
		}}})
	t.Setenv("TF_PREFLIGHT_TIMEOUT", " 5 MS ")
	plan(t, p, object{"x": "v"}, nil).Expect(t, plantest.Warning("x", "no answer within 5ms"))
}

func TestDiagnostics(t *testing.T) {
	c := &rig.Recorder{}
	block := func() rig.Attributes {
		return rig.Attributes{"a": rig.String(c), "n": {Type: schema.TypeInt, Optional: true}}
	}
	p := rig.Provider(rig.Attributes{
		"func": {Type: schema.TypeString, Optional: true, NetworkValidateFunc: func(k string, v, meta any) ([]string, []error) {
			return []string{"first"}, []error{errorf("%s %v %v", k, v, meta), errors.Join(errorf("a"), schema.Warning(errorf("b")))}
		}},
		"list":   rig.Strings(schema.TypeList, c),
		"map":    rig.Strings(schema.TypeMap, c),
		"nested": rig.Blocks(schema.TypeList, block()),
		"panics": rig.String(validation.Check[string](func(context.Context, string, any) error { panic("oops") })),
		"set":    rig.Strings(schema.TypeSet, c),
		"sets":   rig.Blocks(schema.TypeSet, block()),
		"silent": rig.String(returning(schema.Unavailable(errorf("503")))),
	})
	got := plan(t, p, object{
		"func": "v", "list": list{"ok", "bad"}, "map": object{"a.b": "bad"}, "nested": list{object{}, object{"a": "bad"}},
		"panics": "v", "set": list{"ok", "bad"}, "sets": list{object{"a": "ok"}, object{"a": "bad", "n": 1}}, "silent": "v",
	}, nil)
	const skip, no = " To skip it, set this for both plan and apply:\nTF_PREFLIGHT_SKIP=test_thing.", `no such thing as "bad"`
	finding := func(path, summary, detail, code, entry string) plantest.Finding {
		f := plantest.Finding{Severity: "warning", Path: path, Summary: summary, Detail: "Attribute: " + detail + "\nCode: " + code + ".", Code: code}
		if entry != "" {
			f.Severity, f.Detail = "error", f.Detail+skip+entry
		}
		return f
	}
	want := plantest.Findings{
		finding("func", "first", "func", "invalid", ""),
		finding("func", "func v client", "func", "invalid", "func=v"),
		finding("func", "a", "func", "invalid", "func"),
		finding("func", "b", "func", "invalid", ""),
		finding("list[1]", no, "list[1]", "invalid", "list=bad"),
		finding("map", no, `map["a.b"]`, "invalid", "map=bad"),
		finding("nested[1].a", no, "nested[1].a", "invalid", "nested.a=bad"),
		finding("panics", "Provider bug in the check of panics", "panics\nCause: the check panicked: oops\n"+
			"This is a bug in the provider, not in your configuration. Please report it to the provider's developers.", "bug", "panics"),
		finding("set", no, `set["bad"]`, "invalid", "set=bad"),
		finding("sets", no, `sets[{a = "bad"}].a`, "invalid", "sets.a=bad"),
		finding("silent", "Value was not checked", "silent\nReason: 503\nThe API will judge the value when it is applied.\n"+
			"Other values for which this check fails in the same way get no warning of their own.", "unanswered", ""),
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("findings (-want +got):\n%s", diff)
	}
}

func TestASharedAnswerNamesEachElement(t *testing.T) {
	c := &rig.Recorder{}
	p := rig.Provider(rig.Attributes{"x": {Type: schema.TypeList, Optional: true, Elem: &schema.Schema{Type: schema.TypeString,
		NetworkValidateFunc: func(k string, v, _ any) ([]string, []error) {
			c.Note("%v", v)
			return nil, []error{errorf("%s: no", k)}
		}}}})
	plan(t, p, object{"x": list{"a", "a"}}, nil).Expect(t, plantest.Error("x[0]", "x.0: no"), plantest.Error("x[1]", "x.1: no"))
	c.Expect(t, "a")
}

func TestFindingsAreLimited(t *testing.T) {
	elems := make(list, 250)
	for i := range elems {
		elems[i] = fmt.Sprint(i)
	}
	p := rig.Provider(rig.Attributes{"a": rig.Strings(schema.TypeList, returning(schema.Warning(errorf("old")))), "z": rig.String(&rig.Recorder{})})
	got := plan(t, p, object{"a": elems, "z": "bad"}, nil)
	if len(got) != 201 {
		t.Fatalf("got %d findings, want 200 and a notice", len(got))
	}
	got[199:].Expect(t, plantest.Error("z", "no such thing"), plantest.Warning("", "51 more were left out"))
}

func TestChecksAreLimited(t *testing.T) {
	pass := validation.Offline[string](func(any, string) ([]string, []error) { return nil, nil })
	many, elems := make(checks, 501), make(list, 100)
	for i := range many {
		many[i], elems[i%100] = pass, fmt.Sprint(i)
	}
	plan(t, rig.Provider(rig.Attributes{"x": rig.Strings(schema.TypeList, many...)}), object{"x": elems}, nil).
		Expect(t, plantest.Warning("", "at most 50000 checks, so 100 more were left out"))
}
