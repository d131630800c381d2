package acctest

import (
	"bytes"
	"context"
	"iter"
	"os"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

func TestListenKeepsJustTheOptionalInterfaces(t *testing.T) {
	type (
		p5 = tfprotov5.ProviderServer
		l5 = tfprotov5.ListResourceServer
		a5 = tfprotov5.ActionServer
		p6 = tfprotov6.ProviderServer
		l6 = tfprotov6.ListResourceServer
		a6 = tfprotov6.ActionServer
		s6 = tfprotov6.StateStoreServer
	)
	sameMethods := func(got, want any) {
		if g, w := methodNames(got), methodNames(want); !slices.Equal(g, w) {
			t.Errorf("listening to %T:\ngot  %v\nwant %v", want, g, w)
		}
	}
	for _, s := range []p5{struct{ p5 }{}, struct {
		p5
		l5
	}{}, struct {
		p5
		a5
	}{}, struct {
		p5
		l5
		a5
	}{}} {
		sameMethods(listen5(s, nil), s)
	}
	for _, s := range []p6{
		struct{ p6 }{}, struct {
			p6
			l6
		}{}, struct {
			p6
			a6
		}{}, struct {
			p6
			s6
		}{},
		struct {
			p6
			l6
			a6
		}{}, struct {
			p6
			l6
			s6
		}{}, struct {
			p6
			a6
			s6
		}{}, struct {
			p6
			l6
			a6
			s6
		}{},
	} {
		sameMethods(listen6(s, nil), s)
	}
}

func methodNames(v any) (names []string) {
	for i := range reflect.TypeOf(v).NumMethod() {
		names = append(names, reflect.TypeOf(v).Method(i).Name)
	}
	return names
}

// A call that a protocol upgrade adds is promoted from the embedded server, and
// its warnings would be missed. The source is the only place where that shows.
func TestEveryCallWithDiagnosticsIsRelayed(t *testing.T) {
	for file, server := range map[string]reflect.Type{
		"listen5.go":     reflect.TypeFor[tfprotov5.ProviderServer](),
		"listen6_gen.go": reflect.TypeFor[tfprotov6.ProviderServer](),
	} {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for i := range server.NumMethod() {
			m := server.Method(i)
			_, warns := m.Type.Out(0).Elem().FieldByName("Diagnostics")
			if warns && !bytes.Contains(source, []byte("relay(ctx, s.e, s.ProviderServer."+m.Name+", req)")) {
				t.Errorf("%s does not relay %s", file, m.Name)
			}
		}
	}
}

type streams5 struct {
	tfprotov5.ProviderServerWithListResource
	tfprotov5.ActionServer
}

func warning5(summary string) []*tfprotov5.Diagnostic {
	return []*tfprotov5.Diagnostic{nil, {Severity: tfprotov5.DiagnosticSeverityError, Summary: "error"}, {Severity: tfprotov5.DiagnosticSeverityWarning, Summary: summary}}
}

func (streams5) ListResource(context.Context, *tfprotov5.ListResourceRequest) (*tfprotov5.ListResourceServerStream, error) {
	return &tfprotov5.ListResourceServerStream{Results: one(tfprotov5.ListResourceResult{Diagnostics: warning5("list 5")})}, nil
}

func (streams5) InvokeAction(context.Context, *tfprotov5.InvokeActionRequest) (*tfprotov5.InvokeActionServerStream, error) {
	return &tfprotov5.InvokeActionServerStream{Events: slices.Values([]tfprotov5.InvokeActionEvent{
		{Type: tfprotov5.ProgressInvokeActionEventType{}},
		{Type: tfprotov5.CompletedInvokeActionEventType{Diagnostics: warning5("action 5")}},
	})}, nil
}

type streams6 struct {
	tfprotov6.ProviderServerWithListResource
	tfprotov6.ActionServer
	tfprotov6.StateStoreServer
}

func warning6(summary string) []*tfprotov6.Diagnostic {
	return []*tfprotov6.Diagnostic{nil, {Severity: tfprotov6.DiagnosticSeverityError, Summary: "error"}, {Severity: tfprotov6.DiagnosticSeverityWarning, Summary: summary}}
}

func (streams6) ListResource(context.Context, *tfprotov6.ListResourceRequest) (*tfprotov6.ListResourceServerStream, error) {
	return &tfprotov6.ListResourceServerStream{Results: one(tfprotov6.ListResourceResult{Diagnostics: warning6("list 6")})}, nil
}

func (streams6) InvokeAction(context.Context, *tfprotov6.InvokeActionRequest) (*tfprotov6.InvokeActionServerStream, error) {
	return &tfprotov6.InvokeActionServerStream{Events: one(tfprotov6.InvokeActionEvent{Type: tfprotov6.CompletedInvokeActionEventType{Diagnostics: warning6("action 6")}})}, nil
}

func (streams6) ReadStateBytes(context.Context, *tfprotov6.ReadStateBytesRequest) (*tfprotov6.ReadStateBytesStream, error) {
	return &tfprotov6.ReadStateBytesStream{Chunks: one(tfprotov6.ReadStateByteChunk{Diagnostics: warning6("state 6")})}, nil
}

func one[T any](v T) iter.Seq[T] { return slices.Values([]T{v}) }

func TestWarningsInStreams(t *testing.T) {
	ctx, e := t.Context(), &expectation{}
	s5, s6 := listen5(streams5{}, e), listen6(streams6{}, e)
	l5, _ := s5.(tfprotov5.ListResourceServer).ListResource(ctx, nil)
	a5, _ := s5.(tfprotov5.ActionServer).InvokeAction(ctx, nil)
	l6, _ := s6.(tfprotov6.ListResourceServer).ListResource(ctx, nil)
	a6, _ := s6.(tfprotov6.ActionServer).InvokeAction(ctx, nil)
	b6, _ := s6.(tfprotov6.StateStoreServer).ReadStateBytes(ctx, nil)

	items := []int{count(l5.Results), count(a5.Events), count(l6.Results), count(a6.Events), count(b6.Chunks)}
	if want := []int{1, 2, 1, 1, 1}; !slices.Equal(items, want) {
		t.Errorf("the streams had %v items, want %v", items, want)
	}
	want := []warning{{summary: "list 5"}, {summary: "action 5"}, {summary: "list 6"}, {summary: "action 6"}, {summary: "state 6"}}
	if !slices.Equal(e.warnings, want) {
		t.Errorf("heard %v, want %v", e.warnings, want)
	}
}

func count[T any](items iter.Seq[T]) int { return len(slices.Collect(items)) }

func TestVerdict(t *testing.T) {
	for pattern, matches := range map[string]bool{
		`^Summary$`:       true,
		`^The detail\.$`:  true,
		`Summary\sThe de`: true,
		`^Other`:          true,
		`detail\.\sOther`: false,
	} {
		e := &expectation{pattern: regexp.MustCompile(pattern), warnings: []warning{{"Summary", "The detail."}, {"Other", ""}}}
		if err := e.verdict(); (err == nil) != matches {
			t.Errorf("%s: got %v, want a match: %t", pattern, err, matches)
		}
	}
}
