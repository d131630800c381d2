package migrate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-migrate/internal/migrate"
)

// Benchmark5000Files plans and writes a provider of 5,000 files of about 300
// lines, all of which change. Each file has a Rules field of its own, so that
// going back has to load every package's declarations.
func Benchmark5000Files(b *testing.B) {
	const head = `package service

import (
	"context"

	"$SDK/diag"
	"$SDK/helper/schema"
	"$SDK/helper/validation"
	"github.com/lib/pq" // the driver
)

var _ = pq.Config{Rules: nil}

func resource%d(context.Context, diag.Diagnostics) map[string]*schema.Schema {
	return map[string]*schema.Schema{
`
	const attribute = `		"name%d": {
			Type:         schema.TypeString,
			Required:     true,
			ValidateFunc: validation.StringLenBetween(1, 63),
		},
`
	var body strings.Builder
	for i := range 57 {
		fmt.Fprintf(&body, attribute, i)
	}
	files := map[string]string{"go.mod": "module m\n"}
	for i := range 5000 {
		files[fmt.Sprintf("service%d/resource%d.go", i/50, i)] = fmt.Sprintf(head, i) + body.String() + "\t}\n}\n"
	}
	inTree(b, files)

	measure := func(timed, untimed migrate.Direction) func(*testing.B) {
		return func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				apply(b, untimed, "./...")
				b.StartTimer()
				if plan := apply(b, timed, "./..."); len(plan.Changes) != len(files) {
					b.Fatalf("changed %d files of %d", len(plan.Changes), len(files))
				}
			}
		}
	}
	b.Run("migrate", measure(migrate.ToPreflight, migrate.ToSDK))
	b.Run("undo", measure(migrate.ToSDK, migrate.ToPreflight))
}
