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

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/rig"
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

func TestABatchQuotesNoOtherResourcesSecret(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		exists := validation.Exists("key", func(ctx context.Context, _ any, names []string) ([]string, error) {
			tflog.Info(ctx, "asking for "+strings.Join(names, " "))
			return nil, errorf("%d names: %q", len(names), names)
		})
		r := rig.New(t, rig.Provider(rig.Attributes{"open": rig.String(exists), "x": sensitive(rig.String(exists))}))
		var log bytes.Buffer
		ctx := tflogtest.RootLogger(t.Context(), &log)
		var all sync.WaitGroup
		for _, config := range []rig.Config{{"open": cty.StringVal("public")}, {"x": cty.StringVal("a-Secret-that-is-quite-long")}, {"x": cty.StringVal("Secret2")}} {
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
