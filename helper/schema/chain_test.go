package schema_test

import (
	"bytes"
	"context"
	"errors"
	"log"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/customdiff"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func noting(c *rig.Recorder, name string, err error) schema.CustomizeDiffFunc {
	return func(context.Context, *schema.ResourceDiff, any) error {
		c.Note("%s", name)
		return err
	}
}

func TestTheAuthorsErrorKeepsItsPath(t *testing.T) {
	c := &rig.Recorder{}
	p := rig.Provider(rig.Attributes{"x": rig.String(c)})
	p.ResourcesMap[rig.Type].CustomizeDiff = noting(c, "author", cty.GetAttrPath("note").NewErrorf("own"))
	plan(t, p, object{"x": "bad"}, nil).Expect(t, plantest.Error("note", "own"), plantest.Error("x", "no such thing"))
	c.Expect(t, "author", "bad")
}

func TestGenerateByHand(t *testing.T) {
	c := &rig.Recorder{}
	attributes := func() rig.Attributes {
		return rig.Attributes{"x": rig.String(c), "y": rig.String(returning(schema.Warning(errorf("old"))))}
	}
	rejected, warned := plantest.Error("x", "no such thing"), plantest.Warning("y", "old")
	for name, tc := range map[string]struct {
		customize schema.CustomizeDiffFunc
		calls     []string
		want      []plantest.Match
	}{
		"alone":             {customdiff.Generate(attributes()), []string{"bad"}, nil},
		"stops a sequence":  {customdiff.Sequence(customdiff.Generate(attributes()), noting(c, "later", nil)), []string{"bad"}, nil},
		"beside an error":   {customdiff.All(customdiff.Generate(attributes()), noting(c, "later", errorf("own"))), []string{"bad", "later"}, []plantest.Match{plantest.Error("", "own")}},
		"for one attribute": {customdiff.Generate(rig.Attributes{"x": attributes()["x"]}), []string{"bad"}, nil},
		"with other checks": {customdiff.Generate(rig.Attributes{"x": rig.String(returning(errorf("other")))}), []string{"bad"}, []plantest.Match{plantest.Error("x", "other")}},
		"without checks":    {customdiff.Generate(rig.Attributes{"x": rig.String()}), []string{"bad"}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			p := rig.Provider(attributes())
			p.ResourcesMap[rig.Type].CustomizeDiff = tc.customize
			got := plan(t, p, object{"x": "bad", "y": "v"}, nil)
			got.Expect(t, append(tc.want, rejected, warned)...)
			c.Expect(t, tc.calls...)
			for _, f := range got {
				if strings.Contains(f.Summary, "preflight") {
					t.Errorf("the chain's own error shows in %q", f.Summary)
				}
			}
		})
	}
}

func TestChecksFromOneLineOfCodeBothRun(t *testing.T) {
	maxLen := func(n int) *schema.Schema {
		return rig.String(validation.Offline[string](validation.StringLenBetween(0, n)))
	}
	for _, limits := range [][2]int{{2, 100}, {100, 2}, {2, 2}} {
		p := rig.Provider(rig.Attributes{"x": maxLen(limits[0])})
		p.ResourcesMap[rig.Type].CustomizeDiff = customdiff.Generate(rig.Attributes{"x": maxLen(limits[1])})
		plan(t, p, object{"x": "hello"}, nil).Expect(t, plantest.Error("x", "(0 - 2)"))
	}
}

func TestChecksOfAResourceRunConcurrently(t *testing.T) {
	var all sync.WaitGroup
	all.Add(3)
	meet := validation.Check[string](func(context.Context, string, any) error {
		all.Done()
		all.Wait()
		return nil
	})
	p := rig.Provider(rig.Attributes{"x": rig.String(meet), "y": rig.Strings(schema.TypeList, meet)})
	plan(t, p, object{"x": "1", "y": list{"2", "3"}}, nil).Expect(t)
}

// inValidateValue reports whether the SDK's ValidateValue is among the callers.
func inValidateValue() bool {
	return bytes.Contains(debug.Stack(), []byte("helper/customdiff/validate.go"))
}

func TestEachLinkStartsItsChecksBeforeTheNext(t *testing.T) {
	names := []string{"a", "b", "c"}
	var linked []string
	started := make(chan string, len(names))
	attributes := rig.Attributes{}
	for i, name := range names {
		attributes[name] = edit(rig.String(validation.Check[string](func(context.Context, string, any) error {
			started <- name
			return nil
		})), func(s *schema.Schema) {
			s.StateFunc = func(v any) string { // reifying calls it
				if inValidateValue() {
					if linked = append(linked, name); i > 0 && <-started != names[i-1] {
						t.Errorf("the link of %s ran before the check of %s", name, names[i-1])
					}
				}
				return v.(string)
			}
		})
	}
	synctest.Test(t, func(t *testing.T) {
		started = make(chan string, len(names)) // waiting for ever then fails the test
		plan(t, rig.Provider(attributes), object{"a": "1", "b": "2", "c": "3"}, nil).Expect(t)
	})
	if !slices.Equal(linked, names) {
		t.Errorf("ValidateValue links reified %v, want %v", linked, names)
	}

	linked = nil // unset and unchanged attributes need no link
	plan(t, rig.Provider(rig.Attributes{"a": attributes["a"], "b": attributes["b"]}), object{"b": "2"}, object{"b": "2"}).Expect(t)
	if linked != nil {
		t.Errorf("links ran for %v", linked)
	}
}

func TestNothingIsAddedWithoutChecks(t *testing.T) {
	p := rig.Provider(rig.Attributes{"x": rig.Blocks(schema.TypeList, rig.Attributes{"a": rig.String()})})
	if p.SDK().ResourcesMap[rig.Type].CustomizeDiff != nil {
		t.Error("a resource without checks got a CustomizeDiff")
	}
}

func TestSchemaFuncStaysLazy(t *testing.T) {
	c := &rig.Recorder{}
	p := rig.Provider(rig.Attributes{})
	p.ResourcesMap["test_other"] = &schema.Resource{SchemaFunc: func() rig.Attributes {
		c.Note("built")
		return rig.Attributes{"x": rig.String(c)}
	}}
	lowered := p.SDK().ResourcesMap["test_other"]
	rig.New(t, p).Plan(t.Context(), rig.Config{})
	c.Expect(t)
	if _, err := lowered.Diff(t.Context(), nil, terraform.NewResourceConfigRaw(object{"x": "bad"}), rig.Meta); err == nil {
		t.Error("the check behind the SchemaFunc did not run")
	}
}

func TestWithoutTheWrapper(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	r := rig.Resource(rig.Attributes{"x": rig.Strings(schema.TypeList, &rig.Recorder{}), "y": rig.String(returning(schema.Warning(errorf("old"))))})
	_, err := r.Diff(t.Context(), nil, terraform.NewResourceConfigRaw(object{"x": list{"ok", "bad"}, "y": "v"}), nil)
	var located cty.PathError
	if !errors.As(err, &located) || !located.Path.Equals(cty.GetAttrPath("x").IndexInt(1)) || strings.Contains(err.Error(), "old") {
		t.Errorf("got %#v; want only an error at x[1]", err)
	}
	if !strings.Contains(logged.String(), "[WARN] old") {
		t.Errorf("the log lacks the warning: %q", &logged)
	}
}

func TestDataSourcesAreCheckedBeforeTheRead(t *testing.T) {
	c := &rig.Recorder{}
	read := func(d *schema.ResourceData, _ any) error {
		c.Note("read")
		d.SetId("id")
		return d.Set("x", "read")
	}
	withContext := func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		return diag.FromErr(read(d, meta))
	}
	for name, r := range map[string]*schema.Resource{
		"Read": {Read: read}, "ReadContext": {ReadContext: withContext}, "ReadWithoutTimeout": {ReadWithoutTimeout: withContext},
	} {
		t.Run(name, func(t *testing.T) {
			r.Schema = rig.Attributes{"x": rig.String(c)}
			if err := r.SDK().InternalValidate(nil, false); err != nil {
				t.Errorf("SDK() is no valid data source: %v", err)
			}
			run := func(x string) plantest.Findings {
				p := &schema.Provider{DataSourcesMap: map[string]*schema.Resource{rig.Type: r}}
				return plantest.Plan(t, plantest.Case{Provider: p, DataSource: rig.Type, Config: object{"x": x}})
			}
			run("bad").Expect(t, plantest.Error("x", "no such thing"))
			c.Expect(t, "bad")
			run("").Expect(t)
			c.Expect(t, "", "read")
		})
	}
}

func TestTheProviderBlockIsCheckedOnceConfigured(t *testing.T) {
	p := rig.Provider(rig.Attributes{})
	p.Schema = rig.Attributes{"region": rig.String(validation.WithClient(func(_ context.Context, region, client string) error {
		return errorf("%s has no %s", client, region)
	}))}
	plantest.Plan(t, plantest.Case{Provider: p, ProviderConfig: object{"region": "mars"}, Resource: rig.Type}).
		Expect(t, plantest.Error("region", "client has no mars"))

	config := terraform.NewResourceConfigRaw(object{"region": "venus"})
	for name, diags := range map[string]diag.Diagnostics{"Configure": p.Configure(t.Context(), config), "SDK": p.SDK().Configure(t.Context(), config)} {
		if len(diags) != 1 || diags[0].Summary != "client has no venus" {
			t.Errorf("%s gave %v", name, diags)
		}
	}
}
