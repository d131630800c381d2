// Package harnesstest has the fixtures that the tests of both acceptance
// harnesses use.
package harnesstest

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// Meta is the meta of a configured [Provider].
const Meta = "client"

// Provider returns a provider with one resource, acme_thing. Its check rejects a
// name that contains "bad" and warns of one that contains "old". Reading a thing
// named "noisy" warns, and so does deleting any thing.
func Provider() *schema.Provider {
	return &schema.Provider{
		ConfigureContextFunc: func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) { return Meta, nil },
		ResourcesMap: map[string]*schema.Resource{"acme_thing": {
			Schema: map[string]*schema.Schema{
				"name": {Type: schema.TypeString, Required: true, ForceNew: true, NetworkValidateFunc: checkName},
			},
			Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
			CreateContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
				d.SetId(d.Get("name").(string))
				return nil
			},
			ReadContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
				if d.Id() == "noisy" {
					return diag.Diagnostics{{Severity: diag.Warning, Summary: "Thing read", Detail: "It is noisy."}}
				}
				return diag.FromErr(d.Set("name", d.Id()))
			},
			DeleteContext: func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
				return diag.Diagnostics{{Severity: diag.Warning, Summary: "Thing deleted"}}
			},
		}},
	}
}

func checkName(_ string, v, meta any) (ws []string, es []error) {
	if meta != Meta {
		return nil, []error{fmt.Errorf("the check got the meta %v", meta)}
	}
	if strings.Contains(v.(string), "old") {
		ws = append(ws, "retiring soon")
	}
	if strings.Contains(v.(string), "bad") {
		es = append(es, errors.New("forbidden"))
	}
	return ws, es
}

// Factories returns factories that serve [Provider] as "acme".
func Factories() map[string]func() (*schema.Provider, error) {
	return map[string]func() (*schema.Provider, error){
		"acme": func() (*schema.Provider, error) { return Provider(), nil }, //nolint:unparam // the signature of a factory
	}
}

// Config returns a configuration in which acme_thing.a has that name.
func Config(name string) string {
	return fmt.Sprintf("resource \"acme_thing\" \"a\" {\n  name = %q\n}\n", name)
}

// A T keeps a test's messages instead of reporting them.
type T struct {
	*testing.T
	Failure string // the first message given to Fatalf
	Logs    []string
}

// Record runs f, which may fail without failing t.
func Record(t *testing.T, f func(*T)) *T {
	recorded, done := &T{T: t}, make(chan struct{})
	go func() {
		defer close(done)
		f(recorded)
	}()
	<-done
	return recorded
}

// Fatalf records the failure and ends the function given to [Record].
func (t *T) Fatalf(format string, args ...any) {
	if t.Failure == "" {
		t.Failure = fmt.Sprintf(format, args...)
	}
	runtime.Goexit()
}

// Logf records a line.
func (t *T) Logf(format string, args ...any) {
	t.Logs = append(t.Logs, fmt.Sprintf(format, args...))
}
