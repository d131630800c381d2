// Package audit adds events to the report file, so that preflight-report can compare each verdict
// with the apply.
package audit

import (
	"context"
	"fmt"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// Type is the checks that one front declares for one type.
type Type struct {
	Place string
	Tree  *check.Check
	// ByPath tells apart the two fronts that a type may have.
	ByPath bool
	// Program returns nil if the checks cannot run.
	Program func() *check.Program
	// Meta returns the client that the checks get.
	Meta func(context.Context) any
}

// Change is a change to one resource.
type Change struct {
	Action        model.Action
	Record        *model.Record
	Config, Prior *wire.Encoded
	// Programs are the checks of its type.
	Programs []*check.Program
	Failed   bool
}

// Note records that a change has been planned or applied.
func Note(c *call.Call, event reportfile.Event, change Change) []report.Diagnostic {
	line := reportfile.Line{Event: event, Action: actionName(change.Action), Failed: change.Failed}
	secrets := c.Report() // this learns those of the configuration's files
	if name := c.NameOf(change.Record); !name.IsSecret() && !c.Session().Secrets.Has(name.Reveal()) && change.Failed {
		line.Name = name.Reveal()
	}
	switch {
	case change.Programs == nil:
	case line.Action != "create":
		line.Traits = []string{wire.Digest(wire.KeyOf(change.Prior))}
	default:
		// Both walks get a new resource's configuration as it is written. What is known at plan stays as it is.
		secret := change.Programs[0].Shape.SecretFields()
		for name, v := range change.Config.Object(nil) {
			if v != nil && wire.WhollyKnown(v) && !slices.Contains(secret, name) && !secrets.HasSecretIn(value.Of("", v)) {
				line.Traits = append(line.Traits, wire.Digest(name, fmt.Sprint(v))[:12])
			}
		}
		slices.Sort(line.Traits)
	}
	return c.Write(line)
}

// NoteUse records that a data source was read, an ephemeral resource opened, or an action invoked.
func NoteUse(c *call.Call, failed bool) []report.Diagnostic {
	return c.Write(reportfile.Line{Event: reportfile.Applied, Action: reportfile.Use, Failed: failed})
}

func actionName(action model.Action) string {
	switch action {
	case model.Update:
		return "update"
	case model.Delete:
		return "delete"
	}
	return "create"
}
