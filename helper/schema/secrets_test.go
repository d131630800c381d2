package schema_test

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"net/url"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func sensitive(s *schema.Schema) *schema.Schema {
	s.Sensitive = true
	return s
}

func TestSecretsInMessages(t *testing.T) {
	const hidden = "(sensitive value of x)"
	for name, tc := range map[string]struct {
		of     schema.ValueType
		secret any
		quote  func(any) string
		want   string
	}{
		"quoted":       {schema.TypeString, "pa\"ss\tword", func(v any) string { return fmt.Sprintf("%q", v) }, `"` + hidden + `"`},
		"in a URL":     {schema.TypeString, "pass word/é", func(v any) string { return "?t=" + url.QueryEscape(v.(string)) }, "?t=" + hidden},
		"in base64":    {schema.TypeString, "password", func(v any) string { return base64.StdEncoding.EncodeToString([]byte(v.(string))) }, hidden},
		"in capitals":  {schema.TypeString, "password", func(v any) string { return strings.ToUpper(v.(string)) }, hidden},
		"one line":     {schema.TypeString, "first\nsecond\n", func(any) string { return "at second" }, "at " + hidden},
		"short":        {schema.TypeString, "a", func(v any) string { return fmt.Sprint("bad name: ", v) }, "bad name: " + hidden},
		"large number": {schema.TypeFloat, 1.5e30, func(v any) string { return fmt.Sprint(v) }, hidden},
	} {
		t.Run(name, func(t *testing.T) {
			quoting := validation.Check[any](func(_ context.Context, v, _ any) error { return errorf("<%s>", tc.quote(v)) })
			plan(t, rig.Provider(rig.Attributes{"x": sensitive(scalar(tc.of, quoting))}), object{"x": tc.secret}, nil).
				Expect(t, plantest.Error("", "<"+tc.want+">"))
		})
	}
}

func TestEveryPartOfADiagnosticIsRedacted(t *testing.T) {
	p := rig.Provider(rig.Attributes{
		"password": sensitive(rig.String(returning(nil))),
		"map":      rig.Strings(schema.TypeMap, returning(errorf("no"))),
		"set":      rig.Strings(schema.TypeSet, returning(errorf("no"))),
	})
	plan(t, p, object{"password": "hunter2", "map": object{"hunter2": "v"}, "set": list{"hunter2"}}, nil).Expect(t,
		plantest.Error("map", `map["(sensitive value of password)"]`), plantest.Error("set", `set["(sensitive value of password)"]`))
}

func TestWhatIsShownIsShortAndPlain(t *testing.T) {
	echo := validation.Check[string](func(_ context.Context, v string, _ any) error { return errorf("<%s>", v) })
	p := rig.Provider(rig.Attributes{"x": rig.Strings(schema.TypeSet, echo), "password": sensitive(rig.String(returning(nil)))})
	const password = "correct-horse-battery"
	huge := strings.Repeat("é", 180) + " " + password + " " + strings.Repeat("x", 1<<20) // the cut falls inside the password
	got := plan(t, p, object{"x": list{huge, "\x1b[2Ja\u202eb\rc"}, "password": password}, nil)
	got.Expect(t, plantest.Error("x", "bytes left out"), plantest.Error("x", `<\x1b[2Ja\u202eb\rc>`))
	for _, f := range got {
		if text := f.Summary + f.Detail; len(text) > 1500 || !utf8.ValidString(text) || strings.ContainsAny(text, "\x1b\r") || strings.Contains(text, "correct") {
			t.Errorf("shown: %q", text)
		}
	}
}

func TestABatchQuotesNoOtherResourcesSecret(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		exists := rig.Kind("key", func(ctx context.Context, _ any, names []string) ([]string, error) {
			tflog.Info(ctx, "asking for "+strings.Join(names, " "))
			return nil, schema.RetryAfter(errorf("%d names: %q", len(names), names), time.Hour)
		}).Exists()
		r := rig.New(t, rig.Provider(rig.Attributes{"open": rig.String(exists), "x": sensitive(rig.String(exists)), "y": sensitive(rig.String(exists))}))
		var log bytes.Buffer
		ctx := tflogtest.RootLogger(t.Context(), &log)
		var all sync.WaitGroup
		for _, config := range []rig.Config{{"open": cty.StringVal("public")}, {"x": cty.StringVal("a-Secret-that-is-quite-long")}, {"y": cty.StringVal("Secret2")}} {
			all.Go(func() {
				diags := r.Plan(ctx, config)
				if len(diags) != 1 || !strings.Contains(diags[0].Detail, "3 names") || strings.Contains(diags[0].Detail, "Secret") {
					t.Errorf("%v gave %+v", config, diags[0])
				}
			})
			synctest.Wait() // so that the resource without secrets opens the batch
		}
		all.Wait()
		if got := log.String(); !strings.Contains(got, "asking for public") || strings.Contains(got, "Secret") {
			t.Errorf("the log is:\n%s", got)
		}
	})
}

func TestTheProvidersSecrets(t *testing.T) {
	defaults := 0
	run := func(x *schema.Schema) plantest.Findings {
		p := rig.Provider(rig.Attributes{"x": x})
		p.Schema = rig.Attributes{"password": sensitive(edit(rig.String(), func(s *schema.Schema) {
			s.DefaultFunc = func() (any, error) { defaults++; return "postgres", nil }
		}))}
		defaults = 0
		return plan(t, p, object{"x": "postgress"}, nil)
	}
	run(rig.String(returning(errorf(`no role "postgress" at u%%3Apostgres@db`)))).
		Expect(t, plantest.Error("x", `no role "postgress" at u%3A(sensitive value of password)@db`))
	checked := defaults
	if run(rig.String()); defaults != checked-1 {
		t.Errorf("the DefaultFunc ran %d times with checks, and %d without", checked, defaults)
	}
}

func TestAnAuthorCannotPassOnABatchsSecrets(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := validation.Lookup[string, bool]{Fetch: func(_ context.Context, _ any, keys []string) (map[string]bool, error) {
			return nil, schema.RetryAfter(errorf("%d keys: %v", len(keys), keys), time.Hour)
		}}
		r := rig.New(t, rig.Provider(rig.Attributes{"x": sensitive(rig.String(validation.Check[string](func(ctx context.Context, key string, meta any) error {
			_, _, err := l.Get(ctx, meta, key)
			return schema.Warning(errorf("%s", err.Error()))
		})))}))
		var all sync.WaitGroup
		for _, secret := range []string{"Secret1", "Secret2"} {
			all.Go(func() {
				if got := fmt.Sprint(rig.Summaries(r.Plan(t.Context(), rig.Config{"x": cty.StringVal(secret)}))); !strings.Contains(got, "2 keys") || strings.Contains(got, "Secret") {
					t.Errorf("got %s", got)
				}
			})
		}
		all.Wait()
	})
}
